#include "fabricsim/topologies/files/host_list.hpp"

#include <utility>

namespace fabricsim {
namespace {

/// "08-10,15" gives 08, 09, 10 and 15.
std::vector<std::string> numbersInBrackets(std::string_view text) {
  SizeTally tally;
  std::vector<std::string> numbers;
  for (const std::string& range : split(text, ',')) {
    const std::vector<std::string> ends = split(range, '-');
    const std::int64_t first = toInteger(ends.front()).value_or(-1);
    const std::int64_t last = toInteger(ends.back()).value_or(-1);
    if (ends.size() > 2 || first < 0 || last < first || ends.front().size() > 18) {
      throw InputError("'{}' is not a range of numbers such as 01-04", range);
    }
    tally.addDevices(static_cast<double>(last - first) + 1);
    for (std::int64_t step = 0; step <= last - first; ++step) {
      numbers.push_back(fmt::format("{:0{}}", first + step, ends.front().size()));
    }
  }
  return numbers;
}

}  // namespace

std::vector<std::string> namesInHostList(std::string_view text, SizeTally& tally) {
  std::vector<std::string> names;
  std::vector<std::string> starts{""};
  while (true) {
    const std::string_view fixed = text.substr(0, text.find_first_of(", \t["));
    text.remove_prefix(fixed.size());
    const std::size_t close = text.starts_with('[') ? text.find(']') : 0;
    if (close == std::string_view::npos || fixed.find(']') != std::string_view::npos) {
      throw InputError("the brackets in a list of names do not match");
    }
    const auto ends =
        close > 0 ? numbersInBrackets(text.substr(1, close - 1)) : std::vector<std::string>{""};
    SizeTally().addDevices(static_cast<double>(names.size() + starts.size() * ends.size()));
    for (const std::string& start : std::exchange(starts, {})) {
      for (const std::string& end : ends) {
        tally.addText(start.size() + fixed.size() + end.size());
        starts.push_back(fmt::format("{}{}{}", start, fixed, end));
      }
    }
    if (close == 0) {
      names.insert(names.end(), starts.begin(), starts.end());
      starts = {""};
    }
    if (text.empty()) {
      std::erase(names, "");
      return names;
    }
    text.remove_prefix(close + 1);
  }
}

}  // namespace fabricsim
