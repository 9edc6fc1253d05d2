#pragma once

#include <any>
#include <utility>

#include "fabricsim/base/options.hpp"
#include "fabricsim/base/random.hpp"
#include "fabricsim/faults/fault_set.hpp"

namespace fabricsim {

/// A router's own options: any struct with a `declare(OptionSet&)`, or none. Each command that
/// takes routers offers them as flags and as scenario keys.
class RouterOptions {
 public:
  RouterOptions() = default;

  template <typename Options>
  static RouterOptions startingAs(Options defaults) {
    RouterOptions options;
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

/// All that a router is made from. The faults and their network outlive the router.
struct RouterContext {
  const Topology& topology() const { return faults.network().topology(); }

  const FaultSet& faults;
  /// It follows from the seed and the fault set alone.
  RandomStream random;
  const RouterOptions& options;
};

}  // namespace fabricsim
