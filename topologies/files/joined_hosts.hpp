#pragma once

#include "fabricsim/topologies/files/network_file.hpp"

namespace fabricsim {

/// Makes one node of all that belong to one host, if the settings ask for that. Otherwise it notes
/// that there are such hosts.
void joinOrNoteHosts(NetworkFile& file, const ReadSettings& settings);

}  // namespace fabricsim
