#pragma once

namespace gitapi {

// One side of one surface, in its language's own terms. Whoever knows the language casts it down.
class ApiModel {
 public:
  virtual ~ApiModel() = default;
};

}  // namespace gitapi
