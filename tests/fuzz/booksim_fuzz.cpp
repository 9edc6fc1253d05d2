#include "fabricsim/scenarios/studies/booksim/translation.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void fabricsim::fuzzBooksim(std::string_view input) {
  BooksimConfig config;
  config.read(input, "input");
  std::string written;
  for (const auto& [key, setting] : config.settings()) {
    written += key + " = " + setting.value + " ;\n";
  }
  BooksimConfig again;
  again.read(written, "written");
  require(std::ranges::equal(config.settings(), again.settings(),
                             [](const auto& one, const auto& other) {
                               return one.first == other.first &&
                                      one.second.value == other.second.value;
                             }),
          "settings read back as they are written");

  const BooksimTranslation translation(config);
  require(translation.load >= 0 && translation.sampling.maxCycles >= translation.sampling.period,
          "a run has a load and at least one period");
}
