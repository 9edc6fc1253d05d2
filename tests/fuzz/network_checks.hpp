#pragma once

#include "fabricsim/topologies/files/network_file.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace fabricsim {

/// Whatever is read must make a network, and come back from each export with no loss untold.
void fuzzNetwork(std::string_view input, const ReadSettings& settings);

}  // namespace fabricsim
