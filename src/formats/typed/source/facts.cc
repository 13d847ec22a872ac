#include "formats/typed/source/facts.h"

#include <algorithm>

#include "gitapi/model/names.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::source {
namespace {

using Form = Declared::Form;

// The plain name of a type without its arguments, equal for a file's spelling and the source's.
std::string_view head_of(std::string_view type) {
  const std::size_t arguments = std::min(type.find('<'), type.size());
  if (type.substr(0, arguments).find('(') != type.npos || type.ends_with("-> Unit")) return "Function";
  std::string_view head = last_part(last_part(type.substr(0, arguments), ' '));
  head = head.substr(0, head.find_first_of("?!"));
  for (const std::string_view prefix : {"Mutable", "Suspend"}) {
    if (head.starts_with(prefix)) head.remove_prefix(prefix.size());
  }
  return head.starts_with("Function") ? "Function" : head;
}

struct Fit {
  bool is_exact = true;  // nothing speaks against it, so no other file need be read
  int points = 0;
  auto operator<=>(const Fit&) const = default;  // NOLINT(modernize-use-nullptr): it has no pointer
};

std::optional<Fit> fit_of(const Member& member, const Declared& declared) {
  const std::size_t count = member.params.size() - std::ranges::count(member.params, true, &Param::is_value);
  const bool is_shortened = declared.annotation("JvmOverloads") != nullptr ||
                            (count == 0 && std::ranges::all_of(declared.params, &DeclaredParam::has_default));
  // The constructor of an inner class takes the outer instance, and a setter may pass for a method.
  const bool takes_more = declared.form == Form::kConstructor || declared.form == Form::kProperty;
  if (count < declared.params.size() ? !is_shortened : count > declared.params.size() + (takes_more ? 1 : 0))
    return std::nullopt;
  Fit fit{count == declared.params.size()};
  for (std::size_t i = 0; i < std::min(count, declared.params.size()); ++i) {
    const std::string_view listed = head_of(member.params[i].type.text);
    const std::string_view written = head_of(declared.params[i].type);
    const bool is_erased = written.size() <= 2 && (listed == "Any" || listed.size() <= 2);
    fit.is_exact &= listed == written || is_erased;
    fit.points += listed == written ? 4 : static_cast<int>(is_erased);
    fit.points += static_cast<int>(member.params[i].name == declared.params[i].name);
    fit.points +=
        static_cast<int>(member.params[i].type.text.ends_with('?') == declared.params[i].type.ends_with('?'));
  }
  return fit;
}

bool is_called(const Declared& declared, const Member& member) {
  if ((declared.form == Form::kConstructor) != (member.sort == Sort::kConstructor)) return false;
  if (declared.form == Form::kConstructor || declared.form == Form::kType)
    return declared.form != Form::kType;
  if (member.is(kOperator)) return declared.name == "operator";
  const std::string_view name = member.name;
  if (declared.name == name.substr(0, name.find('$', 1))) return true;
  const Annotation* renamed = declared.annotation("JvmName");
  if (renamed != nullptr && first_text_of(*renamed) == name) return true;
  return declared.form == Form::kProperty && (name.starts_with("get") || name.starts_with("set")) &&
         (declared.name == member.source_name || lower_case(declared.name) == lower_case(name.substr(3)));
}

class Candidates {
 public:
  explicit Candidates(const Member& member) : member_(member) {}

  void consider(const Declared& declared, const File* file) {
    const std::optional<Fit> fit = is_called(declared, member_) ? fit_of(member_, declared) : std::nullopt;
    if (!fit || (!best.empty() && *fit < fit_)) return;
    if (*fit != fit_) best.clear();
    fit_ = *fit;
    best.push_back({&declared, file});
  }
  // A class repeats members of its companion.
  void consider_members(const Declared& type, const File* file) {
    for (const Declared& declared : type.members) {
      consider(declared, file);
      if (declared.is(kCompanion) && member_.is(typed::kStatic)) consider_members(declared, file);
    }
  }
  bool is_exact() const { return !best.empty() && fit_.is_exact; }

  std::vector<Found> best;

 private:
  const Member& member_;
  Fit fit_;
};

std::vector<Found> types_within(Sources& sources, std::string_view symbol, std::optional<std::size_t> arity,
                                Sources::Reach reach) {
  std::vector<Found> found = sources.find(symbol, "", reach);
  std::erase_if(found, [&](const Found& each) {
    return each.declared->form != Form::kType || (arity && each.declared->arity != *arity);
  });
  return found;
}

// Only C# has types that differ in nothing else, and its keys give their numbers of type parameters.
std::optional<std::size_t> arity_of(const Version& version) {
  if (!version.api->has_other_arity(version.type->key)) return std::nullopt;
  return count_type_parameters(version.type->type_parameters);
}

std::vector<Found> top_level_declarations(Sources& sources, const Version& version, Sources::Reach furthest) {
  const Member& member = *version.member;
  // The class of Reader.kt is ReaderKt. A type that only stands for a package has no line of its own.
  const bool is_package = version.type->key.ends_with('/');
  const std::string package(is_package ? version.type->symbol : parent_of(version.type->symbol));
  std::string_view file_name = is_package ? "" : last_part(version.type->symbol);
  if (file_name.ends_with("Kt")) file_name.remove_suffix(2);
  std::vector<std::string> names = {member.source_name};
  if (member.name.size() > 3 && member.is_attribute() && member.name != member.source_name)
    names.push_back(member.name.substr(3));
  for (const Sources::Reach reach : Sources::kReaches) {
    Candidates candidates(member);
    for (const std::string& name : names) {
      for (const Found& found :
           sources.find(package.empty() ? name : (package + ".").append(name), file_name, reach))
        candidates.consider(*found.declared, found.file);
      if (!candidates.best.empty()) break;
    }
    if (candidates.is_exact() || reach == furthest) return candidates.best;
  }
  return {};
}

}  // namespace

