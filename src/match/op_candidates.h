#pragma once

#include "gitapi/model/op.h"
#include "match/renames.h"

namespace gitapi::match {

// What is known of an op that may have been renamed. Either pointer may be null.
Candidate op_candidate(const std::string& name, const ApiDef* def, const OpDef* signature);

}  // namespace gitapi::match
