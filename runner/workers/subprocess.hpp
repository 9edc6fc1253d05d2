#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fabricsim {

/// Runs a program from the PATH in `folder`, without a shell, and gives what it printed. Gives
/// nothing if it is not installed, and throws a std::runtime_error with its messages if it fails.
/// That names the command, or else `title`.
std::optional<std::string> runProgram(std::vector<std::string> command,
                                      const std::filesystem::path& folder,
                                      const std::string& title = "");

}  // namespace fabricsim
