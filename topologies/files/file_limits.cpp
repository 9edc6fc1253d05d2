#include "fabricsim/topologies/files/file_limits.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view sizeAdvice = "give a larger network as an edge list";

void checkListed(double count, std::uint32_t limit, std::string_view what) {
  if (count > limit) {
    throw InputError("it lists more than {} {}, which is the limit for this format; {}", limit,
                     what, sizeAdvice);
  }
}

}  // namespace

void checkFileLength(std::string_view text, std::size_t maxMebibytes) {
  if (text.size() > maxMebibytes << 20) {
    throw InputError("it is longer than {} MiB, which is the limit for this format; {}",
                     maxMebibytes, sizeAdvice);
  }
}

void checkFileLength(const TextLines& lines) {
  constexpr std::size_t maxMebibytesInLine = 8;
  if (!lines.empty()) {
    checkFileLength(std::string_view(lines.front().text.begin(), lines.back().text.end()));
  }
  for (const TextLine& line : lines) {
    if (line.text.size() > maxMebibytesInLine << 20) {
      throw InputError("line {}: it is longer than the limit of {} MiB; break it up", line.number,
                       maxMebibytesInLine);
    }
  }
}

void SizeTally::addDevices(double count) {
  checkListed(devices_ += count, 1U << 20, "switches and hosts");
}

void SizeTally::addLinks(double count) { checkListed(links_ += count, 1U << 21, "links"); }

void SizeTally::addText(std::size_t bytes) {
  constexpr std::size_t maxMebibytes = 128;
  bytes_ += bytes;
  if (bytes_ > maxMebibytes << 20) {
    throw InputError(
        "its names and attributes, written out for each device and link, pass the limit of {} MiB; "
        "shorten them",
        maxMebibytes);
  }
}

}  // namespace fabricsim
