#include "fabricsim/scenarios/inputs/schedule_file.hpp"

#include "fabricsim/scenarios/inputs/row_file.hpp"

namespace fabricsim {

std::vector<WrittenEvent> readSchedule(const std::filesystem::path& path, const Units& units) {
  const RowShape shape{
      {{{"cycle", "time"}, true}, {.names = {"event", "action"}}, {.names = {"part", "target"}}},
      3};
  const ValueKind<bool> repairs = oneOf<bool>({{"fail", false}, {"repair", true}, {"slow", false}});
  std::vector<WrittenEvent> events;
  readRows(path, shape, [&](const std::vector<std::string>& cells, int line) {
    if (canonicalName(cells[1]) == "slow" && cells[2].find('=') == std::string::npos) {
      throw InputError("'{}' gives no share of the link's rate; write it as link:2-3=25%",
                       cells[2]);
    }
    events.push_back(
        {cells[2],
         wholeNumber("cycle", units.withoutUnits(cells[0], Measure::Cycles), 0, lastCycleInFiles),
         withErrorPlace("event", [&] { return repairs.parse(cells[1]); }),
         fmt::format("{}: line {}", path.string(), line)});
  });
  return events;
}

}  // namespace fabricsim
