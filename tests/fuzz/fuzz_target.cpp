#include "tests/fuzz/fuzz_target.hpp"

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <map>

#include <spdlog/spdlog.h>
#include <sys/mman.h>

#include "fabricsim/base/error.hpp"
#include "tests/fuzz/network_checks.hpp"

namespace fabricsim {

namespace {

using FuzzTarget = void (*)(std::string_view);

template <FileFormat Format>
void fuzzFormat(std::string_view input) {
  fuzzNetwork(input, {.format = Format});
}

/// In these formats a few digits may announce millions of nodes, which is legal and slow.
template <FileFormat Format>
void fuzzSmall(std::string_view input) {
  const auto isDigit = [](char letter, char /*any*/) { return letter >= '0' && letter <= '9'; };
  if (std::search_n(input.begin(), input.end(), 4, '0', isDigit) == input.end() &&
      std::ranges::count(input, '[') < 5) {
    fuzzFormat<Format>(input);
  }
}

/// Each has the name of its folder of seeds.
FuzzTarget chosenTarget() {
  spdlog::set_level(spdlog::level::off);
  const std::map<std::string, FuzzTarget> targets{
      {"adjacency", fuzzFormat<FileFormat::Adjacency>},
      {"anynet", fuzzFormat<FileFormat::Anynet>},
      {"graphml", fuzzFormat<FileFormat::GraphMl>},
      {"ibnetdiscover", fuzzFormat<FileFormat::Ibnetdiscover>},
      {"ibnetdiscover-ports", fuzzFormat<FileFormat::PortsReport>},
      {"iblinkinfo", fuzzFormat<FileFormat::Iblinkinfo>},
      {"slurm", fuzzSmall<FileFormat::Slurm>},
      {"slurm-yaml", fuzzSmall<FileFormat::SlurmYaml>},
      {"ns3", fuzzFormat<FileFormat::Ns3>},
      {"htsim", fuzzSmall<FileFormat::Htsim>},
      {"dot", fuzzFormat<FileFormat::Dot>},
      {"gml", fuzzFormat<FileFormat::Gml>},
      {"tables", fuzzTables},
      {"booksim", fuzzBooksim},
      {"csv", fuzzCsv},
      {"edges", fuzzEdges},
      {"matrix", fuzzMatrix},
      {"results", fuzzResults},
      {"schedule", fuzzSchedule},
      {"specs", fuzzSpecs},
      {"trace", fuzzTrace},
      {"goal", fuzzGoal},
      {"connections", fuzzConnections},
      {"messages", fuzzMessages},
      {"placement", fuzzPlacement},
      {"values", fuzzValues}};
  const char* name = std::getenv("FUZZ_TARGET");
  return targets.at(name != nullptr ? name : "");
}

}  // namespace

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
  static const fabricsim::FuzzTarget target = fabricsim::chosenTarget();
  try {
    target({reinterpret_cast<const char*>(bytes), count});
  } catch (const fabricsim::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
