#pragma once

#include <span>
#include <vector>

#include "gitapi/rules/rules.h"

// One file for each subject: its kinds, and the function that finds them.
namespace gitapi::rules {

// Makes the changes of one pair of symbols, with their place, stability and kinship filled in.
class SymbolSink {
 public:
  SymbolSink(const Pair& pair, Context& context, std::vector<Change>& changes)
      : pair_(pair), context_(context), changes_(changes) {}

  const Pair& pair() const { return pair_; }
  Context& context() const { return context_; }
  // The reference lasts until the next call.
  Change& add(const RuleInfo& rule, const std::string& param = {});

 private:
  const Pair& pair_;
  Context& context_;
  std::vector<Change>& changes_;
};

// The same for a pair of ops.
class OpSink {
 public:
  OpSink(const OpPair& pair, std::vector<Change>& changes) : pair_(pair), changes_(changes) {}

  const OpPair& pair() const { return pair_; }
  // Points at `line` on `side`; at the op itself where the line is 0 or the side has no file.
  Change& add(const RuleInfo& rule, const std::string& param = {}, Side side = Side::kAfter, int line = 0);

 private:
  const OpPair& pair_;
  std::vector<Change>& changes_;
};

using Kinds = std::vector<const RuleInfo*>;

Kinds symbol_kinds();
Kinds base_kinds();
Kinds param_kinds();
Kinds field_kinds();
Kinds op_kinds();
Kinds endpoint_kinds();
Kinds op_argument_kinds();
Kinds op_attr_kinds();
extern const RuleInfo kUnclassified;

void judge_symbol(SymbolSink& sink);
void judge_bases(SymbolSink& sink);
void judge_signature(SymbolSink& sink);
void judge_field(SymbolSink& sink);
void judge_op(OpSink& sink);
void judge_endpoints(OpSink& sink);
void judge_op_arguments(OpSink& sink);
void judge_op_attrs(OpSink& sink);

inline void set_values(Change& change, std::optional<std::string> before, std::optional<std::string> after) {
  change.edit.before = std::move(before);
  change.edit.after = std::move(after);
}

inline void set_effect(Change& change, Severity severity, std::string_view impact) {
  change.edit.severity = severity;
  change.edit.impact = impact;
}

inline std::optional<std::string> unless_empty(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

}  // namespace gitapi::rules
