#include "python/names/resolve/lineage.h"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "gitapi/model/limits.h"
#include "gitapi/python/names/linearize.h"
#include "python/names/resolve/resolver.h"

namespace gitapi::python::names {
namespace {

// What the class statement itself says. Its `order` has the direct bases.
using Header = Lineage;

const Expr* metaclass_expression(const syntax::Definition& definition) {
  for (const List<Expr> calls : {definition.bases, definition.decorators}) {
    for (const Expr& call : calls) {
      if (is_one_of(called_name(call), {"with_metaclass", "add_metaclass"}))
        return argument_at(arguments_of(call), 0);
    }
  }
  return keyword_argument(definition.bases, "metaclass");
}

void add_foreign_base(std::string name, Header& header) {
  if (name == "typing.Generic") return;
  header.is_protocol = header.is_protocol || name == "typing.Protocol";
  header.is_named_tuple = header.is_named_tuple || name == "typing.NamedTuple";
  header.is_typed_dict = header.is_typed_dict || name == "typing.TypedDict";
  const StandardClass* standard = standard_class(name == "typing.NamedTuple"  ? "tuple"
                                                 : name == "typing.TypedDict" ? "dict"
                                                                              : name);
  header.checks_abstract =
      header.checks_abstract || header.is_protocol || (standard != nullptr && standard->is_abstract_base);
  header.has_unknown = header.has_unknown || (standard == nullptr && name != "typing.Protocol");
  header.order.push_back({.standard = standard, .foreign = standard != nullptr ? "" : std::move(name)});
}

Header read_header(Slot& slot) {
  Resolver resolver;
  Header header;
  const Value type = class_defined_by(resolver, slot);
  for (Value& base : resolver.bases_of(type)) {
    if (base.is(ValueKind::kForeign)) {
      add_foreign_base(std::move(base.name), header);
    } else if (base.is(ValueKind::kClass)) {
      header.order.push_back({.own = base.slot});
    } else {
      header.has_unknown = true;
    }
  }
  if (!type || type.assigned() != nullptr) return header;
  const Expr* written = metaclass_expression(type.binding->definition());
  const Value metaclass = written != nullptr ? resolver.evaluate(type.site(), *written)
                                             : resolver.resolve({&slot}, "__metaclass__").value;
  if (metaclass.is(ValueKind::kClass)) header.metaclass = metaclass.slot;
  header.checks_abstract =
      header.checks_abstract || (metaclass && resolver.any_ancestor(metaclass, [](const Value& each) {
        return each.is_foreign("abc.ABCMeta");
      }));
  return header;
}

// Past the limit for a class that derives from itself.
int height_of(Slot& type, int depth, std::unordered_map<const Slot*, int>& known) {
  constexpr int kTooHigh = kMaxNesting + 1;
  if (depth == kTooHigh) return kTooHigh;
  if (const auto [entry, is_new] = known.try_emplace(&type, kTooHigh); !is_new) return entry->second;
  int height = 0;
  for (const Ancestor& base : type.ask<read_header>().order) {
    if (base.own != nullptr) height = std::max(height, 1 + height_of(*base.own, depth + 1, known));
  }
  return known[&type] = height;
}

bool is_well_founded(Slot& type) {
  std::unordered_map<const Slot*, int> known;
  return height_of(type, 0, known) <= kMaxNesting;
}

Lineage read_lineage(Slot& type) {
  // Real classes have up to about a dozen bases, and merging takes the cube of their number.
  const Header& header = type.ask<read_header>();
  if (header.order.size() > kMaxNesting || !type.ask<is_well_founded>())
    return {.order = {{.own = &type}}, .has_unknown = true};
  Lineage lineage = header;
  lineage.order = {{.own = &type}};
  std::vector<std::vector<Ancestor>> foreign;
  foreign.reserve(header.order.size());
  std::vector<std::span<const Ancestor>> lists;
  for (const Ancestor& base : header.order) {
    if (base.own == nullptr) {
      std::vector<Ancestor>& list = foreign.emplace_back(1, base);
      for (const StandardClass* each :
           base.standard != nullptr ? base.standard->ancestors : StandardClass().ancestors)
        list.push_back({.standard = each});
      lists.emplace_back(list);
      continue;
    }
    const Lineage& inherited = lineage_of(*base.own);
    lists.emplace_back(
        std::span(inherited.order).first(std::min<std::size_t>(inherited.order.size(), 4 * kMaxNesting)));
    if (lineage.metaclass == nullptr) lineage.metaclass = inherited.metaclass;
    lineage.has_unknown = lineage.has_unknown || inherited.has_unknown;
    lineage.checks_abstract = lineage.checks_abstract || inherited.checks_abstract;
    lineage.is_typed_dict = lineage.is_typed_dict || inherited.is_typed_dict;
  }
  if (lists.size() == 1) {
    lineage.order.insert(lineage.order.end(), lists[0].begin(), lists[0].end());
  } else {
    lists.emplace_back(header.order);
    merge_orders(std::move(lists), lineage.order);
  }
  return lineage;
}

}  // namespace

std::string Ancestor::name() const {
  return own != nullptr ? own->path() : standard != nullptr ? std::string(standard->name) : foreign;
}

bool Lineage::has(std::string_view name) const {
  return std::ranges::any_of(order, [&](const Ancestor& each) {
    return each.standard != nullptr ? each.standard->name == name : each.foreign == name;
  });
}

Slot* Lineage::find(std::string_view member) const {
  for (const Ancestor& each : order) {
    if (each.own != nullptr && !(*each.own)[member].bindings().empty()) return each.own;
  }
  return nullptr;
}

const Lineage& lineage_of(Slot& type) { return type.ask<read_lineage>(); }

}  // namespace gitapi::python::names
