#include "fabricsim/topologies/names.hpp"

#include <algorithm>
#include <utility>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"

namespace fabricsim {

std::optional<std::int64_t> plainNumber(const std::string& name) {
  const std::optional<std::int64_t> number = toInteger(name);
  return number && *number >= 0 && std::to_string(*number) == name ? number : std::nullopt;
}

Names::Names(std::vector<std::string> names, const std::vector<std::string>& remarks)
    : count_(static_cast<std::uint32_t>(names.size())) {
  for (std::uint32_t index = 0; index < count_; ++index) {
    indices_.emplace(names[index], index);
    if (const std::optional<std::int64_t> number = plainNumber(names[index])) {
      numbers_.push_back(*number);
    }
  }
  std::unordered_map<std::string, int> uses;
  for (const std::string& remark : remarks) {
    ++uses[remark];
  }
  for (std::uint32_t index = 0; index < remarks.size(); ++index) {
    if (!remarks[index].empty() && uses[remarks[index]] == 1) {
      indices_.emplace(remarks[index], index);
    }
  }
  if (numbers_.size() < count_) {
    takesIds_ = numbers_.empty();
    numbers_.clear();
    names_ = std::move(names);
  }
}

std::uint32_t Names::find(std::string_view text, std::string_view kind) const {
  const std::string name(trim(text));
  if (const auto found = indices_.find(name); found != indices_.end()) {
    return found->second;
  }
  if (const auto index = plainNumber(name); index && takesIds_ && *index < count_) {
    return static_cast<std::uint32_t>(*index);
  }
  if (!areWords()) {
    throw InputError("there is no {} {}; the numbers run from {} to {}", kind, name,
                     std::ranges::min(numbers_), std::ranges::max(numbers_));
  }
  const std::optional<std::string> nearest = nearestName(name, names_);
  throw InputError("there is no {} '{}'; {}", kind, name,
                   nearest ? fmt::format("did you mean '{}'?", *nearest)
                           : fmt::format("give a name such as '{}'", names_.front()));
}

}  // namespace fabricsim
