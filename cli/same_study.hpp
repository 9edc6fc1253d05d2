#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fabricsim/scenarios/inputs/scenario_file.hpp"
#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {

/// The first thing that could make two runs' results differ, as "seed is 1 there and 2 here". Both
/// are scenarios that we wrote. How figures look and where the input files lie do not count.
std::optional<std::string> firstDifference(const ScenarioFile& there, const ScenarioFile& here,
                                           const Catalog& catalog);

/// The paths among the options' values.
std::vector<std::filesystem::path> filesNamedBy(const OptionSet& options);

/// Points an option whose file is gone to one of that name in the present folder or in `folder`.
void findMovedInputs(const OptionSet& options, const std::filesystem::path& folder);

/// The name of a file that is in both lists, with another checksum.
std::optional<std::string> changedInput(const std::vector<std::string>& before,
                                        const std::vector<std::string>& now);

}  // namespace fabricsim
