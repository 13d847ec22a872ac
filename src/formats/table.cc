#include "gitapi/formats/table.h"

#include <algorithm>

#include "formats/dotnet/format.h"
#include "formats/golden/format.h"
#include "formats/jvm/format.h"
#include "formats/klib/format.h"
#include "formats/metalava/format.h"
#include "formats/ops/format.h"
#include "formats/shared/surface_kinds.h"
#include "formats/source/filing.h"
#include "formats/source/format.h"
#include "gitapi/formats/source/packages.h"
#include "gitapi/kinds/symbol_kinds.h"
#include "gitapi/model/text.h"
#include "gitapi/policy/policy.h"

namespace gitapi::formats {
namespace {

template <typename Item>
void add_once(std::vector<Item>& items, Item item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

}  // namespace

Formats make_formats(bool plain) {
  Formats formats;
  for (const auto make : {
           ops::make_format,       //
           golden::make_format,    //
           jvm::make_format,       //
           metalava::make_format,  // these two tell what a JVM dump also shows as its finding
           klib::make_format,      //
           dotnet::make_format,    //
       }) {
    formats.push_back(make(plain));
  }
  return formats;
}

Source make_source(const PythonScope& scope, bool plain, bool keeps_models) {
  return {source::make_filing(scope), source::make_format(plain, keeps_models)};
}

const RuleInfo& untracked_rule() { return kSurfaceUntracked; }

const std::vector<const RuleInfo*>& catalogue() {
  static const std::vector<const RuleInfo*> kinds = [] {
    std::vector<const RuleInfo*> all;
    for (const auto& format : make_formats(true)) {
      for (const RuleInfo* rule : format->kinds()) add_once(all, rule);
    }
    for (const RuleInfo* rule : source::make_format(true)->kinds()) add_once(all, rule);
    add_once(all, &kSurfaceUntracked);
    std::ranges::stable_sort(all, {}, &RuleInfo::is_about_definition);
    add_once(all, &kUnclassified);
    return all;
  }();
  return kinds;
}

const RuleInfo* find_rule(std::string_view kind) {
  const auto found = std::ranges::find(catalogue(), kind, &RuleInfo::kind);
  return found == catalogue().end() ? nullptr : *found;
}

const std::vector<const Filing*>& filings() {
  static const std::vector<const Filing*> distinct = [] {
    std::vector<const Filing*> all;
    for (const auto& format : make_formats(true)) add_once(all, &format->filing());
    return all;
  }();
  return distinct;
}

const Filing* filing_of(std::string_view path) {
  const auto found =
      std::ranges::find_if(filings(), [&](const Filing* filing) { return filing->may_hold(path); });
  return found != filings().end() ? *found : nullptr;
}

bool may_be_api_file(std::string_view path) {
  if (path == policy::kFileName) return true;  // it may turn a package off
  const std::string_view name = last_part(path, '/');
  if (source::role_of_file(name) != SourceFiling::Role::kNone || source::is_project_file(name)) return true;
  const auto ends_it = [&](std::string_view ending) { return path.ends_with(ending); };
  return std::ranges::any_of(filings(), [&](const Filing* filing) {
    return filing->may_hold(path) || std::ranges::any_of(filing->habits.beside, ends_it);
  });
}

bool counts_by_name(std::string_view path) {
  return source::role_of_file(last_part(path, '/')) == SourceFiling::Role::kMarker;
}

bool is_source_outside(std::string_view path, const std::vector<std::string>& packages) {
  const std::string_view name = last_part(path, '/');
  return source::role_of_file(name) != SourceFiling::Role::kNone && !source::is_project_file(name) &&
         std::ranges::none_of(split(path, '/'), [&](std::string_view part) {
           return std::ranges::count(packages, part.substr(0, part.find('.'))) > 0;
         });
}

std::string shared_file_name(std::string_view before, std::string_view after) {
  for (const std::string_view name : {last_part(after, '/'), last_part(before, '/')}) {
    if (filing_of(name) != nullptr || source::role_of_file(name) == SourceFiling::Role::kSource)
      return std::string(name);
  }
  return std::string(last_part(after, '/')).append(filings().front()->habits.endings.front());
}

}  // namespace gitapi::formats
