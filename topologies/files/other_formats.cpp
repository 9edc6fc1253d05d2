#include "fabricsim/topologies/files/other_formats.hpp"

#include <algorithm>
#include <regex>
#include <vector>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

struct OtherFormat {
  OtherFormat(const char* what, const char* start) : name(what), sign(start, std::regex::icase) {}

  const char* name;
  /// How a line starts that no edge list would have.
  std::regex sign;
};

const std::vector<OtherFormat>& otherFormats() {
  static const std::vector<OtherFormat> formats{
      {"the output of scontrol show topology", R"(SwitchName=\S+\s+Level=)"},
      {"a Slurm topology.conf", R"((Switch|Block)Name=)"},
      {"an MPI host file", R"(\S+\s+(max[-_])?slots=\d)"},
      {"an htsim topology", R"(Podsize\s+\d+$)"},
      {"an htsim connection matrix", R"(Connections\s+\d+$)"},
      {"a GOAL schedule", R"(num_ranks\s+\d+$)"},
      {"an ns-3 topology", R"(\d+\s+\d+\s+[\d.]+[kmg]bps\s+[\d.]+[mun]?s\s+[\d.]+$)"},
      {"a netbench topology", R"(\|[VE]\|\s*=)"},
      {"a Graphviz DOT file", R"((strict\s+)?(di)?graph(\s+(\w+|"[^"]*"))?\s*\{)"},
      {"a GML file", R"((graph|node)\s*\[\s*($|\w+\s))"},
      {"a Pajek file", R"(\*Vertices\s+\d)"},
      {"a JSON file", R"((\{\s*)?"\w+"\s*:\s*[\[{"tf])"},
      {"the output of ibnetdiscover -p", R"((CA|SW|RT)\s+\d+\s+\d+\s+0x|DR path slid)"},
      {"the output of iblinkinfo", R"(.*\] ==\(.*\)==>)"},
      {"a dump of InfiniBand forwarding tables", R"(Unicast lids \[)"},
      {"a networkx adjacency list, which needs --file-format adjacency", R"(# GMT \w+ \w+ +\d)"}};
  return formats;
}

void rejectFormats(std::string_view text, const std::vector<OtherFormat>& formats,
                   std::string_view advice) {
  // The signs come early, and a long line could overflow the stack of std::regex.
  constexpr std::size_t mostLines = 100;
  constexpr std::size_t mostLetters = 200;
  std::string top(text.substr(0, mostLines * mostLetters));
  const std::vector<std::string> lines =
      split(replaceAll(replaceAll(std::move(top), "\r\n", "\n"), "\r", "\n"), '\n');
  for (std::size_t index = 0; index < std::min(lines.size(), mostLines); ++index) {
    const std::string line = lines[index].substr(0, mostLetters);
    for (const OtherFormat& format : formats) {
      if (std::regex_search(line, format.sign, std::regex_constants::match_continuous)) {
        throw InputError("line {}: it looks like {}; {}", index + 1, format.name, advice);
      }
    }
  }
}

}  // namespace

void rejectBooksimConfig(std::string_view text) {
  static const std::vector<OtherFormat> booksim{
      {"a BookSim configuration", R"(\w+\s*=\s*[\w.]+\s*;\s*($|//|\w+\s*=))"}};
  rejectFormats(text, booksim, "run it with 'fabricsim booksim FILE'");
}

void rejectOtherFormats(std::string_view text) {
  rejectBooksimConfig(text);
  rejectFormats(text, otherFormats(), formatsRead);
}

}  // namespace fabricsim
