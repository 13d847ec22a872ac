#include "formats/python/golden.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/python/language/operators.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::python {
namespace {

const PlacedMember* find_among(const std::vector<PlacedMember>& members, std::string_view name) {
  const auto name_of = [](const PlacedMember& placed) { return std::string_view(placed.member->name); };
  const auto found = std::ranges::lower_bound(members, name, {}, name_of);
  return found != members.end() && found->member->name == name ? &*found : nullptr;
}

}  // namespace

const FileType kGoldenType{.name = "golden", .file_name_for = golden_file_name, .stands_for_source = true};

std::string golden_file_name(std::string_view symbol) {
  std::string name;
  for (const char c : symbol) {
    // Other letters have cases too, and more than one encoding.
    if (const auto byte = static_cast<unsigned char>(c); byte >= 0x80) {
      name += fmt::format("%{:02x}", byte);
      continue;
    }
    const bool capital = c >= 'A' && c <= 'Z';
    if (capital) name += '-';
    name += capital ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return name + ".pbtxt";
}

Binding binding_of(const Member& method) {
  if (method.name == "__new__") return Binding::kClass;  // static in name only
  if (method.facts().binding != Binding::kUnknown) return method.facts().binding;
  if (!method.signature || method.signature->params.empty()) return Binding::kUnknown;
  const std::string& first = method.signature->params[0].name;
  if (first == "cls") return Binding::kClass;
  return first == "self" || is_special_name(method.name) ? Binding::kInstance : Binding::kUnknown;
}

bool has_receiver(const Member& method) {
  if (!method.signature || method.signature->params.empty()) return false;
  if (method.signature->params[0].passing == Parameter::Passing::kByKeyword) return false;
  const Binding binding = binding_of(method);
  return binding == Binding::kInstance || binding == Binding::kClass;
}

bool has_hidden_signature(const Member& callable, bool in_class) {
  if (!callable.signature) return true;
  const Signature& signature = *callable.signature;
  return !signature.varargs.empty() && !signature.kwargs.empty() &&
         signature.params.size() == (in_class && has_receiver(callable) ? 1 : 0);
}

const Facts& Member::facts() const {
  static const Facts kNone;
  return known != nullptr ? *known : kNone;
}

void Member::set_facts(Facts facts) {
  known = facts == Facts() ? nullptr : std::make_shared<const Facts>(std::move(facts));
}

bool Member::operator==(const Member& other) const {
  return this == &other ||
         (name == other.name && kind == other.kind && type == other.type && signature == other.signature &&
          number == other.number && nested == other.nested && facts() == other.facts());
}

bool is_raw_op(std::string_view symbol) { return last_part(parent_of(symbol)) == "raw_ops"; }

const PlacedMember* Golden::find(std::string_view name) const { return find_among(members, name); }

const PlacedMember* Golden::find_reachable(std::string_view name) const {
  const PlacedMember* listed = find(name);
  return listed != nullptr ? listed : find_among(unlisted_members, name);
}

const PlacedMember* Golden::constructor() const {
  const PlacedMember* init = find("__init__");
  const PlacedMember* maker = find("__new__");
  if (maker == nullptr || has_hidden_signature(*maker->member, true)) return init;
  return init == nullptr || has_hidden_signature(*init->member, true) ? maker : init;
}

void sort_members(Golden& golden) {
  const auto by_name = [](const PlacedMember& a, const PlacedMember& b) {
    return a.member->name < b.member->name;
  };
  // A generated file is two sorted runs: values, then callables.
  auto& members = golden.members;
  const auto second_run = std::ranges::is_sorted_until(members, by_name);
  if (std::is_sorted(second_run, members.end(), by_name)) {
    std::ranges::inplace_merge(members, second_run, by_name);
  } else {
    std::ranges::stable_sort(members, by_name);
  }
}

}  // namespace gitapi::formats::python
