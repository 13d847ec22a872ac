#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/golden.h"
#include "gitapi/model/op.h"

namespace gitapi {

enum class Format { kOther, kGolden, kApiDef, kOpList };

struct Problem {
  int line = 1;
  std::string reason;
};

// What one blob holds. It knows no path, so every copy of the blob can share it.
struct ApiFile {
  Format format = Format::kOther;
  // Why it could not be read. Format::kOther always has one, for when an API file was expected.
  std::optional<Problem> error;
  bool damaged = false;  // with Format::kOther: not some other text proto, but no usable one
  std::optional<Problem> warning;
  Golden golden;
  std::vector<ApiDef> ops;
  std::string unread_text;  // of a file with an error, to tell which names may be in it
};

}  // namespace gitapi
