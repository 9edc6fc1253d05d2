#include <map>
#include <unordered_set>

#include "fabricsim/base/table/number_style.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/topologies/files/adjacency.hpp"
#include "fabricsim/topologies/files/edge_columns.hpp"
#include "fabricsim/topologies/files/edge_evidence.hpp"
#include "fabricsim/topologies/files/graph_golf.hpp"
#include "fabricsim/topologies/files/link_figures.hpp"
#include "fabricsim/topologies/files/other_formats.hpp"
#include "fabricsim/topologies/files/readers.hpp"
#include "fabricsim/topologies/files/vertex_graph.hpp"

namespace fabricsim {
namespace {

std::size_t edgeHeadingsIn(const std::vector<std::string>& cells) {
  const std::optional<EdgeColumns> columns = EdgeColumns::ofHeader(cells);
  std::size_t count = 0;
  for (std::size_t column = 0; columns && column < cells.size(); ++column) {
    count += columns->reads(column) ? 1 : 0;
  }
  return count;
}

/// As R, numpy and hands write a value that is not there.
bool isMissing(std::string_view cell) {
  const std::string key = headingKey(cell);
  return key.empty() || key == "na" || key == "n/a" || key == "nan";
}

/// networkx ends a row with one such as {'weight': 2, 'colour': 'red'}.
bool endsWithDictionary(const TableRow& row) {
  const std::string_view last = row[row.size() - 1];
  return row.size() > 2 && last.starts_with('{') && last.ends_with('}');
}

std::map<std::string, std::string> entriesOf(std::string_view written) {
  const std::string dictionary = replaceAll(std::string(written), "\"", "'");
  std::map<std::string, std::string> entries;
  for (std::size_t end = dictionary.find("':"); end != std::string::npos;
       end = dictionary.find("':", end + 1)) {
    const std::size_t start = dictionary.rfind('\'', end - 1) + 1;
    const std::string value =
        dictionary.substr(end + 2, dictionary.find_first_of(",}", end) - end - 2);
    entries[dictionary.substr(start, end - start)] = replaceAll(std::string(trim(value)), "'", "");
  }
  return entries;
}

class EdgeListReader {
 public:
  EdgeListReader(std::string_view text, ReadSettings settings)
      : text_(text),
        settings_(std::move(settings)),
        table_(std::string(text), {edgeHeadingsIn}),
        columns_(EdgeColumns::ofHeader(table_.header()).value_or(EdgeColumns())),
        rows_(table_.body()),
        titles_(table_.titles()) {}

  NetworkFile read() {
    const bool hasHeader = !table_.header().empty() || takeIndexedHeader();
    const bool needsEvidence = !settings_.format && !hasHeader;
    if (needsEvidence) {
      rejectOtherFormats(text_);
    }
    hasHeader ? checkHeader() : takeTitles();
    if (rows_.empty()) {
      throw InputError("it holds no links; write a line such as '0 1' for each");
    }
    if (settings_.format == FileFormat::Golf || (needsEvidence && looksLikeGolf(rows_))) {
      return readAsGolf();
    }
    if (needsEvidence && !settings_.isTrusted) {
      checkEvidence();
    } else {
      checkShapes();
    }
    checkNoLinkIsPassedOver();
    return readLinks();
  }

 private:
  /// Such as ",u,v": after a column of row numbers, the ends may have any names.
  bool takeIndexedHeader() {
    if (rows_.size() < 2 || rows_[0].size() != 3 || !isIndexHeading(rows_[0][0]) ||
        !toInteger(rows_[1][0])) {
      return false;
    }
    columns_ = {.from = 1, .to = 2, .weight = EdgeColumns::none};
    rows_ = rows_.subspan(1);
    return true;
  }

  void checkHeader() {
    for (std::size_t column = 0; column < table_.header().size(); ++column) {
      const std::string& name = table_.header()[column];
      if (!settings_.format && (headingKey(name) == "cycle" || headingKey(name) == "flits")) {
        throw InputError(
            "line {}: it looks like a trace or a list of messages; give it with --trace or "
            "--workload, or give --file-format edges",
            table_.headerLine());
      }
      if (!columns_.reads(column) && !isIndexHeading(name)) {
        builder_.note(fmt::format("line {}: the column '{}' is ignored; {}", table_.headerLine(),
                                  name, linkFigureAdvice));
      }
    }
  }

