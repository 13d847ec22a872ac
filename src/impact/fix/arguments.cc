#include "impact/fix/arguments.h"

#include <algorithm>

namespace gitapi::impact {
namespace {

void name_position(Plan& plan, const Expr& call, std::size_t at, const std::string& name) {
  const Expr& argument = call[at];
  // An argument's own brackets lie outside its span, so its start is found from what comes before it.
  const std::size_t separator = gap_end(plan.text, call[at - 1].span.end, ")");
  if (!plan.text.substr(separator).starts_with(at == 1 ? '(' : ',')) throw Uncertain();
  const std::size_t start = gap_end(plan.text, separator + 1);
  const auto [begin, end] = argument.span;
  // These two need no brackets of their own only while they are positional.
  const bool is_bare_generator =
      argument.is(Expr::Kind::kComprehension) && argument.items.back().span.end == end;
  if (start == begin && (is_bare_generator || argument.is(Expr::Kind::kNamed))) {
    plan.edits.push_back({start, start, name + "=("});
    plan.edits.push_back({end, end, ")"});
  } else {
    plan.edits.push_back({start, start, name + '='});
  }
  plan.keywords[&argument] = name;
}

}  // namespace

void fix_arguments(Plan& plan, const Expr& call, const Fix& fix) {
  const auto is_named = [](const Expr& item) {
    return item.is(Expr::Kind::kKeyword) || item.is(Expr::Kind::kStarred);
  };
  const auto positions_end =
      static_cast<std::size_t>(std::ranges::find_if(call.items, is_named) - call.items.begin());
  if (fix.positions.size() >= positions_end) throw Uncertain();
  for (std::size_t at = 0; at < fix.positions.size(); ++at)
    name_position(plan, call, positions_end - fix.positions.size() + at, fix.positions[at]);
  for (const Expr& argument : call.items) {
    const auto renamed = argument.is(Expr::Kind::kKeyword) ? fix.keywords.find(std::string(argument.text))
                                                           : fix.keywords.end();
    if (renamed == fix.keywords.end()) continue;
    plan.replace(argument.span.begin, argument.text, renamed->second);
    plan.names[&argument] = renamed->second;
  }
}

}  // namespace gitapi::impact
