#include "fabricsim/topologies/files/network_file.hpp"

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/text_file.hpp"
#include "fabricsim/topologies/files/formats.hpp"
#include "fabricsim/topologies/files/joined_hosts.hpp"

namespace fabricsim {
namespace {

constexpr std::uintmax_t mostBytes = 256 << 20;
constexpr std::string_view matrixMarket = "%%matrixmarket";

NetworkFile parseUtf8(std::string_view raw, const ReadSettings& settings) {
  // Joined files leave byte-order marks inside, and pasted text has no-break spaces.
  const std::string text = replaceAll(replaceAll(std::string(raw), "\uFEFF", ""), "\u00A0", " ");
  // Its first line would pass for a comment, and its line of sizes for a link.
  if (canonicalName(trim(text).substr(0, matrixMarket.size())) == matrixMarket) {
    throw InputError(
        "line 1: MatrixMarket files are not read; delete this line and the first line of numbers, "
        "which gives the sizes, and the rest is an edge list");
  }
  NetworkFile file = readInItsFormat(text, settings);
  joinOrNoteHosts(file, settings);
  return file;
}

}  // namespace

void ReadSettings::declare(OptionSet& options) {
  options.add("file-format",
              "The format of network files; by default it is recognised from their content", format,
              optionally(fileFormats()));
  options.add("weights",
              "Whether the edge weights in a network file are latencies in cycles; by default they "
              "are ignored with a warning",
              weightsAreLatencies, optionally(oneOf<bool>({{"latency", true}, {"ignore", false}})));
  options.add("repeats",
              "Whether an edge that a network file lists again is a parallel link or the same "
              "link; by default it is parallel, unless every edge is listed in both directions",
              repeatsAreParallel, optionally(oneOf<bool>({{"parallel", true}, {"same", false}})));
  options.add("hosts",
              "Which vertices of a network file are hosts: patterns such as 'host*', 'none', or "
              "'all' for every InfiniBand adapter",
              hosts, listOf(anyText("PATTERN")));
  options.addSwitch("join-hosts",
                    "Treat a host that has several ports in a network file as one node",
                    joinsHosts);
}

NetworkFile parseNetwork(std::string_view raw, const ReadSettings& settings) {
  if (isUtf8(raw)) {
    return parseUtf8(raw, settings);
  }
  NetworkFile file = parseUtf8(fromLatin1(raw), settings);
  file.notes.emplace_back(
      "it is not UTF-8, and is read as Latin-1; save it as UTF-8 if names look wrong");
  return file;
}

NetworkFile readNetworkFile(const std::filesystem::path& path, const ReadSettings& settings) {
  const std::string text = readTextFile(path, mostBytes);
  NetworkFile file = withErrorPlace(path.string(), [&] { return parseNetwork(text, settings); });
  for (std::string& note : file.notes) {
    note = fmt::format("{}: {}", path.string(), note);
  }
  return file;
}

}  // namespace fabricsim