std::vector<Found> find_type(Sources& sources, std::string_view symbol, std::optional<std::size_t> arity,
                             Sources::Reach furthest) {
  for (const Sources::Reach reach : Sources::kReaches) {
    std::vector<Found> found = types_within(sources, symbol, arity, reach);
    if (!found.empty() || reach == furthest) return found;
  }
  return {};
}

std::vector<Found> declarations_in(Sources& sources, const Version& version, Sources::Reach furthest) {
  const Type& type = *version.type;
  if (version.member == nullptr)
    return type.is(kContainer) ? std::vector<Found>()
                               : find_type(sources, type.symbol, arity_of(version), furthest);
  if (type.is(kContainer) && version.member->is(kFreestanding))
    return top_level_declarations(sources, version, furthest);
  for (const Sources::Reach reach : Sources::kReaches) {
    Candidates candidates(*version.member);
    const std::vector<Found> parts = types_within(sources, type.symbol, arity_of(version), reach);
    for (const Found& part : parts) candidates.consider_members(*part.declared, part.file);
    const bool is_all = !parts.empty() && !parts[0].declared->is(kSplit);
    if (is_all || candidates.is_exact() || reach == furthest) return candidates.best;
  }
  return {};
}

std::vector<Found> declarations_of(const Version& version, Sources::Reach furthest) {
  if (!version || version.api->sources == nullptr) return {};
  return declarations_in(*version.api->sources, version, furthest);
}

std::optional<bool> is_marked(const Version& version, unsigned any_of) {
  const std::vector<Found> found = declarations_of(version);
  const auto count = [&](unsigned marks) {
    return static_cast<std::size_t>(
        std::ranges::count_if(found, [&](const Found& each) { return each.declared->is(marks); }));
  };
  const std::size_t marked = count(any_of);
  if (found.empty() || count(kUnclear) > 0 || (marked > 0 && marked < found.size())) return std::nullopt;
  return marked > 0;
}

bool is_untouched(const Version& version, Sources& other_side) {
  const std::vector<Found> found = declarations_of(version);
  return !found.empty() && std::ranges::all_of(found, [&](const Found& each) {
    return !each.declared->is(kUnseen) && other_side.has(*each.file);
  });
}

const std::vector<DeclaredParam>* declared_parameters(const Version& member) {
  std::vector<Found> found = declarations_of(member);
  // Only the `expect` declaration has the defaults.
  if (found.size() > 1) std::erase_if(found, [](const Found& each) { return each.declared->is(kActual); });
  const bool fits = found.size() == 1 && found[0].declared->params.size() == member.member->params.size();
  return fits ? &found[0].declared->params : nullptr;
}

std::optional<bool> has_default(const Version& property) {
  for (const Found& type : declarations_of({property.api, property.type})) {
    for (const Declared& member : type.declared->members) {
      const auto param = std::ranges::find(member.params, property.member->name, &DeclaredParam::name);
      if (member.form == Form::kConstructor && param != member.params.end()) return param->has_default;
    }
  }
  return std::nullopt;
}

std::vector<std::string> meanings_of(std::string_view name, const Found& where) {
  const std::string dotted = "." + std::string(name);
  const std::string_view first = name.substr(0, name.find('.'));
  const std::vector<std::string>& imports = where.file->outline->imports();
  for (const std::string& import : imports) {
    if (last_part(import) == first) return {std::string(parent_of(import)) + dotted};
  }
  std::string scope;
  for (const Declared* declared = where.declared; declared != nullptr; declared = declared->outer) {
    const std::string& part = declared->outer != nullptr ? declared->outer->name : declared->space;
    if (!part.empty()) scope.insert(0, scope.empty() ? part : part + ".");
  }
  std::vector<std::string> meanings;
  for (std::string_view space = scope; !space.empty(); space = parent_of(space))
    meanings.push_back(std::string(space) + dotted);
  for (const std::string& import : imports) {
    if (import.ends_with(".*")) meanings.push_back(std::string(parent_of(import)) + dotted);
  }
  meanings.emplace_back(name);
  return meanings;
}

}  // namespace gitapi::formats::typed::source
