#include "formats/typed/source/remarks.h"

#include <algorithm>
#include <array>

#include "formats/typed/source/facts.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

using source::Annotation;
using source::Declared;
using source::Found;

// They need no import, and none is a marker.
constexpr auto kStockAnnotations = std::to_array<std::string_view>(
    {"Deprecated", "Suppress", "OptIn", "PublishedApi", "Throws", "SinceKotlin", "Target", "Retention",
     "MustBeDocumented", "Volatile", "Transient", "Synchronized", "DslMarker", "RequiresOptIn", "Obsolete"});

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

Stability stability_of_marker(std::string_view name) {
  return contains(name, "Internal") || name == "RestrictTo" ? Stability::kInternal : Stability::kExperimental;
}

bool says_so_itself(std::string_view name) {
  return contains(name, "Experimental") || name == "RestrictTo" || name == "SuppressCompatibility";
}

// Another library's marker has only its name to go by.
bool is_named_like_marker(std::string_view name) {
  const bool is_about_api = name.ends_with("Api") || name.ends_with("API");
  return name == "FlowPreview" ||
         (is_about_api && (name.starts_with("Internal") || name.starts_with("Unstable") ||
                           name.starts_with("Delicate") || name.starts_with("Obsolete")));
}

bool requires_opt_in(const Version& annotation_class) {
  const auto is_marker = [](std::string_view name) {
    return last_part(name) == "RequiresOptIn" || last_part(name) == "Experimental";
  };
  if (!annotation_class.type->annotations.empty())
    return std::ranges::any_of(annotation_class.type->annotations, is_marker);
  return std::ranges::any_of(source::declarations_of(annotation_class), [&](const Found& found) {
    return std::ranges::any_of(found.declared->annotations, is_marker, &Annotation::name);
  });
}

// `meanings` gives the keys that the annotation's class may have.
template <typename Meanings>
Stability stability_under(std::string_view annotation, const Api& api, const Meanings& meanings) {
  const std::string_view name = last_part(annotation);
  if (says_so_itself(name)) return stability_of_marker(name);
  if (!api.has_markers() || name.starts_with("Jvm") || std::ranges::count(kStockAnnotations, name) > 0)
    return Stability::kStable;
  const std::vector<std::string> keys = meanings();
  for (const bool is_near : {true, false}) {
    for (const std::string& key : keys) {
      const Api* home = is_near ? &api : api.home_of(key);
      if (home == nullptr || !home->contains(key)) continue;
      return requires_opt_in({home, home->find(key)}) ? stability_of_marker(name) : Stability::kStable;
    }
  }
  return is_named_like_marker(name) ? stability_of_marker(name) : Stability::kStable;
}

Remarks remarks_in_source(const Api& api, Found found) {
  Remarks remarks{.source_file = found.file, .source_line = found.declared->line};
  for (; found.declared != nullptr; found.declared = found.declared->outer) {
    for (const Annotation& annotation : found.declared->annotations) {
      const std::string_view name = last_part(annotation.name);
      if ((name == "Deprecated" || name == "Obsolete") && !remarks.deprecation)
        remarks.deprecation = source::first_text_of(annotation);
      remarks.warns_subclasses |= name == "SubclassOptInRequired";
      const auto meanings = [&] { return source::meanings_of(annotation.name, found); };
      remarks.stability = std::min(remarks.stability, stability_under(annotation.name, api, meanings));
    }
  }
  return remarks;
}

}  // namespace

Remarks listed_remarks(const Version& version) {
  Remarks remarks{version.declaration().stability};
  if (!version.api->lists_annotations) return remarks;
  const auto take = [&](const Declaration& declaration) {
    if (declaration.is(kDeprecated)) remarks.deprecation = "";
    for (const std::string_view name : declaration.annotations) {
      const auto meanings = [&] { return std::vector<std::string>{std::string(name)}; };
      remarks.stability = std::min(remarks.stability, stability_under(name, *version.api, meanings));
    }
  };
  if (version.member != nullptr) take(*version.member);
  for (const Type* type = version.type; type != nullptr;
       type = version.api->find(version.api->outer_of(type->key)))
    take(*type);
  return remarks;
}

Remarks all_remarks(const Version& version, source::Sources::Reach furthest) {
  Remarks remarks = listed_remarks(version);
  std::vector<Found> found = source::declarations_of(version, furthest);
  // What the compiler adds to a type is as stable as the type.
  if (found.empty() && version.member != nullptr)
    found = source::declarations_of({version.api, version.type}, furthest);
  if (found.empty()) return remarks;
  // Any part of a type speaks for it. Of overloads that it cannot tell apart, all must agree.
  const bool are_parts = found[0].declared->is(source::kSplit);
  Remarks told = remarks_in_source(*version.api, found[0]);
  for (const Found& other : std::span(found).subspan(1)) {
    const Remarks more = remarks_in_source(*version.api, other);
    told.stability =
        are_parts ? std::min(told.stability, more.stability) : std::max(told.stability, more.stability);
    if (are_parts ? !told.deprecation : !more.deprecation) told.deprecation = more.deprecation;
  }
  told.is_marked = told.stability != Stability::kStable;
  told.stability = std::min(told.stability, remarks.stability);
  if (!told.deprecation) told.deprecation = remarks.deprecation;
  return told;
}

}  // namespace gitapi::formats::typed
