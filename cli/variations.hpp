#pragma once

#include <string>
#include <vector>

#include "fabricsim/base/options.hpp"

namespace fabricsim {

/// The settings of a study that are given several values, and their combinations.
class Variations {
 public:
  struct Setting {
    std::string name;
    /// As the option shows them.
    std::vector<std::string> values;
  };

  /// A value for each setting.
  using Combination = std::vector<std::string>;

  Variations() = default;
  Variations(const Variations&) = delete;
  Variations& operator=(const Variations&) = delete;
  ~Variations() = default;

  /// The same option, but if it is a number or a choice, it takes a list or a range too. This must
  /// outlive it.
  Option widened(const Option& option);

  /// Those with several values, in the order of their options.
  std::vector<Setting> settings() const;

  /// Such as "2 values of vcs, 3 values of seed".
  std::string summary() const;

  /// The last setting changes fastest. Throws an InputError if they are too many.
  std::vector<Combination> combinations() const;

 private:
  std::vector<Setting> all_;
};

}  // namespace fabricsim
