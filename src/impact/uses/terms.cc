#include "impact/uses/terms.h"

#include <algorithm>
#include <bit>
#include <functional>

namespace gitapi::impact {
namespace {

// A loop such as `node = node.next` would otherwise grow a value without end.
constexpr int kMostTermHeight = 48;
constexpr std::size_t kBytesForSlot = 16;

}  // namespace

Terms::Terms(std::string_view text)
    : text_(text), terms_(kForeign + 1), slots_(std::bit_ceil(text.size() / kBytesForSlot + 16)) {}

Arguments Terms::arguments(Value last) const {
  std::vector<const Term*> list;
  for (; last != kNothing; last = terms_[last].base) list.push_back(&terms_[last]);
  std::ranges::reverse(list);
  Arguments arguments;
  for (const Term* argument : list) {
    if (argument->name == "*" || argument->name == "**") {
      (argument->name == "*" ? arguments.more_positions : arguments.more_keywords) = true;
    } else if (!argument->name.empty()) {
      arguments.keywords.emplace_back(argument->name);
      arguments.values.push_back(argument->other);
    } else if (!arguments.more_positions) {
      ++arguments.positional;
      arguments.values.push_back(argument->other);
    }
  }
  return arguments;
}

std::string Terms::dotted(Value value) const {
  const Term& term = terms_[value];
  if (term.is(Term::Kind::kOptional)) return dotted(term.base);
  if (term.is(Term::Kind::kModule)) return std::string(term.name);
  std::string name = term.is(Term::Kind::kAttribute) ? dotted(term.base) : "";
  if (!name.empty()) (name += '.') += term.name;
  return name;
}

Value& Terms::slot_of(const Term& term) {
  constexpr std::size_t kMixer = 0x9e3779b97f4a7c15;
  std::size_t hash = (std::size_t{term.base} << 32 | term.other) * 31 + static_cast<std::size_t>(term.kind);
  hash = hash * kMixer >> 29 ^ (term.name.empty() ? 0 : std::hash<std::string_view>()(term.name));
  for (;; ++hash) {
    Value& slot = slots_[hash & (slots_.size() - 1)];
    const Term& known = terms_[slot];
    if (slot == kNothing || (known.base == term.base && known.other == term.other &&
                             known.kind == term.kind && known.name == term.name))
      return slot;
  }
}

Value Terms::make(Term term) {
  using enum Term::Kind;
  Value& slot = slot_of(term);
  if (slot != kNothing) return slot;
  const bool has_other = term.is(kEither) || term.is(kStarred);
  const int below = std::max<int>(terms_[term.base].height, has_other ? terms_[term.other].height : 0);
  if (below >= kMostTermHeight) return kUnknown;
  // These two form lists, which are only as long as the code is.
  term.height = static_cast<std::uint16_t>(below + (term.is(kArgument) || term.is(kStarred) ? 0 : 1));
  term.from_library |= terms_[term.base].from_library || (has_other && terms_[term.other].from_library);
  term.name = keep(term.name);
  const auto made = slot = static_cast<Value>(terms_.size());
  terms_.push_back(term);
  if (2 * terms_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), kNothing);
    for (Value value = kForeign + 1; value < terms_.size(); ++value) slot_of(terms_[value]) = value;
  }
  return made;
}

bool Terms::offers(Value choice, Value value) const {
  for (; terms_[choice].is(Term::Kind::kEither); choice = terms_[choice].base) {
    if (terms_[choice].other == value) return true;
  }
  return choice == value;
}

Value Terms::join(Value a, Value b) {
  constexpr int kMostChoiceHeight = kMostTermHeight - 12;
  if (a == b || b == kNothing) return a;
  if (a == kNothing) return b;
  if (const Term term = terms_[b]; term.is(Term::Kind::kEither)) return join(join(a, term.base), term.other);
  if (offers(a, b)) return a;
  if (std::max(terms_[a].height, terms_[b].height) >= kMostChoiceHeight) b = kUnknown;
  return offers(a, b) ? a : make({.kind = Term::Kind::kEither, .base = a, .other = b});
}

std::string_view Terms::keep(std::string_view name) {
  const std::less_equal<const char*> is_before;
  if (name.empty() || (is_before(text_.data(), name.data()) &&
                       is_before(name.data() + name.size(), text_.data() + text_.size())))
    return name;
  return copies_.emplace_back(name);
}

void Terms::finish() {
  slots_ = std::vector<Value>();
  terms_.shrink_to_fit();
}

}  // namespace gitapi::impact
