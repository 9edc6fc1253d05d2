#include "fabricsim/scenarios/inputs/schedule_file.hpp"

#include "fabricsim/scenarios/inputs/row_file.hpp"

namespace fabricsim {

std::vector<WrittenEvent> readSchedule(const std::filesystem::path& path) {
  const RowShape shape{{{"cycle", "time"}, {"event", "action"}, {"part", "target"}}, 3};
  const ValueKind<bool> repairs = oneOf<bool>({{"fail", false}, {"repair", true}});
  std::vector<WrittenEvent> events;
  readRows(path, shape, [&](const std::vector<std::string>& cells, int line) {
    events.push_back({cells[2], wholeNumber("cycle", cells[0], 0, lastCycleInFiles),
                      withErrorPlace("event", [&] { return repairs.parse(cells[1]); }),
                      fmt::format("{}: line {}", path.string(), line)});
  });
  return events;
}

}  // namespace fabricsim
