#pragma once

#include <vector>

#include "fabricsim/sim/fabric/wormhole/pipeline.hpp"

namespace fabricsim {

inline std::vector<const SwitchModel*> allSwitchModels() {
  std::vector<const SwitchModel*> models;
  for (const SwitchModel& model : switchModels().entries()) {
    models.push_back(&model);
  }
  return models;
}

inline FabricConfig withWormhole(FabricConfig config, const Pipeline& pipeline = {}) {
  config.switching = &switchModels().find(wormholeName);
  config.modelOptions.of(wormholeName) = OwnOptions::startingAs(pipeline);
  return config;
}

}  // namespace fabricsim
