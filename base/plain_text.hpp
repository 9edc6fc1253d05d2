#pragma once

#include <string>
#include <string_view>

// Plain text is valid UTF-8 without control characters, which every format that we write can hold.

namespace fabricsim {

inline constexpr std::string_view byteOrderMark = "\uFEFF";

/// Without the byte-order marks that joined files have inside, and with plain spaces for the
/// no-break ones of pasted text and of spreadsheets' numbers.
std::string withoutHiddenMarks(std::string text);

/// With a space for a tab or a line end, and a question mark for whatever else is not plain.
std::string plainText(std::string_view text);

/// Plain text as it may stand in XML or HTML, between tags or between double quotes.
std::string xmlText(std::string_view text);

/// Text that LaTeX typesets as it stands.
std::string latexText(std::string_view text);

}  // namespace fabricsim
