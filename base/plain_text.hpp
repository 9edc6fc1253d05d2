#pragma once

#include <string>
#include <string_view>

// Plain text is valid UTF-8 without control characters, which every format that we write can hold.

namespace fabricsim {

bool isUtf8(std::string_view text);
std::string fromLatin1(std::string_view text);

/// With a space for a tab or a line end, and a question mark for whatever else is not plain.
std::string plainText(std::string_view text);

/// Plain text as it may stand in XML or HTML, between tags or between double quotes.
std::string xmlText(std::string_view text);

/// Text that LaTeX typesets as it stands.
std::string latexText(std::string_view text);

}  // namespace fabricsim
