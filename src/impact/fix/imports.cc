#include "impact/fix/imports.h"

#include <fmt/format.h>

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

using syntax::Alias;

std::string_view first_part(std::string_view dotted) { return dotted.substr(0, dotted.find('.')); }

// Gives the alias as it is to read. `bound` is empty where it needs no `as`.
std::string respell(Plan& plan, const Alias& alias, std::string_view name, std::string_view bound) {
  std::string now = bound.empty() ? std::string(name) : fmt::format("{} as {}", name, bound);
  if (name != alias.name)
    plan.replace(alias.name_span.begin, alias.name, alias.as.empty() ? now : std::string(name));
  return now;
}

void remove_alias(Plan& plan, const Stmt& import, const Alias& alias) {
  const std::string_view text = plan.text;
  std::size_t start = alias.span.begin;
  std::size_t end = alias.span.end;
  if (const std::size_t comma = gap_end(text, end); comma < import.span.end && text[comma] == ',')
    end = comma + 1;
  if (text.substr(start, end - start).find('#') != text.npos) throw Uncertain();
  const std::size_t first = line_start(text, start);
  const std::size_t last = line_end(text, end);
  if (trimmed(text.substr(first, start - first)).empty() && trimmed(text.substr(end, last - end)).empty()) {
    start = first;
    end = std::min(text.size(), last + (text.substr(last).starts_with("\r\n") ? 2 : 1));
  } else {
    end = std::min(text.find_first_not_of(" \t", end), text.size());
  }
  plan.edits.push_back({start, end, ""});
}

void remove_aliases(Plan& plan, const Stmt& import, std::vector<const Alias*> leaving) {
  const Alias* last_kept = &import.aliases.back();
  while (std::ranges::count(leaving, last_kept) > 0) --last_kept;
  const syntax::Span tail{last_kept->span.end, import.aliases.back().span.end};
  if (tail.begin < tail.end && tail.in(plan.text).find('#') == std::string_view::npos) {
    plan.edits.push_back({tail.begin, tail.end, ""});
    std::erase_if(leaving, [&](const Alias* alias) { return alias > last_kept; });
  }
  for (const Alias* alias : leaving) remove_alias(plan, import, *alias);
}

void fix_plain_import(Plan& plan, const Stmt& import, const NewHomes& homes) {
  std::vector<std::string> aliases;
  for (const Alias& alias : import.aliases) {
    const std::string_view name = homes.contains(&alias) ? homes.at(&alias) : alias.name;
    std::string_view bound = alias.as;
    if (bound.empty() && first_part(name) != first_part(alias.name)) {
      if (first_part(alias.name) != alias.name) throw Uncertain();
      bound = alias.name;
    }
    aliases.push_back(respell(plan, alias, name, bound));
  }
  plan.imports[&import] = fmt::format("{}import {}", import.is_lazy ? "lazy " : "", join(aliases, ", "));
}

void fix_import_from(Plan& plan, const Stmt& import, const NewHomes& homes) {
  const auto home_of = [&](const Alias& alias) -> std::pair<std::string_view, std::string_view> {
    if (!homes.contains(&alias)) return {import.text, alias.name};
    const std::string& home = homes.at(&alias);
    if (alias.name == "*") return {home, alias.name};
    if (parent_of(home).empty()) throw Uncertain();
    return {parent_of(home), last_part(home)};
  };
  const auto stays = [&](const Alias& alias) { return home_of(alias).first == import.text; };
  const std::string_view kept =
      std::ranges::any_of(import.aliases, stays) ? import.text : home_of(import.aliases[0]).first;
  if (kept != import.text) plan.replace(import.text_span.begin, import.text, std::string(kept));
  std::map<std::string_view, std::vector<std::string>> by_module;
  std::vector<const Alias*> leaving;
  for (const Alias& alias : import.aliases) {
    const auto [module, name] = home_of(alias);
    const std::string_view bound = alias.as.empty() && name != alias.name ? alias.name : alias.as;
    if (module != kept) leaving.push_back(&alias);
    Plan unused{plan.text};
    by_module[module].push_back(respell(module == kept ? plan : unused, alias, name, bound));
  }
  remove_aliases(plan, import, std::move(leaving));
  for (const auto& [module, aliases] : by_module) {
    const std::string statement =
        fmt::format("{}from {} import {}", import.is_lazy ? "lazy " : "", module, join(aliases, ", "));
    if (module == kept) {
      plan.imports[&import] = statement;
    } else {
      plan.add_after(import, statement);
    }
  }
}

}  // namespace

void fix_import(Plan& plan, const Stmt& import, const NewHomes& homes) {
  if (import.level > 0) throw Uncertain();
  import.is(Stmt::Kind::kImport) ? fix_plain_import(plan, import, homes)
                                 : fix_import_from(plan, import, homes);
}

std::string imported_as(std::string_view name, std::string_view bound) {
  return name == bound ? std::string(name) : fmt::format("{} as {}", name, bound);
}

}  // namespace gitapi::impact
