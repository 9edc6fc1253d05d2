#include "fabricsim/reports/tables/csv.hpp"

#include <gmock/gmock.h>

#include "fabricsim/reports/tables/results_file.hpp"
#include "tests/support/program.hpp"
#include "tests/support/properties.hpp"
#include "tests/support/refusal.hpp"

namespace fabricsim {
namespace {

using testing::HasSubstr;

TEST(Csv, WritesEveryKindOfCell) {
  EXPECT_EQ(csvLine({{"a", "mikant:4,5"},
                     {"b", "=1+\"2\""},
                     {"c", -3},
                     {"d", 1.0 / 3},
                     {"e", std::nan("")},
                     {"f", true},
                     {"g", Cell::List{1, 2}}}),
            "\"mikant:4,5\",\"'=1+\"\"2\"\"\",-3,0.3333333333,,true,1 2\n");
}

TEST(Csv, ReadsBackWhatItWrites) {
  checkProperty(300, [] {
    const auto letters = rc::gen::elementOf(std::string("a,;\"'=\n -"));
    const std::string text = "=" + *rc::gen::container<std::string>(letters) + "z";
    const auto records = parseCsv(csvLine({{"a", text}, {"b", Cell()}, {"c", 7}}), ',');
    RC_ASSERT(records.at(0).fields == (std::vector<std::string>{text, "", "7"}));
  });
}

double ratioIn(const std::string& content) {
  const ScratchFolder folder;
  folder.write("results.csv", content);
  const ResultsFile results(folder.path() / "results.csv");
  EXPECT_EQ(results.text(results.records().at(0), "topology"), "clos:2,3");
  return results.number(results.records().at(0), "success_ratio", 1);
}

TEST(ResultsFile, IsReadAsSpreadsheetsSaveIt) {
  std::string utf16 = "\xff\xfe";
  for (const char letter : std::string("topology\tsuccess_ratio\r\nclos:2,3\t0.125\r\n")) {
    utf16 += {letter, '\0'};
  }
  for (const std::string& content : std::vector<std::string>{
           "topology,success_ratio\n\"clos:2,3\",0.125",
           "\xef\xbb\xbftopology,success_ratio\r\n\"clos:2,3\",1.25E-01\r\n,\r\n",
           "topology,success_ratio\r\"clos:2,3\",\"0,125\"\r",
           "sep=;\nMy results\n\n Topology ;Success ratio;\nclos:2,3;0,125;\n",
           "\"success_ratio\";\"topology\"\n\"12,5 %\";\"clos:2,3\"\n", utf16}) {
    EXPECT_DOUBLE_EQ(ratioIn(content), 0.125) << content;
  }
}

TEST(ResultsFile, IsRefusedWithTheLineAndTheCause) {
  const auto refusal = [](const std::string& rows) {
    return refusalOf([&] { ratioIn("topology;success_ratio;packets\n" + rows); });
  };
  EXPECT_THAT(refusal("clos:2,3;1,000;5"), HasSubstr("line 2: success_ratio: '1,000' may be"));
  EXPECT_THAT(refusal("clos:2,3;0.5;0,5\nclos:2,3;0,5;0,5"), HasSubstr("decimal mark ','"));
  EXPECT_THAT(refusal("\nclos:2,3;12.5;5"), HasSubstr("line 3: success_ratio is 12.5"));
  EXPECT_THAT(refusal("clos:2,3;0.5"), HasSubstr("line 2: it has 2 fields"));
  EXPECT_THAT(refusal("\"clos:2,3;0.5;5"), HasSubstr("line 2: a quote is never closed"));
  EXPECT_THAT(refusal(""), HasSubstr("no rows"));
}

}  // namespace
}  // namespace fabricsim
