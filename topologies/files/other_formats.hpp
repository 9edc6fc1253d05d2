#pragma once

#include <string_view>

namespace fabricsim {

inline constexpr std::string_view formatsRead =
    "the formats that are read are edge lists, Graph Golf lists, adjacency lists (with "
    "--file-format adjacency), BookSim anynet, GraphML and the plain output of ibnetdiscover";

/// Throws an InputError that names the format, if the text has the signs of one that is not read.
void rejectOtherFormats(std::string_view text);

/// The same for that one format.
void rejectBooksimConfig(std::string_view text);

}  // namespace fabricsim
