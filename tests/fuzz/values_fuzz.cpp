#include <algorithm>

#include "fabricsim/base/units.hpp"
#include "fabricsim/faults/named_faults.hpp"
#include "fabricsim/topologies/families/topology_registry.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace fabricsim {
namespace {

void checkShares(std::string_view text) {
  const std::vector<double> values = parseShares(text);
  require(std::ranges::all_of(values, [](double value) { return value >= 0 && value <= 1; }),
          "shares lie from 0 to 1");
  try {
    require(parseShares(shares().show(values)) == values, "shares read back as they are shown");
  } catch (const InputError& error) {
    require(false, error.what());
  }
}

void checkFaults(std::string_view option, const std::string& text, std::string_view spec) {
  NamedFaults named;
  OptionSet options;
  named.declare(options);
  options.find(option)->assign({text});
  const Network network(parseTopology(spec, builtInTopologies()));
  require(named.applyTo(network).any() != trim(text).empty(), "a fault kills something");
}

}  // namespace

/// The input is an option's name, a space, and its value.
void fuzzValues(std::string_view input) {
  const std::string_view option = input.substr(0, input.find(' '));
  const std::string text(input.substr(option.size()));
  if (option == "rates") {
    checkShares(text);
  } else if (option == "bandwidth") {
    require(bytesPerSecond().parse(text) > 0, "a bandwidth is above 0");
  } else if (option == "dead-blocks") {
    checkFaults(option, text, input.size() % 2 == 0 ? "torus:4x1x3" : "mesh:2x5");
  } else if (option == "dead-levels" || option == "dead-subtrees") {
    checkFaults(option, text, "clos:2,3");
  } else if (option == "dead-switches" || option == "dead-links") {
    checkFaults(option, text, "hyperx:3x2");
  }
}

}  // namespace fabricsim
