#include "fabricsim/sim/fabric/calendar_queue.hpp"

#include <set>

#include <gtest/gtest.h>

#include "fabricsim/base/random.hpp"

namespace fabricsim {
namespace {

TEST(CalendarQueue, GivesEachEventOnceAtItsCycle) {
  for (const Cycle usualDelay : {0, 5, 63, 1000}) {
    RandomStream random(usualDelay);
    CalendarQueue<int> queue(usualDelay);
    std::set<std::pair<Cycle, int>> expected;
    Cycle now = 0;
    for (int event = 0; event < 5000 || !expected.empty(); ++event) {
      if (event < 5000) {
        const Cycle due = now + random.below(random.below(4) == 0 ? 300 : 10);
        queue.push(due, event);
        expected.emplace(due, event);
      }
      ASSERT_EQ(queue.next(), expected.begin()->first);
      now = std::min(queue.next(), now + random.below(80));
      queue.advanceTo(now);
      queue.drain([&](int due) { EXPECT_EQ(expected.erase({now, due}), 1); });
    }
    EXPECT_EQ(queue.next(), never);
  }
}

}  // namespace
}  // namespace fabricsim
