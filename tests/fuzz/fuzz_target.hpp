#pragma once

#include <filesystem>
#include <string_view>

namespace fabricsim {

/// Each target defines it. It may throw an InputError; any other exception is a finding.
void fuzz(std::string_view input);

/// Makes it a finding if the claim is false.
void require(bool truth, const char* claim);

/// A file in memory, valid until the next call.
std::filesystem::path fileHolding(std::string_view input);

}  // namespace fabricsim
