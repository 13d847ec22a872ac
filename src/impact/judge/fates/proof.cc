#include "impact/judge/fates/proof.h"

#include <algorithm>

#include "gitapi/model/text.h"
#include "gitapi/python/api/stability.h"

namespace gitapi::impact {
namespace {

bool is_same_object(const Symbol& a, const Symbol& b) {
  return &a == &b || (!a.identity().empty() && a.identity() == b.identity());
}

// Not so where it has a namesake, as each module of a family has its `Command`.
bool is_alone_of_name(const Symbol& symbol) {
  return std::ranges::all_of(symbol.surface->namesakes_of(symbol),
                             [&](const Symbol* other) { return is_same_object(symbol, *other); });
}

// A module is its contents. Those that the new one lacks are each judged by themselves.
bool took_contents(const Symbol& gone, const Symbol& came) {
  bool has_any = false;
  for (const Symbol* member : gone.surface->members_of(gone)) {
    const Symbol* kept = came.find(last_part(member->name));
    if (kept == nullptr) continue;
    if (!is_proved_rename(*member, *kept)) return false;
    has_any = true;
  }
  return has_any;
}

// Not so where it is only an attribute of its parent that holds a module.
bool is_importable(const Symbol& module) {
  return module.facts().see.empty() && !module.facts().foreign &&
         (module.identity().empty() || module.identity() == module.name);
}

// Goldens show no body, so there the rest has to do.
bool has_same_body(const Symbol& a, const Symbol& b) {
  const auto lock = lock_library();
  const auto body_of = [](const Symbol& symbol) {
    return symbol.placed != nullptr ? symbol.surface->api().body_of(*symbol.placed->member) : std::nullopt;
  };
  const std::optional<python::BodyEvidence> first = body_of(a);
  const std::optional<python::BodyEvidence> second = body_of(b);
  if (!first || !second) return !first && !second;
  return first->exact_digest == second->exact_digest && first->params == second->params;
}

// As `make(1)` is, which may have become `make(2)`.
bool is_computed(const Symbol& symbol) {
  return symbol.facts().unsettled || (symbol.subject == Subject::kAttribute && symbol.facts().known.traits &&
                                      symbol.facts().value.empty());
}

// Equal texts do not show that two fields have one default factory.
bool is_alike(const Symbol& a, const Symbol& b) {
  const auto has_factory = [](const Parameter& param) { return param.default_value == "<factory>"; };
  if (a.subject != b.subject || a.signature != b.signature) return false;
  if (!a.signature.empty() && std::ranges::any_of(a.signature.params(), has_factory)) return false;
  return a.subject == Subject::kClass ||
         (a.member().type == b.member().type && a.facts().value == b.facts().value &&
          a.facts().async == b.facts().async && has_same_body(a, b));
}

// By their last names, since a base may have moved too.
std::vector<std::string_view> bases_of(const Symbol& type) {
  std::vector<std::string_view> names;
  const python::Held space = type.record().space;
  for (std::size_t i = 1; space && i < space->lineage.size(); ++i)
    names.push_back(last_part(space->lineage[i]));
  return names;
}

}  // namespace

bool is_same_keyword(std::string_view before, std::string_view after) {
  return lower_case(replaced(before, "_", "")) == lower_case(replaced(after, "_", ""));
}

bool may_be_written(const Symbol& symbol) {
  if (symbol.is_unlisted() || python::stability_of_symbol(symbol.name, {}) == Stability::kInternal)
    return false;
  for (const Symbol* part = &symbol; part != nullptr; part = part->owner) {
    // A package may give a submodule's name to something else, as `from .run import run` does.
    if (part != &symbol && part->subject != Subject::kClass && part->placed != nullptr &&
        part->member().kind != python::Member::Kind::kModule)
      return false;
    if (!part->facts().deprecated.empty() || part->facts().doubtful ||
        (part->subject == Subject::kModule && !is_importable(*part)))
      return false;
  }
  return true;
}

bool was_same_object(const Symbol& gone, const Symbol& other) {
  if (is_same_object(gone, other)) return true;
  // TensorFlow's goldens name no function's origin, and its API is one function exported under many names.
  return gone.identity().empty() && is_within(gone.name, kTensorFlow) && gone.subject == Subject::kFunction &&
         !gone.signature.empty() && last_part(gone.name) == last_part(other.name) &&
         has_same_shape(gone, other);
}

bool has_same_shape(const Symbol& gone, const Symbol& came) {
  if (!is_alike(gone, came)) return false;
  if (gone.subject != Subject::kClass) return true;
  if (bases_of(gone) != bases_of(came)) return false;
  const auto is_kept = [&](const python::PlacedMember& placed) {
    const Symbol* member = gone.find(placed.member->name);
    const Symbol* kept = came.find(placed.member->name);
    return member == nullptr || (kept != nullptr && is_alike(*member, *kept));
  };
  const python::Held space = gone.record().space;
  return !space || (std::ranges::all_of(space->members, is_kept) &&
                    std::ranges::all_of(space->unlisted_members, is_kept));
}

bool is_proved_rename(const Symbol& gone, const Symbol& came) {
  if (is_same_object(gone, came)) return true;
  // A field is its number, by which alone it is paired.
  if (gone.subject == Subject::kField || gone.subject == Subject::kEnumValue) return true;
  if (gone.subject == Subject::kModule) return came.subject == Subject::kModule && took_contents(gone, came);
  return last_part(gone.name) == last_part(came.name) && !gone.is_member() && !is_computed(gone) &&
         has_same_shape(gone, came) && is_alone_of_name(gone) && is_alone_of_name(came);
}

}  // namespace gitapi::impact
