#pragma once

#include "fabricsim/topologies/files/network_file.hpp"

namespace fabricsim {

/// The names that --file-format takes.
ValueKind<FileFormat> fileFormats();

/// Reads UTF-8 in the format that the settings give, or else in the one that it has the signs of.
NetworkFile readInItsFormat(std::string_view text, const ReadSettings& settings);

}  // namespace fabricsim
