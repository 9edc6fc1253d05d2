#include "fabricsim/cli/variations.hpp"

#include <algorithm>

namespace fabricsim {

Option Variations::widened(const Option& option) {
  if (option.scale == Option::Scale::None) {
    return option;
  }
  const std::size_t index = all_.size();
  all_.push_back({option.name});
  Option wide = option;
  wide.assign = [=, this](const std::vector<std::string>& texts) {
    const std::string list = join(texts, ",");
    std::vector<std::string> values;
    for (const std::string& item :
         option.scale == Option::Scale::Number ? expandNumbers(list) : split(list, ',')) {
      option.assign({item});
      if (const std::string value = join(option.current(), ",");
          std::ranges::count(values, value) == 0) {
        values.push_back(value);
      }
    }
    all_[index].values = std::move(values);
  };
  wide.current = [=, this] {
    const std::vector<std::string>& values = all_[index].values;
    if (values.size() < 2) {
      return option.current();
    }
    return std::ranges::any_of(values, option.namesFile) ? values : std::vector{join(values, ",")};
  };
  return wide;
}

std::vector<Variations::Setting> Variations::settings() const {
  std::vector<Setting> varied = all_;
  std::erase_if(varied, [](const Setting& setting) { return setting.values.size() < 2; });
  return varied;
}

std::string Variations::summary() const {
  std::vector<std::string> counts;
  for (const Setting& setting : settings()) {
    counts.push_back(fmt::format("{} values of {}", setting.values.size(), setting.name));
  }
  return join(counts, ", ");
}

std::vector<Variations::Combination> Variations::combinations() const {
  constexpr double maxCombinations = 10'000;
  double count = 1;
  for (const Setting& setting : settings()) {
    count *= static_cast<double>(setting.values.size());
  }
  if (count > maxCombinations) {
    throw InputError(
        "the settings ({}) make {:.0f} combinations, and the limit is {}; give fewer values",
        summary(), count, maxCombinations);
  }
  std::vector<Combination> all(1);
  for (const Setting& setting : settings()) {
    for (const Combination& start : std::exchange(all, {})) {
      for (const std::string& value : setting.values) {
        all.emplace_back(start).push_back(value);
      }
    }
  }
  return all;
}

}  // namespace fabricsim
