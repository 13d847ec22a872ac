#pragma once

#include <span>
#include <vector>

#include "formats/ops/rules/rules.h"
#include "gitapi/kinds/changes.h"
#include "gitapi/kinds/symbol_kinds.h"

// One file for each subject: its kinds, and the function that finds them.
namespace gitapi::formats::ops {

// An endpoint that passed from one version of an op to another.
struct Handover {
  const OpPair* giver = nullptr;
  const OpPair* taker = nullptr;
  Endpoint endpoint;
};

std::vector<Handover> find_handovers(const std::vector<OpPair>& pairs);

// How calls of the endpoint break, as a clause; empty where they do not, or no op list tells.
std::string_view harm_of(const Handover& handover, Audience& audience);

// Makes the changes of one pair of ops, with their place and stability filled in.
class OpSink {
 public:
  // `handovers` are those that the pair takes part in.
  OpSink(const OpPair& pair, std::span<const Handover> handovers, Audience& audience,
         std::vector<Change>& changes)
      : pair_(pair), handovers_(handovers), audience_(audience), changes_(changes) {}

  const OpPair& pair() const { return pair_; }
  std::span<const Handover> handovers() const { return handovers_; }
  Audience& audience() const { return audience_; }
  bool is_handed_over(std::string_view endpoint) const;
  // Whether these api_defs are a language's whole record, so that they say what is public in it.
  bool is_public_api() const;
  // Points at `line` on `side`; at the op itself where the line is 0 or the side has no file.
  Change& add(const RuleInfo& rule, const std::string& param = {}, Side side = Side::kAfter, int line = 0);

 private:
  bool is_hidden() const;

  const OpPair& pair_;
  std::span<const Handover> handovers_;
  Audience& audience_;
  std::vector<Change>& changes_;
};

Kinds op_kinds();
Kinds endpoint_kinds();
Kinds op_argument_kinds();
Kinds op_attr_kinds();

void judge_op(OpSink& sink);
void judge_endpoints(OpSink& sink);
void judge_op_arguments(OpSink& sink);
void judge_op_attrs(OpSink& sink);

}  // namespace gitapi::formats::ops
