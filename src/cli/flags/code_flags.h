#pragma once

#include <string>
#include <vector>

#include "cli/flags/flags.h"
#include "gitapi/engine/engine.h"
#include "gitapi/impact/impact.h"

namespace gitapi::cli {

// --code and --python.
struct CodeFlags {
  std::vector<std::string> paths;

  void declare(Flags& flags, std::string help);
  impact::Code code(const engine::Settings& settings, bool names_from_top = false) const;

  // For the gate: gives each finding the uses that it breaks. It changes no verdict. A review without a head
  // is of the index.
  void add_uses(engine::Engine& engine, Review& review) const;
};

impact::Models models_of(std::vector<engine::SurfaceModel> surfaces);

}  // namespace gitapi::cli
