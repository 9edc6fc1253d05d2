#pragma once

#include <filesystem>

namespace fabricsim {

/// Writes report.html, with every study whose files are in the folder.
void writeFolderReport(const std::filesystem::path& folder);

}  // namespace fabricsim
