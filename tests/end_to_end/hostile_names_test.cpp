#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "fabricsim/base/text.hpp"
#include "tests/support/program.hpp"

// Each output goes to the program that would misread it, and the name must come out of that.

namespace fabricsim {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;

std::string doubleQuoted(const std::string& text) {
  return '"' + replaceAll(text, "\"", "\"\"") + '"';
}

std::string forShell(const std::string& text) {
  return "'" + replaceAll(text, "'", R"('\'')") + "'";
}

class HostileNames : public testing::Test {
 protected:
  HostileNames() {
    std::string ring;
    for (std::size_t index = 0; index < names.size(); ++index) {
      ring +=
          doubleQuoted(names[index]) + "," + doubleQuoted(names[(index + 1) % names.size()]) + "\n";
    }
    folder.write(fileName, ring);
  }

  /// What it prints, for the ring of these names.
  std::string run(const std::string& command, const std::string& options) const {
    const ProgramRun done =
        runFabricsim(command + " " + forShell("./" + fileName) + " " + options, folder);
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_FALSE(folder.has("ran") || folder.has("out/ran"));
    return done.out;
  }

  std::vector<std::string> textsIn(const std::string& xmlFile, const char* query) const {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_string(folder.read(xmlFile).c_str())) << xmlFile;
    std::vector<std::string> texts;
    for (const pugi::xpath_node& found : document.select_nodes(query)) {
      texts.emplace_back(found.node().value());
    }
    return texts;
  }

  const std::vector<std::string> names{
      "=1+1",  "+a",         "-b",     "@c",       "`touch ran`", "$(touch ran)",
      "x_1^2", "say \"so\"", "it's",   "a,b",      "d;=e",        "&amp;<i>",
      "]]>",   R"(\N\n\)",   "{f}#g%", "Zürich-1", "h: 2",        "'] s9 [a='"};
  const std::string fileName = R"(=a'b"`touch ran`_c^d@e&amp;<f>\N,{g}%s.csv)";
  const ScratchFolder folder;
};

TEST_F(HostileNames, StayTextInJson) {
  std::vector<std::string> parts;
  for (const auto& row : nlohmann::json::parse(run("failures", "--format json"))) {
    EXPECT_EQ(row.at("topology"), fileName);
    parts.push_back(row.at("part"));
  }
  EXPECT_THAT(parts, IsSupersetOf(names));
}

TEST_F(HostileNames, StartNoFormulaInCsv) {
  run("draw", "--out ring.dot");
  const std::string routes = run("route", "--format csv");
  for (const std::string& csv :
       {routes, run("failures", "--format csv"), folder.read("ring-links.csv")}) {
    EXPECT_THAT(csv, Not(testing::ContainsRegex("(^|[,\n])\"?[-+=@]")));
    EXPECT_THAT(csv, HasSubstr("'=1+1"));
    EXPECT_THAT(csv, HasSubstr("\"d;=e\""));
  }
  std::vector<std::string> sources;
  for (const Result& row : parseResults(routes)) {
    sources.push_back(row.text("source_name"));
  }
  EXPECT_THAT(sources, IsSupersetOf(names));
}

TEST_F(HostileNames, StayTextInGraphMlAndEdgeLists) {
  run("export", "--out ring.edges");
  ASSERT_EQ(runFabricsim("export ring.edges --out ring.graphml", folder).status, 0);
  EXPECT_THAT(textsIn("ring.graphml", "//data[@key='name']/text()"), IsSupersetOf(names));
}

TEST_F(HostileNames, AreDrawnByGraphviz) {
  run("export", "--out exported.dot");
  ASSERT_EQ(runScript("neato -Tsvg exported.dot -o exported.svg", folder).status, 0);
  EXPECT_THAT(textsIn("exported.svg", "//text/text()"), IsSupersetOf(names));
  run("draw", "--out drawn.svg");
  EXPECT_THAT(textsIn("drawn.svg", "//text/text()"), IsSupersetOf(names));
  EXPECT_THAT(textsIn("drawn.svg", "//text/text()"), Contains(fileName));
}

TEST_F(HostileNames, AreDrawnByGnuplot) {
  run("sweep",
      "mesh:3 --routers optimal --rates 0,0.1 --fault-sets 2 --pairs 10 --figures success "
      "--out out --name " +
          forShell("n" + fileName));
  EXPECT_THAT(textsIn("out/n" + fileName + "-success.svg", "//text//text()"),
              Contains(HasSubstr(fileName)));
}

TEST_F(HostileNames, CanAllBeKilled) {
  for (std::size_t index = 0; index + 2 < names.size(); index += 3) {
    const Results left = parseResults(run(
        "failures",
        "--format csv --dead-switches " + forShell(doubleQuoted(names[index])) + " --dead-links " +
            forShell(doubleQuoted(names[index + 1]) + "-" + doubleQuoted(names[index + 2]))));
    EXPECT_EQ(left.size(), 2 * names.size() - 4) << names[index];
  }
  EXPECT_THAT(runFabricsim("route ./*.csv --dead-switches a,b", folder).err,
              HasSubstr(R"(needs double quotes, as in '"a,b"')"));
}

}  // namespace
}  // namespace fabricsim
