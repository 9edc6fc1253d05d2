#pragma once

#include <span>

#include "fabricsim/base/table/cells.hpp"

// Many kinds of file have two words on a line. Without a header that names the ends of links, the
// rows themselves must show that they are a network.

namespace fabricsim {

/// The rows below any titles. Only prose can be a title: never a count, a setting or a keyword.
std::span<const TableRow> withoutTitles(std::span<const TableRow> rows);

/// Throws an InputError that says what speaks against it. Each row has two cells or more. Where the
/// user has named hosts, the vertices may be of two kinds and need not hang together.
void checkRowsAreLinks(std::span<const TableRow> rows, bool hasNamedHosts);

}  // namespace fabricsim
