#include "fabricsim/scenarios/options/unit_settings.hpp"

#include <algorithm>
#include <utility>

#include "fabricsim/scenarios/studies/catalog.hpp"

namespace fabricsim {
namespace {

std::function<std::string()> unlessAtDefault(const Option& option) {
  return [current = option.current, usual = option.current()] {
    return current() != usual ? join(current(), ",") : "";
  };
}

}  // namespace

void UnitSettings::adopt(OptionSet& options) {
  for (const OptionSet given = std::exchange(options, {}); const Option& option : given.all()) {
    options.add(option.measure == Measure::None ? option : waitingFor(option));
  }
  if (waiting_.empty() && options.find("slow-links") == nullptr) {
    return;
  }
  if (options.find("bandwidth") == nullptr) {
    options.add("bandwidth",
                "Of a link of rate 1, as in 100Gbps; else a file's usual speed, or a flit in 1ns",
                bandwidth_, optionally(bytesPerSecond()));
  }
  if (options.find("flit-bytes") == nullptr) {
    options.add("flit-bytes", "Data that one flit carries, in bytes", flitBytes_,
                integerIn(1, 1 << 16));
  }
  givenBandwidth_ = unlessAtDefault(*options.find("bandwidth"));
  givenFlitBytes_ = unlessAtDefault(*options.find("flit-bytes"));
}

Option UnitSettings::waitingFor(const Option& option) {
  Waiting* const waiting = &waiting_.emplace_back(Waiting{option});
  Option wrapped = option;
  wrapped.assign = [waiting](const std::vector<std::string>& texts) {
    waiting->texts.clear();
    if (hasUnits(join(texts, ","), waiting->option.measure)) {
      waiting->texts = texts;
    } else {
      waiting->option.assign(texts);
    }
  };
  wrapped.current = [waiting] {
    return waiting->texts.empty() ? waiting->option.current() : waiting->texts;
  };
  return wrapped;
}

void UnitSettings::settle(std::optional<double> usualSpeed, bool areReal) {
  const std::optional<double> given = bytesPerSecondIn(givenBandwidth_());
  units_ = {given ? given : usualSpeed,
            static_cast<int>(toInteger(givenFlitBytes_()).value_or(flitBytes_))};
  areReal_ = areReal || given || flitBytes_ != Units().flitBytes;
  for (const Waiting& waiting : waiting_) {
    if (const std::string text = join(waiting.texts, ","); !text.empty()) {
      areReal_ = true;
      const std::string plain = units_.withoutUnits(text, waiting.option.measure);
      withErrorPlace(fmt::format("{} {}, which is {}", waiting.option.name, text, plain),
                     [&] { waiting.option.assign({plain}); });
    }
  }
}

std::optional<Units> realUnitsOf(const Catalog& catalog) {
  return catalog.units && catalog.units->areReal() ? std::optional(catalog.units->units())
                                                   : std::nullopt;
}

}  // namespace fabricsim
