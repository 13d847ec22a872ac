#pragma once

#include <string_view>
#include <vector>

#include "formats/ops/pair/op_pair.h"
#include "formats/ops/rules/audience.h"

namespace gitapi::formats::ops {

std::vector<const RuleInfo*> all_op_kinds();

// The endpoint that a change of that subject is about.
const std::string& endpoint_in(const Edit& edit);

Stability stability_of_op(std::string_view op, std::string_view param, bool hidden);

// Adds what changed in the pairs of one catalogue, and the files that differ by more than noise.
void judge(const std::vector<OpPair>& pairs, Audience& audience, Judgement& judgement);

}  // namespace gitapi::formats::ops
