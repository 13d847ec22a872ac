#include "python/names/classes/enums.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <map>

#include "gitapi/python/syntax/spelling.h"
#include "python/names/classes/model.h"
#include "python/names/resolve/lineage.h"
#include "python/names/values/literals.h"

namespace gitapi::python::names {
namespace {

// What auto() gives.
class Numbering {
 public:
  explicit Numbering(const Lineage& lineage)
      : is_text_(lineage.has("enum.StrEnum")),
        is_flag_(lineage.has("enum.Flag")),
        is_custom_(lineage.find("_generate_next_value_") != nullptr) {}

  std::string next(const std::string& name) const {
    if (is_custom_) return {};
    if (is_text_) return syntax::string_literal(lower_case(name));
    return std::to_string(is_flag_ && highest_ > 0 ? 2 * std::bit_floor(highest_) : highest_ + 1);
  }

  void note(std::string_view value) {
    unsigned long long number = 0;
    std::from_chars(value.data(), value.data() + value.size(), number);
    highest_ = std::max(highest_, number);
  }

 private:
  bool is_text_;
  bool is_flag_;
  bool is_custom_;
  unsigned long long highest_ = 0;
};

}  // namespace

std::vector<std::pair<std::string, std::string>> enum_values(Resolver& resolver, const Value& type) {
  std::vector<std::pair<std::string, std::string>> values;
  std::map<std::string, std::string, std::less<>> by_name;
  Numbering numbering(lineage_of(*type.slot));
  const auto add = [&](const std::string& name, const Site& site, const Expr* expr, bool is_numbered) {
    const auto alias =
        expr != nullptr && expr->is(ExprKind::kName) ? by_name.find(expr->text) : by_name.end();
    std::string value = is_numbered                                     ? numbering.next(name)
                        : alias != by_name.end()                        ? alias->second
                        : expr != nullptr && !is_constant(*expr, "...") ? spell_default(resolver, site, *expr)
                                                                        : "";
    numbering.note(value);
    by_name[name] = value;
    values.emplace_back(name, std::move(value));
  };
  if (const Expr* call = type.assigned()) {
    for (const auto& [name, value] : entries_of(resolver, type, *call))
      add(name, type.site(), value, value == nullptr);
    return values;
  }
  std::vector<const NameBinding*> members;
  for (const NameBinding& binding : type.slot->scope().bindings) {
    if (is_enum_member({ValueKind::kData, &(*type.slot)[binding.name], &binding}))
      members.push_back(&binding);
  }
  std::ranges::sort(members, {}, &NameBinding::order);
  for (const NameBinding* member : members) {
    add(std::string(member->name), {type.slot, member->order}, member->value,
        member->value != nullptr && called_name(*member->value) == "auto");
  }
  return values;
}

}  // namespace gitapi::python::names
