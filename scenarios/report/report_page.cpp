#include "fabricsim/scenarios/report/report_page.hpp"

#include <algorithm>
#include <span>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/core.h>

#include "fabricsim/base/text.hpp"
#include "fabricsim/scenarios/report/table.hpp"
#include "fabricsim/topologies/files/plain_text.hpp"

namespace fabricsim {
namespace {

constexpr std::string_view pageHead = R"html(<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>fabricsim report</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;
       max-width: 72rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
h2 { border-top: 2px solid #0072b2; padding-top: 1rem; margin-top: 2.5rem; }
h2 small, figcaption, .note, dt { color: #555; font-weight: normal; }
nav a { display: inline-block; margin-right: 1rem; color: #0072b2; }
.figures { display: flex; flex-wrap: wrap; gap: 1.5rem; align-items: flex-start; }
figure { margin: 0; max-width: 100%; }
img { max-width: 100%; max-height: 45rem; }
.results { overflow: auto; max-height: 32rem; width: fit-content; max-width: 100%;
           border: 1px solid #ccc; }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem .6rem; text-align: right; white-space: nowrap; }
.text { text-align: left; }
th { position: sticky; top: 0; background: #e6eff5; }
tr:nth-child(even) { background: #f6f6f6; }
dl { display: grid; grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr)); gap: .4rem 1rem; }
dt { font-size: 14px; }
dd { margin: 0; }
pre { background: #f6f6f6; padding: .75rem; white-space: pre-wrap; }
</style>
<h1>fabricsim report</h1>
)html";

std::string html(const std::string& text) {
  std::string safe = replaceAll(plainText(text), "&", "&amp;");
  return replaceAll(replaceAll(replaceAll(safe, "<", "&lt;"), ">", "&gt;"), "\"", "&quot;");
}

std::string base64(const std::string& bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  return std::string(Encoder(bytes.data()), Encoder(bytes.data() + bytes.size())) +
         std::string((3 - bytes.size() % 3) % 3, '=');
}

std::string shownValue(const std::string& text) {
  const std::optional<double> number = toReal(text);
  return number && text.find('.') != std::string::npos ? Cell(*number).text(Cell::shownDigits)
                                                       : text;
}

std::string definitions(const std::vector<std::pair<std::string, std::string>>& pairs) {
  std::string page = "<dl>\n";
  for (const auto& [name, value] : pairs) {
    page += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", html(name), html(value));
  }
  return page + "</dl>\n";
}

/// As pictures, in which no browser runs a script.
std::string figuresOf(const ReportSection& section) {
  std::string page = "<div class=\"figures\">\n";
  for (const ReportSection::Figure& figure : section.figures) {
    page += fmt::format(
        "<figure><img alt=\"{0}\" src=\"data:image/svg+xml;base64,{1}\">"
        "<figcaption>{0}</figcaption></figure>\n",
        html(figure.name), base64(figure.svg));
  }
  return page + "</div>\n";
}

/// A column that says the same in every row is said once, below the table.
std::string tableOf(const std::vector<std::vector<std::string>>& table) {
  const std::span rows(table.begin() + 1, table.end());
  std::vector<std::string> lines(table.size());
  std::vector<std::pair<std::string, std::string>> constants;
  for (std::size_t column = 0; column < table.front().size(); ++column) {
    const std::string& first = rows.front()[column];
    if (std::ranges::all_of(rows, [&](const auto& row) { return row[column] == first; })) {
      if (!first.empty()) {
        constants.emplace_back(table.front()[column], shownValue(first));
      }
      continue;
    }
    const bool isText = std::ranges::any_of(
        rows, [&](const auto& row) { return !row[column].empty() && !toReal(row[column]); });
    for (std::size_t row = 0; row < table.size(); ++row) {
      const std::string& text = table[row][column];
      lines[row] +=
          fmt::format("<{0}{1}>{2}</{0}>", row == 0 ? "th" : "td", isText ? " class=\"text\"" : "",
                      html(isText ? text : shownValue(text)));
    }
  }
  std::string page = "<h3>Results</h3>\n";
  if (!lines.front().empty()) {
    page += "<div class=\"results\" tabindex=\"0\"><table>\n<tr>" + join(lines, "</tr>\n<tr>") +
            "</tr>\n</table></div>\n" +
            (constants.empty() ? "" : "<p class=\"note\">The same in every row:</p>\n");
  }
  return page + definitions(constants);
}

std::string sectionOf(const ReportSection& section, std::size_t number) {
  std::string page =
      fmt::format("<h2 id=\"study-{}\">{} <small>{}, fabricsim {}</small></h2>\n", number,
                  html(section.name), html(section.study), html(section.version));
  page += figuresOf(section);
  page += section.table.size() > 1 ? tableOf(section.table) : "";
  for (const std::string& note : section.notes) {
    page += fmt::format("<p class=\"note\">{}</p>\n", html(note));
  }
  return page + fmt::format("<h3>To repeat it</h3>\n<pre>{}</pre>\n<h3>Settings</h3>\n{}",
                            html(section.command), definitions(section.settings));
}

}  // namespace

std::string reportPage(const std::vector<ReportSection>& sections) {
  std::string links;
  std::string body;
  for (std::size_t index = 0; index < sections.size(); ++index) {
    links += fmt::format("<a href=\"#study-{}\">{}</a>\n", index + 1, html(sections[index].name));
    body += sectionOf(sections[index], index + 1);
  }
  return fmt::format("{}{}{}{}</html>\n", reportPageStart, pageHead,
                     sections.size() > 1 ? "<nav>\n" + links + "</nav>\n" : "", body);
}

}  // namespace fabricsim
