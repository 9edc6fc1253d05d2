#pragma once

#include <filesystem>

#include "fabricsim/base/input_log.hpp"
#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {

/// Writes report.html, with every study whose files are in the folder.
void writeFolderReport(const std::filesystem::path& folder, bool overwrites, const InputLog& inputs,
                       const Catalog& catalog = {});

}  // namespace fabricsim
