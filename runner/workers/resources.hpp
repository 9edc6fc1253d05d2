#pragma once

#include <string_view>

// What this process may really use, under its affinity, its control groups and its limits.

namespace fabricsim {

int usableCpuCount();
double usableMemoryBytes();

/// Throws an InputError with the estimate if one trial cannot fit. `remedy` ends the message.
void checkFitsMemory(std::string_view what, double trialBytes, std::string_view remedy);

/// At most `jobs`, and at least 1.
int jobsThatFit(int jobs, double trialBytes);

}  // namespace fabricsim
