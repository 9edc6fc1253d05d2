#include "fabricsim/topologies/graph/name_list.hpp"

namespace fabricsim {

ValueKind<std::vector<std::string>> nameList(std::string placeholder) {
  const ValueKind<std::string> name = anyText(std::move(placeholder));
  ValueKind<std::vector<std::string>> kind = listOf(name);
  kind.parse = [name, unquoted = kind.parse](std::string_view text) {
    // A lone quote is part of a name.
    if (const auto quotes = std::ranges::count(text, '"'); quotes == 0 || quotes % 2 == 1) {
      return unquoted(text);
    }
    std::vector<std::string> names;
    std::size_t start = 0;
    bool quoted = false;
    for (std::size_t end = 0; end <= text.size(); ++end) {
      if (end == text.size() || (text[end] == ',' && !quoted)) {
        names.push_back(name.parse(trim(text.substr(start, end - start))));
        start = end + 1;
      } else if (text[end] == '"') {
        quoted = !quoted;
      }
    }
    return names;
  };
  return kind;
}

std::string unquotedName(const std::string& name) {
  return name.size() > 2 && name.starts_with('"') && name.ends_with('"')
             ? replaceAll(name.substr(1, name.size() - 2), R"("")", R"(")")
             : name;
}

}  // namespace fabricsim
