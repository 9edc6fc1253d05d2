#include <algorithm>

#include "tests/fuzz/network_checks.hpp"

/// The format is left open, so this covers its recognition and Graph Golf lists too.
void fabricsim::fuzzEdges(std::string_view input) {
  // A Graph Golf list may announce millions of switches, which is legal and slow.
  const auto bothDigits = [](char letter, char /*any*/) { return letter >= '0' && letter <= '9'; };
  if (std::search_n(input.begin(), input.end(), 4, '0', bothDigits) != input.end()) {
    return;
  }
  ReadSettings settings;
  if (input.size() % 2 == 1) {
    settings.weightsAreLatencies = true;
  }
  fuzzNetwork(input, settings);
}