  void takeTitles() {
    rows_ = withoutTitles(rows_);
    titles_ = table_.body().first(table_.body().size() - rows_.size());
    for (const TableRow& row :
         table_.body().first(std::min(table_.body().size(), titles_.size() + 1))) {
      onLine(row.line,
             [&] { rejectHalfHeader(row.size() <= 3 ? row.texts() : std::vector<std::string>()); });
    }
    if (!titles_.empty() && titles_.back().size() == 3 && rows_.front().size() == 3 &&
        titles_.back()[2] != "w") {
      throw InputError(
          "line {}: it may be a header, but does not say which columns are the ends of a link; "
          "call "
          "them source and target, or start a title with #",
          titles_.back().line);
    }
    for (const TableRow& title : titles_) {
      builder_.note(fmt::format(
          "line {} is read as a title, not as a link; start it with # to stop this note",
          title.line));
    }
  }

  NetworkFile readAsGolf() {
    NetworkFile file = withErrorPlace(
        "as a Graph Golf host-switch list (if it is a plain edge list, give --file-format edges)",
        [&] { return readGolf(rows_, builder_); });
    if (!settings_.hosts.empty()) {
      file.notes.emplace_back(
          "--hosts is ignored, as a Graph Golf list already says which vertices are hosts");
    }
    return file;
  }

  void checkEvidence() const {
    // A triangle is the same in both readings.
    const bool isTriangle =
        rows_.size() <= 3 &&
        std::ranges::all_of(rows_, [](const TableRow& row) { return row.size() == 2; });
    if ((!isTriangle && looksLikeAdjacency(rows_)) ||
        (!titles_.empty() && looksLikeAdjacency(table_.body()))) {
      throw InputError(
          "it looks like an adjacency list, as METIS has it, with a row of neighbours for each "
          "vertex; give --file-format adjacency, or --file-format edges if each row is a link");
    }
    try {
      checkShapes();
      checkRowsAreLinks(rows_, HostChoice(settings_).hasPatterns());
    } catch (const InputError& error) {
      throw InputError(
          "{}. If it is an edge list, give it the header source,target or give --file-format "
          "edges; {}",
          error.what(), formatsRead);
    }
  }

  void checkShapes() const {
    for (const TableRow& row : rows_) {
      const std::size_t size = row.size() - (endsWithDictionary(row) ? 1 : 0);
      if (size <= std::max(columns_.from, columns_.to) || size > columns_.count) {
        throw InputError(
            "line {}: it has {} field{}, where two switches and perhaps a weight are expected; put "
            "a name with spaces in quotes, and name further columns in a header",
            row.line, size, size == 1 ? "" : "s");
      }
      if (const std::string_view to = row[columns_.to];
          size == 3 && !to.empty() && to.find_first_not_of("-<>=:|") == std::string_view::npos) {
        throw InputError("line {}: '{}' stands where a switch is expected; write a link as '0 1'",
                         row.line, to);
      }
      if (const std::string_view weight = row[columns_.weight];
          columns_.weight < size && !weight.empty() && weight.find_first_of("0123456789+-.") != 0) {
        throw InputError(
            "line {}: the weight '{}' is not a number; put a name with spaces in quotes", row.line,
            weight);
      }
    }
  }

  bool isEnd(std::string_view name) {
    if (ends_.empty()) {
      for (const TableRow& row : rows_) {
        ends_.insert({row[columns_.from], row[columns_.to]});
        checkSizeLimits(static_cast<double>(ends_.size()) / 2, 0, 0);
      }
    }
    return ends_.contains(name);
  }

  /// A title or a comment that names a switch may well be one of its links.
  void checkNoLinkIsPassedOver() {
    for (const TableRow& title : titles_) {
      for (std::size_t column = 0; column < std::min<std::size_t>(title.size(), 3); ++column) {
        if (!toReal(title[column]) && !title[column].empty() && isEnd(title[column])) {
          throw InputError(
              "line {}: it may be a title, or a link of '{}'; start a title with #, and put a name "
              "with spaces in quotes",
              title.line, title[column]);
        }
      }
    }
    for (const TableRow& comment : table_.comments()) {
      const std::string_view number = comment[0].substr(1);
      if (!number.empty() && comment.size() > 1 && comment.size() <= columns_.count &&
          !toReal(comment[1]) &&
          (isEnd(comment[0]) || (toInteger(number) && !isEnd(number) && isEnd(comment[1])))) {
        throw InputError(
            "line {}: it may be a comment, or a link of '{}'; put a space after the mark of a "
            "comment, and a name in quotes",
            comment.line, comment[0]);
      }
    }
  }

  /// In "a,b #far" the last name is b if another row has b.
  std::string_view withoutComment(const TableRow& row, std::size_t column) {
    const std::string_view name = row[column];
    if (withoutRemark(name) == name || column + 1 != row.size() || !isEnd(withoutRemark(name))) {
      return name;
    }
    builder_.note("a # after a name that other rows have too is read as the start of a comment");
    return withoutRemark(name);
  }

