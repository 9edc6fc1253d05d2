#include "fabricsim/topologies/files/dot_size.hpp"

#include <algorithm>
#include <cctype>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "fabricsim/topologies/files/file_limits.hpp"

namespace fabricsim {
namespace {

bool startsDotName(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return std::isalpha(byte) != 0 || byte == '_' || byte > 127;
}

bool isDotDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// Cuts DOT into ids and marks, without its comments.
class DotTokens {
 public:
  explicit DotTokens(std::string_view text) : rest_(text) { take(); }

  /// Empty at the end.
  std::string_view peek() const { return next_; }

  std::string_view take() {
    for (cut(rest_.find_first_not_of(blanks)); startsDotComment();
         cut(rest_.find_first_not_of(blanks))) {
      cut(rest_.starts_with("/*") ? std::min(rest_.find("*/", 2), rest_.size()) + 2
                                  : rest_.find('\n'));
    }
    return std::exchange(next_, cut(rest_.empty() ? 0 : tokenLength()));
  }

 private:
  static constexpr std::string_view blanks = " \t\r\n";

  bool startsDotComment() const {
    return rest_.starts_with('#') || rest_.starts_with("//") || rest_.starts_with("/*");
  }

  std::string_view cut(std::size_t length) {
    const std::string_view front = rest_.substr(0, length);
    rest_.remove_prefix(front.size());
    return front;
  }

  template <typename Test>
  std::size_t endOfRun(std::size_t start, Test belongs) const {
    return std::find_if_not(rest_.begin() + start, rest_.end(), belongs) - rest_.begin();
  }

  std::size_t tokenLength() const {
    const char first = rest_.front();
    if (first == '"') {
      bool isEscaped = false;
      return 1 + endOfRun(1, [&](char letter) {
               return std::exchange(isEscaped, !isEscaped && letter == '\\') || letter != '"';
             });
    }
    if (first == '<') {
      int depth = 0;
      return 1 + endOfRun(0, [&](char letter) {
               depth += static_cast<int>(letter == '<') - static_cast<int>(letter == '>');
               return depth > 0;
             });
    }
    if (startsDotName(first)) {
      return endOfRun(0, [](char letter) { return startsDotName(letter) || isDotDigit(letter); });
    }
    if (rest_.starts_with("--") || rest_.starts_with("->")) {
      return 2;
    }
    const std::size_t whole = endOfRun(first == '-' ? 1 : 0, isDotDigit);
    return rest_.substr(whole).starts_with('.') ? endOfRun(whole + 1, isDotDigit)
                                                : std::max<std::size_t>(1, whole);
  }

  std::string_view rest_;
  std::string_view next_;
};

/// Follows only as much of the grammar as decides the size, and leaves mistakes to Graphviz.
class DotCensus {
 public:
  explicit DotCensus(std::string_view text) : tokens_(text) {
    while (!tokens_.peek().empty()) {
      read(tokens_.take());
      checkOverhead();
    }
  }

 private:
  /// A graph or a subgraph that is still open.
  struct Scope {
    std::string_view name;
    /// A vertex counts each time that it is named.
    double members = 0;
    /// The vertices before the last "--" of the statement, and after it.
    double tails = 0;
    double heads = 0;
    bool statementGoesOn = false;
  };

  void read(std::string_view token) {
    if (tokens_.peek() == "=") {
      keys_.insert(token);
    } else if (token == "=" || token == ":") {
      tokens_.take();
    } else if (token == "[" || token == "]") {
      isInAttributes_ = token == "[";
    } else if (token == "{") {
      scopes_.push_back({std::exchange(nextName_, {})});
      ++subgraphs_;
    } else if (!isInAttributes_ && !scopes_.empty() && token != ";") {
      readInStatement(token);
    }
  }

  void readInStatement(std::string_view token) {
    Scope& scope = scopes_.back();
    if (token == "}") {
      closeScope();
    } else if (token == "--" || token == "->") {
      scope.tails = std::exchange(scope.heads, 0);
      scope.statementGoesOn = true;
    } else if (token == "," || token == "+") {
      scope.statementGoesOn = true;
    } else if (canonicalName(token) == "subgraph") {
      nextName_ = tokens_.peek() == "{" ? "" : unquoted(tokens_.take());
    } else {
      tally_.addDevices(vertices_.insert(unquoted(token)).second ? 1 : 0);
      memberships_ += static_cast<double>(scopes_.size() - 1);
      addOperand(1);
    }
  }

  static std::string_view unquoted(std::string_view id) {
    return id.size() > 1 && (id[0] == '"' || id[0] == '<') ? id.substr(1, id.size() - 2) : id;
  }

  void closeScope() {
    Scope closed = scopes_.back();
    scopes_.pop_back();
    if (!closed.name.empty()) {
      // A subgraph may be opened again, and keeps its members.
      closed.members = membersByName_[closed.name] += closed.members;
    }
    if (!scopes_.empty()) {
      addOperand(std::min(closed.members, static_cast<double>(vertices_.size())));
    }
  }

  void addOperand(double vertices) {
    Scope& scope = scopes_.back();
    if (!std::exchange(scope.statementGoesOn, false)) {
      scope.tails = scope.heads = 0;
    }
    scope.members += vertices;
    scope.heads += vertices;
    const double edges = scope.tails * vertices;
    tally_.addLinks(edges);
    edges_ += edges;
    memberships_ += edges * static_cast<double>(scopes_.size() - 1);
  }

  /// Graphviz enters a part in each subgraph round it, and gives it room for every attribute.
  void checkOverhead() const {
    constexpr double maxMebibytes = 512;
    const double parts = static_cast<double>(vertices_.size()) + edges_ + subgraphs_;
    const double bytes = 2000 * subgraphs_ + 150 * memberships_ +
                         static_cast<double>(keys_.size()) * (200 + 8 * parts);
    if (bytes > maxMebibytes * (1 << 20)) {
      throw InputError(
          "its subgraphs and attributes would take more than the limit of {} MiB; use fewer "
          "subgraphs, or fewer kinds of attribute",
          maxMebibytes);
    }
  }

  DotTokens tokens_;
  SizeTally tally_;
  std::vector<Scope> scopes_;
  std::unordered_set<std::string_view> vertices_;
  std::unordered_set<std::string_view> keys_;
  std::unordered_map<std::string_view, double> membersByName_;
  std::string_view nextName_;
  bool isInAttributes_ = false;
  double edges_ = 0;
  double subgraphs_ = 0;
  double memberships_ = 0;
};

}  // namespace

void checkDotSize(std::string_view text) {
  constexpr std::size_t maxMebibytes = 64;
  checkFileLength(text, maxMebibytes);
  const DotCensus census(text);
}

}  // namespace fabricsim
