// All C++ blocks of the manual, among the names that they leave to the reader. It is only built.

#include "fabricsim/cli/command_line.hpp"
#include "fabricsim/sim/programs/process.hpp"
#include "fabricsim/sim/traffic/fixed_patterns.hpp"
#include "nearest_router.hpp"
#include "wheel.hpp"

using namespace fabricsim;

struct Mine : NearestRouter {
  Mine(const FaultSet& faults, RandomStream /*random*/, const auto& /*options*/)
      : NearestRouter(faults) {}
};

struct Wheel : Graph {};

struct WheelRouter : NearestRouter {
  WheelRouter(const Wheel& /*wheel*/, const FaultSet& faults) : NearestRouter(faults) {}
};

void snippets(Catalog& catalog, Navigator& navigator, const MachineConfig& config) {
#include SNIPPETS
}

int main() {}
