#include "fabricsim/topologies/files/other_formats.hpp"

#include <algorithm>
#include <map>
#include <regex>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

void rejectFormat(const TopLines& top, std::string_view name, const char* sign,
                  std::string_view advice) {
  if (const std::optional<int> line = top.firstWith(sign)) {
    throw InputError("line {}: it looks like {}; {}", *line, name, advice);
  }
}

}  // namespace

TopLines::TopLines(std::string_view text) {
  // The signs come early, and a long line could overflow the stack of std::regex.
  constexpr std::size_t mostLines = 100;
  constexpr std::size_t mostLetters = 200;
  for (int number = 1; !text.empty() && lines_.size() < mostLines; ++number) {
    const std::string_view line = trim(takeLine(text)).substr(0, mostLetters);
    if ((line == "{" || line == "[") && !lines_.empty() &&
        lines_.back().second.size() < mostLetters) {
      lines_.back().second += line;
    } else if (!line.empty() &&
               !line.starts_with("DR path")) {  // ibnetdiscover may print hundreds.
      lines_.emplace_back(number, line);
    }
  }
}

std::optional<int> TopLines::firstWith(const char* sign) const {
  static std::map<std::string, std::regex> compiled;
  const std::regex& pattern = compiled.try_emplace(sign, sign, std::regex::icase).first->second;
  const auto found = std::ranges::find_if(lines_, [&](const auto& line) {
    return std::regex_search(line.second, pattern, std::regex_constants::match_continuous);
  });
  return found != lines_.end() ? std::optional(found->first) : std::nullopt;
}

void rejectBooksimConfig(std::string_view text) {
  rejectFormat(TopLines(text), "a BookSim configuration",
               R"(\w+\s*=\s*[\w.]+\s*;\s*($|//|\w+\s*=))", "run it with 'fabricsim booksim FILE'");
}

void rejectOtherFormats(std::string_view text) {
  rejectBooksimConfig(text);
  const TopLines top(text);
  rejectFormat(top, "a dump of InfiniBand forwarding tables", R"(Unicast lids \[)",
               "give it with --router table --tables FILE, beside the output of ibnetdiscover");
  for (const auto& [name, sign] :
       {std::pair("a Slurm topology of blocks, which has no switches", "BlockName="),
        {"an MPI host file", R"(\S+\s+(max[-_])?slots=\d)"},
        {"an htsim connection matrix", R"(Connections\s+\d+$)"},
        {"a GOAL schedule", R"(num_ranks\s+\d+$)"},
        {"a netbench topology", R"(\|[VE]\|\s*=)"},
        {"a Pajek file", R"(\*Vertices\s+\d)"},
        {"a JSON file", R"((\{\s*)?"\w+"\s*:\s*[\[{"tf])"}}) {
    rejectFormat(top, name, sign, formatsRead);
  }
}

}  // namespace fabricsim
