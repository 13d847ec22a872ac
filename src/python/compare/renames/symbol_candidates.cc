#include "python/compare/renames/symbol_candidates.h"

#include <algorithm>

#include "gitapi/match/words.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/stability.h"
#include "python/compare/renames/namesakes.h"

namespace gitapi::python::compare {
namespace {

constexpr std::size_t kLeastTellingParameters = 3;
constexpr std::size_t kLeastTellingMembers = 3;
constexpr std::size_t kLeastTellingWords = 4;
constexpr int kDistinctiveSignature = 45;

bool is_telling(const Parameter& param) {
  return param.name.size() > 1 && param.name != "name" && param.name != "self" && param.name != "cls";
}

void describe_callable(const Member& member, const SignatureCensus& census, match::Candidate& candidate) {
  candidate.shape_evidence = "same signature";
  candidate.shape_known = member.signature.has_value();
  if (!member.signature) return;
  for (const Parameter& param : member.signature->params)
    candidate.shape.push_back(join(match::words_of(param.name), " "));
  // The count keeps f(filename) and f(path) from looking like strangers.
  candidate.shape.push_back("#" + std::to_string(member.signature->params.size()));
  candidate.shape_has_count = true;
  if (!census.is_unshared(member)) return;
  const std::size_t telling = count_telling(*member.signature);
  if (telling > 0) {
    for (const Parameter& param : member.signature->params)
      candidate.particulars += param.name + "=" + param.default_value.value_or("") + ",";
  }
  if (telling >= kLeastTellingParameters) {
    candidate.traits.push_back({"no other function has its parameters",
                                std::to_string(hash_of_names(*member.signature)), kDistinctiveSignature});
  }
}

void describe_class(const Symbol& symbol, match::Candidate& candidate) {
  const Namespace* space = symbol.body();
  candidate.shape_evidence = "same members";
  candidate.shape_known = space != nullptr;
  if (space == nullptr) return;
  if (!space->lineage.empty() && !space->known.identity)
    candidate.traits.push_back({"same implementation class", space->lineage[0], match::kProof});
  for (const PlacedMember& placed : space->members) candidate.shape.push_back(placed.member->name);
  if (space->members.size() >= kLeastTellingMembers && !space->lineage.empty()) {
    candidate.particulars = parent_of(space->lineage[0]);
    for (const std::string& base : std::span(space->lineage).subspan(1)) candidate.particulars += "," + base;
  }
  // Siblings inherit the same members; their constructors tell them apart.
  const PlacedMember* init = space->find("__init__");
  if (init == nullptr || !init->member->signature) return;
  for (const Parameter& param : init->member->signature->params) candidate.shape.push_back("(" + param.name);
}

}  // namespace

bool is_private_name(const std::string& symbol) {
  return stability_of_symbol(symbol, {}) == Stability::kInternal;
}

std::size_t hash_of_names(const Signature& signature) {
  std::size_t hash = 0;
  for (const Parameter& param : signature.params) hash = hash * 31 + std::hash<std::string>()(param.name);
  return hash;
}

std::size_t count_telling(const Signature& signature) {
  return static_cast<std::size_t>(std::ranges::count_if(signature.params, is_telling));
}

void SignatureCensus::count(const Namespace& space) {
  for (const PlacedMember& placed : space.members) {
    const Member& member = *placed.member;
    if (!member.signature) continue;
    std::string_view& owner =
        owners_.try_emplace(hash_of_names(*member.signature), member.name).first->second;
    if (owner != member.name) owner = {};
  }
}

bool SignatureCensus::is_unshared(const Member& member) const {
  const auto owner = owners_.find(hash_of_names(*member.signature));
  return owner != owners_.end() && owner->second == member.name;
}

void add_body(const Symbol& symbol, PythonApi& api, match::Candidate& candidate) {
  // What lives on under another name, or did before, was not renamed to its twin.
  if (candidate.taken) return;
  const std::optional<BodyEvidence> body = body_of(symbol, api);
  if (!body || body->digest == 0 || !body->unique || !symbol.member->signature) return;
  // The digest numbers the parameters as they are used. They must also keep their names, or else their
  // places.
  const std::vector<Parameter>& params = symbol.member->signature->params;
  std::string by_name = std::to_string(body->digest);
  std::string by_place = by_name;
  for (const std::string& name : body->params) {
    by_name += "," + name;
    by_place += ";" + std::to_string(std::ranges::find(params, name, &Parameter::name) - params.begin());
  }
  candidate.traits.push_back({kSameBody, std::move(by_name), match::kProof});
  candidate.traits.push_back({kSameBody, std::move(by_place), match::kProof});
}

match::Candidate candidate_for(const Symbol& symbol, const SignatureCensus& census) {
  match::Candidate candidate{
      .name = symbol.name, .kind = static_cast<int>(symbol.kind()), .generated = is_raw_op(symbol.name)};
  candidate.is_private = is_private_name(symbol.name);
  if (symbol.known().identity && !identity_of(symbol).empty())
    candidate.traits.push_back({"same object", std::string(identity_of(symbol)), match::kProof});
  switch (symbol.kind()) {
    case Member::Kind::kCallable:
      describe_callable(*symbol.member, census, candidate);
      break;
    case Member::Kind::kAttribute:
      candidate.shape_evidence = "same type";
      candidate.shape = {std::string(last_part(type_text(*symbol.member)))};
      // A type says little, so the rest of the name has to.
      if (match::words_of(last_part(symbol.name)).size() >= kLeastTellingWords)
        candidate.particulars = type_text(*symbol.member);
      break;
    case Member::Kind::kClass:
    case Member::Kind::kModule:
      describe_class(symbol, candidate);
      break;
    default:
      break;
  }
  std::ranges::sort(candidate.shape);
  return candidate;
}

}  // namespace gitapi::python::compare
