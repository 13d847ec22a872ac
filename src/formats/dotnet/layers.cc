#include "formats/dotnet/layers.h"

#include <algorithm>
#include <cctype>
#include <optional>
#include <set>
#include <utility>

#include "formats/dotnet/grammar.h"
#include "formats/dotnet/language.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::dotnet {
namespace {

using namespace typed;

constexpr std::string_view kDigits = "0123456789";

bool is_holder(std::string_view folder) {
  const std::string name = lower_case(folder.substr(folder.starts_with('.') ? 1 : 0));
  return name == "publicapi" || name == "publicapis";
}

// net48, netstandard2.0, net8.0-android.
bool is_framework(std::string_view folder) {
  const std::string name = lower_case(folder);
  const std::string_view family = std::string_view(name).substr(0, name.find_first_of("0123456789-."));
  const bool is_known = family == "net" || family == "netstandard" || family == "netcoreapp" ||
                        family == "netcore" || family == "netframework" || family == "netfx" ||
                        family == "monoandroid" || family == "uap" || family == "tizen" ||
                        family.starts_with("xamarin");
  return is_known && family.size() < name.size() &&
         std::isdigit(static_cast<unsigned char>(name[family.size()])) != 0;
}

// Some repositories keep all projects' files in one holder, as in PublicAPI/Lib.Core/.
bool is_named_like_project(std::string_view folder) {
  const std::size_t dot = folder.find('.');
  return dot != std::string_view::npos && dot + 1 < folder.size() &&
         !lower_case(folder).starts_with("xamarin") &&
         std::isupper(static_cast<unsigned char>(folder[0])) != 0 &&
         std::isupper(static_cast<unsigned char>(folder[dot + 1])) != 0;
}

// The analyzer takes any suffix, which builds use for a target. All of a plain PublicAPI.txt has shipped.
std::optional<ApiPath> take_name_apart(std::string_view name) {
  const std::size_t start = std::min(name.find("PublicAPI."), name.find("PublicApi."));
  if (start == std::string_view::npos || !name.ends_with(".txt")) return std::nullopt;
  const std::string_view rest = parent_of(name.substr(start + 10));
  if (rest.empty()) return start == 0 ? std::optional(ApiPath()) : std::nullopt;
  const std::string_view stage = rest.substr(0, rest.find('.'));
  if (stage != "Shipped" && stage != "Unshipped") return std::nullopt;
  return ApiPath{"", rest.substr(std::min(stage.size() + 1, rest.size())),
                 stage == "Shipped" ? Status::kShipped : Status::kUnshipped};
}

bool is_maturity(std::string_view folder) {
  const std::string name = lower_case(folder);
  return name == "stable" || name == "experimental";
}

std::string family_of(std::string_view framework) {
  if (!lower_case(framework).starts_with("net"))
    return lower_case(framework.substr(0, framework.find_first_of(kDigits)));
  const std::string_view base = framework.substr(0, framework.find('-'));
  const std::string_view platform = framework.substr(base.size());
  const bool is_classic = (base.starts_with("net") && base.find_first_of(kDigits) == 3 &&
                           base.find('.') == std::string_view::npos) ||
                          base.starts_with("net4");
  const std::string family = base.starts_with("netstandard") ? "standard" : is_classic ? "framework" : "core";
  return family + std::string(platform.substr(0, platform.find_first_of(kDigits)));
}

// A cancelled line stays if it was shipped, to tell that the line which replaces it was too.
void cancel_lines(Api::Blocks& blocks, std::string_view key,
                  const std::map<std::string_view, Place>& cancellations) {
  std::vector<Listed>& lines = blocks.at(key);
  const auto is_cancelled = [&](const Listed& line) { return cancellations.contains(line.text); };
  std::erase_if(lines,
                [&](const Listed& line) { return line.status != Status::kShipped && is_cancelled(line); });
  for (Listed& line : lines) {
    if (is_cancelled(line)) line.status = Status::kCancelled;
  }
  if (std::ranges::all_of(lines, is_cancelled)) blocks.erase(key);
}

std::unique_ptr<Api> assemble_target(const TypedFormat::Files& files, std::string_view target) {
  Api::Blocks blocks;
  std::map<std::string_view, Place> cancellations;
  std::set<std::string_view> with_cancellations;
  Place place;
  const auto counts = [&](const Loaded<Listing>& file) {
    const std::string_view own = place_of(file.name).target;
    return own.empty() || own == target;
  };
  const bool annotated =
      std::ranges::any_of(files, [&](const auto& file) { return file.content->annotated && counts(file); });
  for (const Loaded<Listing>& file : files) {
    if (!counts(file)) continue;
    const ApiPath path = place_of(file.name);
    if (path.target == target && place.file.empty()) place = {file.name};
    auto next = blocks.begin();
    for (const Listing::Block& block : file.content->blocks) {
      // Sorted files name their types in order, once for each modifier.
      const auto entry = blocks.try_emplace(next, block.key);
      next = std::next(entry);
      std::vector<Listed>& lines = entry->second;
      if (lines.empty()) lines.reserve(block.lines.size());
      for (const Line& line : block.lines) {
        if (line.text.starts_with('*')) {
          cancellations.emplace(without_removed_mark(line.text), Place{file.name, line.number});
          with_cancellations.insert(block.key);
        } else {
          lines.push_back({line.text, {file.name, line.number}, path.status, annotated});
        }
      }
    }
  }
  for (const std::string_view key : with_cancellations) cancel_lines(blocks, key, cancellations);
  auto api = std::make_unique<Api>(csharp(), std::string(target), std::move(blocks));
  api->cancellations = std::move(cancellations);
  api->place = place;
  return api;
}

}  // namespace

bool is_api_file_name(std::string_view file_name) {
  if (file_name.find("PublicA") == std::string_view::npos) return false;
  return take_name_apart(file_name).has_value();
}

ApiPath place_of(std::string_view path) {
  const std::string_view folder = parent_of(path, '/');
  ApiPath place = take_name_apart(last_part(path, '/')).value_or(ApiPath());
  place.project = folder;
  ApiPath held = place;
  // Under a holder, a target's folder and a Stable or Experimental one may come in either order.
  bool has_target = false;
  for (int depth = 0; depth < 3 && !held.project.empty(); ++depth) {
    const std::string_view name = last_part(held.project, '/');
    held.project = parent_of(held.project, '/');
    if (is_holder(name)) return held;
    if (is_maturity(name)) {
      if (lower_case(name) == "experimental") held.status = Status::kExperimental;
    } else if (!std::exchange(has_target, true) && !is_named_like_project(name)) {
      held.target = name;
    } else {
      break;
    }
  }
  if (is_framework(last_part(folder, '/')))
    return {parent_of(folder, '/'), last_part(folder, '/'), place.status};
  return place;
}

Module assemble_project(const TypedFormat::Files& files, const std::string& name) {
  std::set<std::string_view> targets;
  for (const Loaded<Listing>& file : files) targets.insert(place_of(file.name).target);
  Module module;
  for (const std::string_view target : targets) {
    Api& api = *module.emplace_back(assemble_target(files, target));
    api.module = name;
    api.surface = target.empty() ? name : name + "/" + std::string(target);
  }
  return module;
}

bool same_family(std::string_view a, std::string_view b) { return family_of(a) == family_of(b); }

}  // namespace gitapi::formats::dotnet