  LinkTraits traitsOf(const TableRow& row, const NumberStyle& numbers, Weights& weights) {
    const bool hasDictionary = endsWithDictionary(row);
    std::map<std::string, std::string> entries =
        entriesOf(hasDictionary ? row[row.size() - 1] : "");
    const auto cell = [&](std::size_t column) {
      return hasDictionary && column + 1 == row.size() ? "" : numbers.plain(row[column]);
    };
    const auto value = [&](std::size_t column, const char* key) {
      const auto entry = entries.extract(key);
      return entry ? entry.mapped() : cell(column);
    };
    LinkTraits traits;
    const std::string weight = value(columns_.weight, "weight");
    if (const std::string latency =
            value(columns_.latency, entries.contains("latency") ? "latency" : "delay");
        !latency.empty()) {
      takeLatency(latency, traits);
    } else if (!weight.empty() && !toReal(weight)) {
      throw InputError("the weight '{}' is not a number; put a name with spaces in quotes", weight);
    } else if (!weight.empty()) {
      traits.delay = weights.delayFor(weight);
    }
    for (const auto& [column, name] : columns_.figures) {
      if (const std::string figure = cell(column);
          !isMissing(figure) && !takeLinkFigure(name, figure, traits, builder_)) {
        throw InputError("the {} '{}' cannot be read; correct it, or leave it empty; {}", name,
                         figure, linkFigureAdvice);
      }
    }
    for (const auto& [key, figure] : entries) {
      if (!takeLinkFigure(key, figure, traits, builder_)) {
        builder_.note(fmt::format("the key '{}' is ignored; {}", key, linkFigureAdvice));
      }
    }
    return traits;
  }

  /// A cabling sheet may list a cable from both ends. Its ports tell that from a parallel cable.
  bool isNewCable(const TableRow& row) {
    const End near{row[columns_.from], row[columns_.ports[0]]};
    const End far{row[columns_.to], row[columns_.ports[1]]};
    const bool isNew = !peers_.contains(near);
    for (const auto& [end, peer] : {std::pair(near, far), std::pair(far, near)}) {
      if (!end.second.empty() && peers_.try_emplace(end, peer).first->second != peer) {
        throw InputError("port {} of {} already has another cable", end.second, end.first);
      }
    }
    return isNew;
  }

  NetworkFile readLinks() {
    if (!columns_.ports.empty()) {
      settings_.repeatsAreParallel = settings_.repeatsAreParallel.value_or(true);
    }
    std::vector<std::size_t> numeric{columns_.weight, columns_.latency};
    for (const auto& figure : columns_.figures) {
      numeric.push_back(figure.first);
    }
    const NumberStyle numbers(table_, numeric);
    // Only where every name is a whole number are "07", "7.0" and "7" the switch 7.
    const bool isNumbered = std::ranges::all_of(rows_, [&](const TableRow& row) {
      return wholeNumberIn(row[columns_.from]) && wholeNumberIn(row[columns_.to]);
    });
    VertexGraph graph(settings_, builder_);
    Weights weights(settings_, builder_);
    const auto vertexIn = [&](const TableRow& row, std::size_t column) {
      return graph.named(isNumbered ? std::to_string(*wholeNumberIn(row[column]))
                                    : std::string(withoutComment(row, column)));
    };
    for (const TableRow& row : rows_) {
      onLine(row.line, [&] {
        if (columns_.ports.empty() || isNewCable(row)) {
          const LinkTraits traits = traitsOf(row, numbers, weights);
          const VertexGraph::Vertex from = vertexIn(row, columns_.from);
          graph.addEdge(from, vertexIn(row, columns_.to), traits);
        }
      });
    }
    peers_.clear();
    return graph.finish();
  }

  /// A device and its port.
  using End = std::pair<std::string_view, std::string_view>;

  std::string_view text_;
  ReadSettings settings_;
  Table table_;
  EdgeColumns columns_;
  std::span<const TableRow> rows_;
  std::span<const TableRow> titles_;
  PlanBuilder builder_;
  /// The names in the rows, once they are needed.
  std::unordered_set<std::string_view> ends_;
  std::map<End, End> peers_;
};

}  // namespace

NetworkFile readEdgeList(std::string_view text, const ReadSettings& settings) {
  try {
    return EdgeListReader(text, settings).read();
  } catch (const InputError&) {
    if (!settings.format) {
      rejectOtherFormats(text);  // Its name helps more than the first line that is no link.
    }
    throw;
  }
}

}  // namespace fabricsim
