#pragma once

#include <filesystem>
#include <string_view>

namespace fabricsim {

// The targets. Each may throw an InputError; any other exception is a finding.
void fuzzBooksim(std::string_view input);
void fuzzConnections(std::string_view input);
void fuzzCsv(std::string_view input);
void fuzzEdges(std::string_view input);
void fuzzGoal(std::string_view input);
void fuzzMatrix(std::string_view input);
void fuzzMessages(std::string_view input);
void fuzzPlacement(std::string_view input);
void fuzzResults(std::string_view input);
void fuzzSchedule(std::string_view input);
void fuzzSpecs(std::string_view input);
void fuzzTables(std::string_view input);
void fuzzTrace(std::string_view input);
void fuzzValues(std::string_view input);

/// Makes it a finding if the claim is false.
void require(bool truth, const char* claim);

/// A file in memory, valid until the next call.
std::filesystem::path fileHolding(std::string_view input);

}  // namespace fabricsim
