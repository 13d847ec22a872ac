#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "formats/golden/golden_api.h"
#include "formats/ops/catalogues.h"

namespace gitapi::formats::ops {

// What the files that did not change tell of who can call an op. They are read only when asked about.
class Audience {
 public:
  Audience(OpSources& sources, TreeView& before, TreeView& after)
      : sources_(sources), before_(before), after_(after) {}

  bool has_goldens();
  // Whether the goldens show that no Python caller loses this name, which lies below the root package.
  bool python_keeps(const std::string& endpoint);
  // The name under which a language that no golden covers showed the op.
  std::optional<std::string> endpoint_of(const std::string& op, bool hidden_in_base);
  // As the op list that is nearest to `file` has it.
  std::optional<OpDef> signature_of(Side side, const std::string& op, const std::string& file);

 private:
  struct Goldens {
    golden::GoldenApi folder;
    std::string package;
  };
  std::deque<Goldens>& goldens(Side side);

  OpSources& sources_;
  TreeView& before_;
  TreeView& after_;
  std::optional<bool> has_goldens_;
  std::optional<std::deque<Goldens>> goldens_[2];
};

}  // namespace gitapi::formats::ops
