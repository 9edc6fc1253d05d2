#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fabricsim {

/// Runs a program from the PATH in `folder`, without a shell. Returns false if it is not
/// installed, and throws a std::runtime_error with its messages if it fails.
bool runProgram(std::vector<std::string> command, const std::filesystem::path& folder);

}  // namespace fabricsim
