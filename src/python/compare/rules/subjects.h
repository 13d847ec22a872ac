#pragma once

#include <vector>

#include "gitapi/kinds/changes.h"
#include "gitapi/kinds/symbol_kinds.h"
#include "gitapi/python/api/spelling.h"
#include "python/compare/rules/rules.h"

// One file for each subject: its kinds, and the function that finds them.
namespace gitapi::python::compare {

// Makes the changes of one pair of symbols, with their place, stability and kinship filled in.
class SymbolSink {
 public:
  SymbolSink(const Pair& pair, Context& context, std::vector<Change>& changes)
      : pair_(pair), context_(context), changes_(changes), first_(changes.size()) {}

  const Pair& pair() const { return pair_; }
  // The changes that the pair has had so far.
  std::span<Change> added() const { return std::span(changes_).subspan(first_); }
  Context& context() const { return context_; }
  // The reference lasts until the next call.
  Change& add(const RuleInfo& rule, const std::string& param = {});
  // The same, with both signatures.
  Change& add_to_callable(const RuleInfo& rule, const std::string& param = {});
  // For a change that also breaks those who never use this member: it is as stable as its class.
  void charge_to_owner(Change& change) const;
  // On the old side, where the symbol has one.
  Stability stability_of(std::string_view name, std::string_view param) const;

 private:
  const std::string& earliest_name() const { return (pair_.before ? pair_.before : pair_.after)->name; }

  const Pair& pair_;
  Context& context_;
  std::vector<Change>& changes_;
  std::size_t first_;
};

Kinds presence_kinds();
Kinds symbol_kinds();
Kinds base_kinds();
Kinds signature_kinds();
Kinds field_kinds();
Kinds mark_kinds();
Kinds constant_kinds();
Kinds result_kinds();
Kinds trait_kinds();
Kinds type_kinds();

void judge_presence(SymbolSink& sink);
void judge_symbol(SymbolSink& sink);
void judge_value(SymbolSink& sink);
void judge_bases(SymbolSink& sink);
void judge_signature(SymbolSink& sink);
void judge_receiver(SymbolSink& sink);
void judge_parameters(SymbolSink& sink);
void judge_field(SymbolSink& sink);
void judge_marks(SymbolSink& sink);
void judge_constant(SymbolSink& sink);
void judge_result(SymbolSink& sink);
void judge_traits(SymbolSink& sink);
void judge_types(SymbolSink& sink);
void judge_lost_import(SymbolSink& sink);
inline constexpr std::string_view kInOneBranch = "one branch of a condition defines it so";
bool is_same_edit(const Change& a, const Change& b);
// The pair's own changes start at `first`.
void judge_variants(const Pair& pair, Context& context, std::vector<Change>& changes, std::size_t first);

// A restriction has the rule's severity where it comes, and is compatible where it goes.
void judge_restriction(SymbolSink& sink, const RuleInfo& rule, bool before, bool after, const char* with,
                       const char* without);

// Of a proto message or field, which has no text.
void judge_deprecation(SymbolSink& sink, bool before, bool after);

// For the findings of several kinds that one edit of a name gives.
std::string group_of_name(const Symbol& symbol);

bool is_context_manager(Facts::Result result);
// True, False or None
bool is_flag(std::string_view value);

// A TypedDict whose name says that users write it, and do not read it.
bool holds_parameters(const Namespace& type);

// Makes the pair's compatible changes risky where others have to follow them.
void weigh_for_implementers(SymbolSink& sink);

// A class has its constructor's.
SpelledSignature signature_of(const Symbol& symbol);

// Makes a changed default compatible where calls that omit it run as before.
void weigh_default(SymbolSink& sink, const Parameter& before, const Parameter& after, Change& change);

// Rates a member that subclasses now have to define.
void weigh_abstract(SymbolSink& sink, Change& change);

// Rates a constructor that is new or newly shown, where it takes the place of an inherited one.
void weigh_first_constructor(const Pair& pair, const Namespace& owner_before, Change& change);

// Makes a removal or a rename risky where it is not certain that the old name is gone.
void weigh_uncertain_loss(SymbolSink& sink, Change& change);

}  // namespace gitapi::python::compare
