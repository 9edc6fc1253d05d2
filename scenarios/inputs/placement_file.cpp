#include "fabricsim/scenarios/inputs/placement_file.hpp"

#include <map>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/base/text_file.hpp"
#include "fabricsim/scenarios/inputs/row_file.hpp"
#include "fabricsim/topologies/files/host_list.hpp"

namespace fabricsim {
namespace {

class PlacementReader {
 public:
  explicit PlacementReader(const Topology& topology)
      : topology_(topology), isTaken_(topology.size().nodes) {}

  /// A name may have spaces, unless they stand between the columns of a header.
  TableFormat format(const std::string& start) const {
    TableFormat found{shape_.format().headingsIn};
    const auto separatesHeadings = [&](std::string_view line) {
      std::vector<std::string> words = split(line.substr(line.starts_with('#') ? 1 : 0), ' ');
      std::erase(words, "");
      return words.size() > 1 && found.headingsIn(words) == words.size();
    };
    found.blanksMaySeparate = std::ranges::any_of(split(start, '\n'), separatesHeadings);
    return found;
  }

  std::vector<NodeId> read(const Table& table) {
    if (table.header().empty()) {
      for (const TableRow& row : table.body()) {
        onLine(row.line, [&] { readHostFileRow(row); });
      }
    } else {
      readNamedColumns(table);
    }
    if (nodes_.empty()) {
      throw InputError("it lists no node");
    }
    return std::move(nodes_);
  }

 private:
  [[noreturn]] static void rejectFields() {
    throw InputError(
        "it has several fields; write one node on each line, or name the columns rank,node");
  }

  void readHostFileRow(const TableRow& row) {
    for (std::size_t index = 0; index < row.size(); ++index) {
      // "0,5" could be a rank with its node, two nodes, or one node's coordinates.
      if (row.size() > 1 && toReal(row[index]) && !row[1].starts_with("slots=")) {
        rejectFields();
      }
      add(row[index]);
    }
  }

  void readNamedColumns(const Table& table) {
    std::map<std::int64_t, NodeId> byRank;
    readRows(table, shape_, [&](const std::vector<std::string>& cells, int /*line*/) {
      const std::size_t before = nodes_.size();
      add(cells[0]);
      if (nodes_.size() == before || (!cells[1].empty() && nodes_.size() > before + 1)) {
        throw InputError("it must name one node");
      }
      if (!cells[2].empty()) {
        checkSlots(plainIfWhole(cells[2]));
      }
      if (!cells[1].empty() &&
          !byRank
               .emplace(wholeNumber("rank", cells[1], 0, std::ssize(table.body()) - 1),
                        nodes_.back())
               .second) {
        throw InputError("rank {} is listed twice", cells[1]);
      }
    });
    if (!byRank.empty() && byRank.size() != nodes_.size()) {
      throw InputError("some rows lack their rank");
    }
    for (const auto& [rank, node] : byRank) {
      nodes_[rank] = node;
    }
  }

  static void checkSlots(std::string_view count) {
    if (toInteger(count) != 1) {
      throw InputError("it gives a node {} slots, and a node runs one rank; give each 1", count);
    }
  }

  /// A node, or a list of hosts such as "ant[01-04] slots=1".
  void add(std::string_view cell) {
    const std::string entry = withoutSettings(withoutRemark(cell));
    if (entry.empty()) {
      return;
    }
    std::vector<NodeId> named;
    try {
      named = {nodeIn(entry, topology_)};
    } catch (const InputError&) {
      // MPICH gives the slots after a colon.
      const std::size_t colon = entry.rfind(':');
      if (colon != std::string::npos) {
        checkSlots(entry.substr(colon + 1));
      }
      const std::vector<std::string> names = namesInHostList(entry.substr(0, colon), tally_);
      if (entry.find_first_of(" \t") != std::string::npos &&
          std::ranges::any_of(names,
                              [](const std::string& name) { return toReal(name).has_value(); })) {
        rejectFields();
      }
      for (const std::string& name : names) {
        named.push_back(nodeIn(name, topology_));
      }
    }
    for (const NodeId node : named) {
      if (isTaken_[node.value]) {
        throw InputError("node {} is listed twice, and a node runs one rank",
                         topology_.nameOf(node));
      }
      isTaken_[node.value] = true;
      nodes_.push_back(node);
    }
  }

  static std::string withoutSettings(std::string_view cell) {
    while (!cell.empty()) {
      const std::size_t start = cell.find_last_of(" \t") + 1;
      const std::string word = headingKey(cell.substr(start));
      if (word.starts_with("slots=")) {
        checkSlots(word.substr(word.find('=') + 1));
      } else if (!word.starts_with("maxslots=")) {
        break;
      }
      cell = trim(cell.substr(0, start));
    }
    return std::string(cell);
  }

  const Topology& topology_;
  RowShape shape_{{{.names = {"node", "host", "hostname"}}, {{"rank"}, true}, {{"slots"}, true}},
                  1};
  SizeTally tally_;
  std::vector<bool> isTaken_;
  std::vector<NodeId> nodes_;
};

}  // namespace

std::vector<NodeId> readPlacement(const std::filesystem::path& path, const Topology& topology) {
  PlacementReader reader(topology);
  std::vector<NodeId> nodes;
  readTable(path, reader.format(startOfText(path)),
            [&](const Table& table) { nodes = reader.read(table); });
  return nodes;
}

}  // namespace fabricsim
