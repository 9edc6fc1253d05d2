#pragma once

#include <set>

#include "fabricsim/base/error.hpp"
#include "fabricsim/scenarios/inputs/booksim_config.hpp"

namespace fabricsim {

/// A configuration's values, with BookSim's defaults behind them. Whatever throws here throws an
/// InputError that names the key, its value and where that was set.
class BooksimKeys {
 public:
  /// Refuses a key that BookSim lacks, and one that turns on something that we do not model.
  explicit BooksimKeys(const BooksimConfig& config);

  /// Where BookSim takes a list with a value for each class of traffic, it is the only one.
  std::string text(std::string_view key);
  std::int64_t integer(std::string_view key, std::int64_t least, std::int64_t most);
  double real(std::string_view key, double least, double most);
  bool truth(std::string_view key) { return integer(key, 0, 1) == 1; }
  /// BookSim looks for it from the present folder, and we also look beside the configuration.
  std::filesystem::path path(std::string_view key);

  std::string placeOf(std::string_view key) const;
  [[noreturn]] void refuse(std::string_view key, std::string_view cause) const {
    throw InputError("{}: {}", placeOf(key), cause);
  }

  /// Those that are set and have not been asked for, which change no result in BookSim either.
  std::vector<std::string> idle() const;

 private:
  std::string valueOf(std::string_view key) const;

  const BooksimConfig& config_;
  std::set<std::string, std::less<>> asked_;
};

}  // namespace fabricsim
