#include "fabricsim/routing/rules/axis_order.hpp"

#include <algorithm>
#include <limits>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/routing/rules/vc_classes.hpp"

namespace fabricsim {

std::optional<std::vector<int>> axesNamedBy(std::string_view name) {
  constexpr std::string_view letters = "xyz";
  constexpr std::string_view prefix = "xyz:";
  std::vector<int> numbers;
  if (name.size() > 1 && std::ranges::is_permutation(name, letters.substr(0, name.size()))) {
    for (const char letter : name) {
      numbers.push_back(static_cast<int>(letters.find(letter)));
    }
    return numbers;
  }
  if (!name.starts_with(prefix)) {
    return std::nullopt;
  }
  for (const std::string& piece : split(name.substr(prefix.size()), '-')) {
    const std::optional<std::int64_t> number = toInteger(piece);
    if (!number || *number > std::numeric_limits<int>::max()) {
      throw InputError(
          "router '{}': '{}' is not the number of an axis; count them from 0 and join them by "
          "dashes, as in xyz:2-0-1",
          name, piece);
    }
    if (std::ranges::count(numbers, *number) > 0) {
      throw InputError("router '{}' names axis {} twice; name each at most once", name, *number);
    }
    numbers.push_back(static_cast<int>(*number));
  }
  return numbers;
}

AxisOrder orderStartingWith(const std::vector<int>& numbers, const Grid& grid) {
  AxisOrder order = grid.axes();
  const auto place = [&](const Grid::Axis& axis) {
    return std::ranges::find(numbers, axis.number);
  };
  std::stable_sort(order.begin(), order.end(), [&](const Grid::Axis& one, const Grid::Axis& other) {
    return place(one) < place(other);
  });
  return order;
}

std::vector<AxisOrder> rotatedOrders(const Grid& grid) {
  std::vector<AxisOrder> orders{grid.axes()};
  while (orders.size() < grid.axes().size()) {
    AxisOrder next = orders.back();
    std::rotate(next.begin(), next.begin() + 1, next.end());
    orders.push_back(std::move(next));
  }
  return orders;
}

std::optional<Step> stepInAxisOrder(const Grid& grid, const AxisOrder& order, int firstClass,
                                    const SwitchView& here, const RouteState& packet,
                                    SwitchId goal) {
  const auto axis = std::ranges::find_if(order, [&](const Grid::Axis& one) {
    return one.coordinate(here.id()) != one.coordinate(goal);
  });
  const Port exit = axis->portTowards(axis->coordinate(here.id()), axis->coordinate(goal));
  if (!here.usable(exit, packet)) {
    return std::nullopt;
  }
  return Step{exit, firstClass + classByDateline(grid, here, exit, packet.vcClass - firstClass)};
}

}  // namespace fabricsim
