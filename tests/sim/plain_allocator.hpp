#pragma once

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric/wormhole/pipeline.hpp"

namespace fabricsim {

/// A separable allocator, as the manual words it.
class PlainAllocator {
 public:
  struct Wish {
    int input;
    int output;
    int asker;
    Cycle age;
  };

  /// The output that each winning asker gets.
  std::map<int, int> match(std::vector<Wish> wishes, AllocatorKind kind, int iterations) {
    std::map<int, int> matches;
    for (int iteration = 0; iteration < iterations; ++iteration) {
      const bool inputsFirst = kind == AllocatorKind::InputFirst;
      for (const Wish& won : choices(choices(wishes, inputsFirst), !inputsFirst)) {
        matches[won.asker] = won.output;
        lastAsker_[won.input] = won.asker + 1;
        if (iteration == 0) {
          lastOutput_[won.input] = won.output + 1;
          lastInput_[won.output] = won.input + 1;
        }
        std::erase_if(wishes, [&](const Wish& wish) {
          return wish.input == won.input || wish.output == won.output;
        });
      }
    }
    return matches;
  }

 private:
  std::vector<Wish> choices(const std::vector<Wish>& wishes, bool byInputs) {
    const auto placeInLine = [&](const Wish& wish) {
      const int rival = byInputs ? wish.output : wish.input;
      const int last = byInputs ? lastOutput_[wish.input] : lastInput_[wish.output];
      return std::tuple(wish.age, rival < last, rival, wish.asker < lastAsker_[wish.input],
                        wish.asker);
    };
    std::map<int, std::vector<Wish>> byArbiter;
    for (const Wish& wish : wishes) {
      byArbiter[byInputs ? wish.input : wish.output].push_back(wish);
    }
    std::vector<Wish> chosen;
    chosen.reserve(byArbiter.size());
    for (const auto& [arbiter, rivals] : byArbiter) {
      chosen.push_back(std::ranges::min(rivals, {}, placeInLine));
    }
    return chosen;
  }

  // Each is one more than the last winner's number.
  std::map<int, int> lastOutput_;
  std::map<int, int> lastInput_;
  std::map<int, int> lastAsker_;
};

}  // namespace fabricsim
