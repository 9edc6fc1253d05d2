#pragma once

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {

/// The things of one kind that users choose by name. An Entry has a `name` and a `help` line.
template <typename Entry>
class Registry {
 public:
  /// `kind` is the word for an entry in messages, such as "router".
  explicit Registry(std::string kind) : kind_(std::move(kind)) {}

  void add(Entry entry) {
    if (lookUp(entry.name) != entries_.end()) {
      throw std::invalid_argument(kind_ + " '" + entry.name + "' is registered twice");
    }
    entries_.push_back(std::move(entry));
  }

  /// Throws an InputError with the nearest name if there is no such entry.
  const Entry& find(std::string_view name) const {
    const auto entry = lookUp(name);
    if (entry == entries_.end()) {
      throw InputError("{}", unknownNameMessage(kind_, name, names()));
    }
    return *entry;
  }

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const Entry& entry : entries_) {
      all.push_back(entry.name);
    }
    return all;
  }

  const std::string& kind() const { return kind_; }
  const std::deque<Entry>& entries() const { return entries_; }

 protected:
  Entry& edit(std::string_view name) { return const_cast<Entry&>(find(name)); }

 private:
  auto lookUp(std::string_view name) const {
    return std::ranges::find(entries_, canonicalName(name),
                             [](const Entry& entry) { return canonicalName(entry.name); });
  }

  std::string kind_;
  std::deque<Entry> entries_;  // References to entries outlive later additions.
};

}  // namespace fabricsim
