#pragma once

#include "gitapi/model/api_format.h"

namespace gitapi::formats::golden {

Judgement compare_goldens(const Differences& differences);

}  // namespace gitapi::formats::golden
