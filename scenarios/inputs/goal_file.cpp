#include <cmath>
#include <map>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include <spdlog/spdlog.h>

#include "fabricsim/base/text_file.hpp"
#include "fabricsim/scenarios/inputs/word_cursor.hpp"
#include "fabricsim/scenarios/inputs/workload_file.hpp"

namespace fabricsim {
namespace {

class GoalReader {
 public:
  explicit GoalReader(const Units& units) : units_(units) {}

  void read(std::string_view line) {
    ++line_;
    for (WordCursor words(withoutComments(line), ":{}"); !words.atEnd();) {
      rank_ ? readInBlock(words) : readOutside(words);
    }
  }

  TaskGraph finish() {
    if (unknownLabel_) {
      throw InputError("{}", *unknownLabel_);
    }
    if (commentLine_ > 0) {
      throw InputError("line {}: its comment is never closed", commentLine_);
    }
    if (rank_) {
      throw InputError("it ends inside the block of rank {}, so it may have been cut off", *rank_);
    }
    if (graph_.size() == 0) {
      throw InputError("it holds no operations");
    }
    return std::move(graph_);
  }

  bool namesNics() const { return namesNics_; }

 private:
  struct Requirement {
    std::string task;
    std::string before;
    Milestone milestone;
    std::uint32_t line;
  };

  std::string_view withoutComments(std::string_view line) {
    code_.clear();
    while (!line.empty()) {
      const std::size_t mark =
          commentLine_ > 0 ? line.find("*/") : std::min(line.find("/*"), line.find("//"));
      if (commentLine_ == 0) {
        code_.append(line.substr(0, mark)).push_back(' ');
      }
      if (mark == std::string_view::npos || line.substr(mark).starts_with("//")) {
        break;
      }
      commentLine_ = commentLine_ > 0 ? 0 : line_;
      line.remove_prefix(mark + 2);
    }
    return code_;
  }

  void readOutside(WordCursor& words) {
    if (graph_.ranks == 0) {
      words.expect("num_ranks");
      graph_.ranks =
          static_cast<int>(words.takeInteger("the number of ranks", 1, TaskGraph::mostRanks));
      return;
    }
    words.expect("rank");
    rank_ = words.takeInteger("the rank", 0, graph_.ranks - 1);
    if (!ranksSeen_.insert(*rank_).second) {
      throw InputError("rank {} has a second block", *rank_);
    }
    awaitsBrace_ = true;
  }

  void readInBlock(WordCursor& words) {
    if (std::exchange(awaitsBrace_, false)) {
      words.expect("{");
      return;
    }
    if (words.skip("}")) {
      closeBlock();
      return;
    }
    const std::string_view first = words.take("a statement");
    if (words.skip(":")) {
      if (!labels_.emplace(first, graph_.size()).second) {
        throw InputError("rank {} has the label '{}' twice", *rank_, first);
      }
      readOperation(words.take("an operation"), words);
    } else if (words.peek() == "requires" || words.peek() == "irequires") {
      const Milestone milestone = words.take("") == "requires" ? Milestone::End : Milestone::Start;
      Requirement requirement{std::string(first), std::string(words.take("a label")), milestone,
                              line_};
      if (!connect(requirement)) {
        postponed_.push_back(std::move(requirement));
      }
    } else {
      readOperation(first, words);
    }
    if (!words.atEnd() && words.peek() != "}") {
      throw InputError("'{}' is not expected here; a line holds one statement", words.peek());
    }
  }

  void readOperation(std::string_view name, WordCursor& words) {
    Task task{.rank = *rank_, .line = line_};
    double cycles = 0;
    if (name == "calc") {
      cycles = cyclesOfTime(words.take("a time in nanoseconds"), 1e-9, units_);
    } else if (name == "send" || name == "recv") {
      task.kind = name == "send" ? Task::Kind::Send : Task::Kind::Receive;
      readMessage(task, words);
    } else {
      throw InputError(
          "'{}' starts no statement; there are send, recv, calc, requires and irequires", name);
    }
    for (;;) {
      if (words.skip("cpu")) {
        task.cpu = static_cast<std::uint16_t>(words.takeInteger("the cpu", 0, UINT16_MAX));
      } else if (words.skip("nic")) {
        namesNics_ = words.takeInteger("the nic", 0, UINT16_MAX) > 0 || namesNics_;
      } else {
        break;
      }
    }
    if (cycles > 0) {
      // Otherwise the rounding of many short computations would add up.
      double& owed = cyclesOwed_[task.cpu];
      task.amount = static_cast<std::int64_t>(std::floor((owed += cycles) + 0.5));
      owed -= static_cast<double>(task.amount);
    }
    graph_.add(task);
  }

  void readMessage(Task& task, WordCursor& words) const {
    std::string_view length = words.take("a length such as 64b");
    if (length.ends_with('b')) {
      length.remove_suffix(1);
    } else if (!words.skip("b")) {
      throw InputError("'{}' is not a length in bytes, such as 64b", length);
    }
    task.amount = WordCursor::integerOf(length, "the length", 0, TaskGraph::mostBytes);
    const bool sends = task.kind == Task::Kind::Send;
    words.expect(sends ? "to" : "from");
    task.peer = static_cast<int>(
        words.takeInteger("the peer's rank", sends ? 0 : Task::any, graph_.ranks - 1));
    if (words.skip("tag")) {
      // Tags have 32 bits, and the one with all of them set is the wildcard.
      task.tag = static_cast<int>(
          words.takeInteger("the tag", sends ? 0 : Task::any, UINT32_MAX - (sends ? 1 : 0)));
    }
  }

  /// Tells whether both labels are known.
  bool connect(const Requirement& requirement) {
    const auto task = labels_.find(requirement.task);
    const auto before = labels_.find(requirement.before);
    if (task == labels_.end() || before == labels_.end()) {
      return false;
    }
    graph_.require(task->second, before->second, requirement.milestone);
    return true;
  }

  void closeBlock() {
    for (const Requirement& requirement : std::exchange(postponed_, {})) {
      if (!connect(requirement) && !unknownLabel_) {
        unknownLabel_ = fmt::format(
            "line {}: unknown label '{}' in the block of rank {}", requirement.line,
            labels_.contains(requirement.task) ? requirement.before : requirement.task, *rank_);
      }
    }
    // clear() would keep the buckets, and go through them all again for each later rank.
    Labels().swap(labels_);
    cyclesOwed_.clear();
    rank_.reset();
  }

  using Labels = std::unordered_map<std::string, TaskIndex>;

  Units units_;
  TaskGraph graph_;
  std::uint32_t line_ = 0;
  /// Where the comment began that is still open; else 0.
  std::uint32_t commentLine_ = 0;
  std::string code_;
  std::optional<int> rank_;
  bool awaitsBrace_ = false;
  std::unordered_set<int> ranksSeen_;
  Labels labels_;
  std::vector<Requirement> postponed_;
  /// For each of the rank's CPUs, what rounding has left over.
  std::map<std::uint16_t, double> cyclesOwed_;
  std::optional<std::string> unknownLabel_;
  bool namesNics_ = false;
};

}  // namespace

TaskGraph readGoal(const std::filesystem::path& path, const Units& units) {
  GoalReader reader(units);
  readLines(path, [&](std::string_view line) { reader.read(line); });
  if (reader.namesNics()) {
    spdlog::warn("{}: 'nic' is ignored, and all of a rank's messages share its node's links",
                 path.string());
  }
  return withErrorPlace(path.string(), [&] { return reader.finish(); });
}

}  // namespace fabricsim
