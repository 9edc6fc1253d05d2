#include "fabricsim/topologies/files/network_file.hpp"

#include <algorithm>
#include <array>

#include "fabricsim/base/plain_text.hpp"
#include "fabricsim/base/text_file.hpp"
#include "fabricsim/topologies/files/adjacency.hpp"
#include "fabricsim/topologies/files/other_formats.hpp"
#include "fabricsim/topologies/files/readers.hpp"

namespace fabricsim {
namespace {

constexpr std::uintmax_t mostBytes = 256 << 20;
constexpr std::string_view matrixMarket = "%%matrixmarket";

TextLines linesOf(std::string_view text, bool comments = false) {
  TextLines lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    if (const std::string_view line = trim(text.substr(0, end));
        !line.empty() && startsComment(line) == comments) {
      lines.push_back({number, line});
    }
    text.remove_prefix(end);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  }
  return lines;
}

/// "#1,leaf" may be a link of the switch "#1". At the top it is likelier a header.
void noteRowsInComments(std::string_view text, int firstRow, NetworkFile& file) {
  for (const auto& [number, line] : linesOf(text, true)) {
    const std::string_view name = line.substr(0, line.find_first_of(" ,;\t"));
    const bool isRow = name.find_first_not_of("#%/") != std::string_view::npos && name != line &&
                       line[name.size()] != ' ';
    if (isRow && (number > firstRow ||
                  std::ranges::count(file.plan.switches, name, &GraphPlan::Switch::name) > 0)) {
      file.notes.push_back(
          fmt::format("line {} is read as a comment; if '{}' is a name, put it in quotes, and else "
                      "a space after the mark",
                      number, name));
      return;
    }
  }
}

FileFormat formatOf(std::string_view text, const TextLines& lines) {
  if (lines.front().text.starts_with('<')) {
    return FileFormat::GraphMl;
  }
  if (looksLikeIbnetdiscover(lines)) {
    return FileFormat::Ibnetdiscover;
  }
  if (looksLikeAnynet(lines)) {
    return FileFormat::Anynet;
  }
  rejectOtherFormats(text);
  return FileFormat::Edges;
}

NetworkFile parseUtf8(std::string_view raw, const ReadSettings& settings) {
  // Joined files leave byte-order marks inside, and pasted text has no-break spaces.
  const std::string text = replaceAll(replaceAll(std::string(raw), "\uFEFF", ""), "\u00A0", " ");
  // Its first line would pass for a comment, and its line of sizes for a link.
  if (canonicalName(trim(text).substr(0, matrixMarket.size())) == matrixMarket) {
    throw InputError(
        "line 1: MatrixMarket files are not read; delete this line and the first line of numbers, "
        "which gives the sizes, and the rest is an edge list");
  }
  const TextLines lines = linesOf(text);
  if (lines.empty()) {
    throw InputError("it holds no network; write a line such as '0 1' for each link");
  }
  switch (settings.format ? *settings.format : formatOf(text, lines)) {
    case FileFormat::GraphMl:
      return readGraphMl(text, settings);
    case FileFormat::Ibnetdiscover:
      return readIbnetdiscover(lines, settings);
    case FileFormat::Anynet:
    case FileFormat::OneWayAnynet: {
      NetworkFile file =
          settings.format == FileFormat::OneWayAnynet ? readOneWayAnynet(lines) : readAnynet(lines);
      if (!settings.hosts.empty()) {
        file.notes.emplace_back("--hosts is ignored, as an anynet file says which are nodes");
      }
      return file;
    }
    case FileFormat::Adjacency:
      return readAdjacency(edgeRowsOf(lines), settings);
    default: {
      NetworkFile file = readEdgeList(lines, settings);
      noteRowsInComments(text, lines.front().number, file);
      return file;
    }
  }
}

}  // namespace

void ReadSettings::declare(OptionSet& options) {
  options.add("file-format", "The format of network files; else it is recognised", format,
              optionally(oneOf<FileFormat>({{"edges", FileFormat::Edges},
                                            {"golf", FileFormat::Golf},
                                            {"adjacency", FileFormat::Adjacency},
                                            {"anynet", FileFormat::Anynet},
                                            {"anynet-one-way", FileFormat::OneWayAnynet},
                                            {"graphml", FileFormat::GraphMl},
                                            {"ibnetdiscover", FileFormat::Ibnetdiscover}})));
  options.add("weights", "What the weights in a network file are; else ignored",
              weightsAreLatencies, optionally(oneOf<bool>({{"latency", true}, {"ignore", false}})));
  options.add("repeats", "What an edge is that a network file lists again; else the likelier",
              repeatsAreParallel, optionally(oneOf<bool>({{"parallel", true}, {"same", false}})));
  options.add("hosts", "The hosts in a network file: names such as 'host*', or none or all", hosts,
              listOf(anyText("PATTERN")));
}

bool startsBrokenValue(std::string_view text) {
  constexpr std::array values{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return std::ranges::any_of(values, [&](const char* value) { return text.starts_with(value); });
}

bool startsComment(std::string_view text) {
  return (text.starts_with('#') && !startsBrokenValue(text)) || text.starts_with('%') ||
         text.starts_with("//");
}

bool isRunOfNumbers(std::string_view text) {
  return text.find_first_not_of("0123456789 \t;()[]") == std::string_view::npos &&
         text.find_first_of("0123456789") != std::string_view::npos && !toInteger(text);
}

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

std::vector<std::string> wordsOf(std::string_view text) {
  std::vector<std::string> words;
  for (text = trim(text); !text.empty() && !startsComment(text);) {
    words.emplace_back(text.substr(0, text.find_first_of(" \t")));
    text = trim(text.substr(words.back().size()));
  }
  return words;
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
