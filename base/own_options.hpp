#pragma once

#include <any>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fabricsim/base/options.hpp"
#include "fabricsim/base/registry.hpp"

namespace fabricsim {

/// The options of one entry of a registry, such as a router: any struct with a
/// `declare(OptionSet&)`, or none.
class OwnOptions {
 public:
  OwnOptions() = default;

  template <typename Options>
  static OwnOptions startingAs(Options defaults) {
    OwnOptions options;
    options.values_ = std::move(defaults);
    options.declare_ = [](std::any& values, OptionSet& set) {
      std::any_cast<Options&>(values).declare(set);
    };
    return options;
  }

  void declare(OptionSet& set) { declare_(values_, set); }

  template <typename Options>
  const Options& as() const {
    return std::any_cast<const Options&>(values_);
  }

 private:
  std::any values_;
  void (*declare_)(std::any&, OptionSet&) = [](std::any&, OptionSet&) {};
};

/// The own options of all entries of a registry. A command offers them all, since it declares its
/// flags before it knows which entry is chosen.
class OptionsOfEntries {
 public:
  OptionsOfEntries() = default;

  template <typename Entry>
  explicit OptionsOfEntries(const Registry<Entry>& registry) {
    for (const Entry& entry : registry.entries()) {
      owners_.push_back({entry.name, entry.options, entry.options});
    }
  }

  /// Entries that declare an option of the same name share its flag.
  void declare(OptionSet& options);

  const OwnOptions& of(std::string_view entry) const { return owners_.at(indexOf(entry)).values; }
  OwnOptions& of(std::string_view entry) { return owners_.at(indexOf(entry)).values; }

  /// Of those that were changed although none of the chosen entries has them. `choice` stands
  /// before an entry's name in the warning, as "--traffic" does.
  void warnOfIdle(const std::vector<std::string>& chosen, std::string_view choice) const;

 private:
  struct Owner {
    std::string name;
    OwnOptions defaults;
    OwnOptions values;
  };

  std::size_t indexOf(std::string_view entry) const {
    return std::ranges::find(owners_, entry, &Owner::name) - owners_.begin();
  }

  std::vector<Owner> owners_;
};

}  // namespace fabricsim
