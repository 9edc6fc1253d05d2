#include "fabricsim/base/plain_text.hpp"

#include <iterator>
#include <map>

#include <boost/locale/utf.hpp>

#include "fabricsim/base/text.hpp"

namespace fabricsim {
namespace {

namespace utf = boost::locale::utf;
using Utf8 = utf::utf_traits<char>;

/// Takes one character off the text, or one byte if it starts with none.
utf::code_point takeCharacter(std::string_view& text) {
  const char* next = text.data();
  const utf::code_point code = Utf8::decode(next, text.data() + text.size());
  text.remove_prefix(utf::is_valid_codepoint(code) ? next - text.data() : 1);
  return code;
}

/// XML has no way to write the last two.
bool isPlain(utf::code_point code) {
  return utf::is_valid_codepoint(code) && code >= ' ' && (code < 0x7f || code > 0x9f) &&
         code != 0xfffe && code != 0xffff;
}

}  // namespace

std::string withoutHiddenMarks(std::string text) {
  for (const auto& [mark, plain] :
       {std::pair(byteOrderMark, ""), {"\u00A0", " "}, {"\u202F", " "}}) {
    if (text.find(mark) != std::string::npos) {
      text = replaceAll(std::move(text), mark, plain);
    }
  }
  return text;
}

std::string plainText(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    if (const utf::code_point code = takeCharacter(text); isPlain(code)) {
      Utf8::encode(code, std::back_inserter(plain));
    } else {
      plain += code == '\t' || code == '\n' || code == '\r' ? ' ' : '?';
    }
  }
  return plain;
}

std::string xmlText(std::string_view text) {
  std::string safe = plainText(text);
  for (const auto& [mark, entity] :
       {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}}) {
    safe = replaceAll(safe, mark, entity);
  }
  return safe;
}

std::string latexText(std::string_view text) {
  // The line break before a table's row would take a bracket or a star for its own.
  static const std::map<char, std::string_view> commands{{'\\', R"(\textbackslash{})"},
                                                         {'^', R"(\textasciicircum{})"},
                                                         {'~', R"(\textasciitilde{})"},
                                                         {'<', R"(\textless{})"},
                                                         {'>', R"(\textgreater{})"},
                                                         {'|', R"(\textbar{})"},
                                                         {'[', "{[}"},
                                                         {'*', "{*}"},
                                                         {'`', "{`}"}};
  std::string safe;
  for (const char letter : text) {
    if (commands.contains(letter)) {
      safe += commands.at(letter);
      continue;
    }
    safe += std::string_view("{}$&#_%").find(letter) != std::string_view::npos ? "\\" : "";
    safe += letter == '-' && safe.ends_with('-') ? "{}" : "";
    safe += letter;
  }
  return safe;
}

}  // namespace fabricsim
