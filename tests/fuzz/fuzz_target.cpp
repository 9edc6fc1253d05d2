#include "tests/fuzz/fuzz_target.hpp"

#include <cstdint>
#include <fstream>

#include <sys/mman.h>

#include "fabricsim/base/error.hpp"

namespace fabricsim {

void require(bool truth, const char* claim) {
  if (!truth) {
    throw std::logic_error(claim);
  }
}

std::filesystem::path fileHolding(std::string_view input) {
  static const std::string path = fmt::format("/proc/self/fd/{}", memfd_create("input", 0));
  std::ofstream file(path, std::ios::binary);
  require(static_cast<bool>(file << input << std::flush), "the input can be written");
  return path;
}

}  // namespace fabricsim

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  try {
    fabricsim::fuzz({reinterpret_cast<const char*>(bytes), count});
  } catch (const fabricsim::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
