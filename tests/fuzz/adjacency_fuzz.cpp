#include "tests/fuzz/network_checks.hpp"

void fabricsim::fuzz(std::string_view input) {
  fuzzNetwork(input, {.format = FileFormat::Adjacency});
}
