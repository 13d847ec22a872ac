#pragma once

#include "gitapi/model/api_format.h"

namespace gitapi::formats::ops {

// Tells an endpoint that went and the one that came for it as one move. An op that any file removes has no
// endpoint to go to, whatever its api_def says now.
void relate_endpoints(Judgement& judgement);

}  // namespace gitapi::formats::ops
