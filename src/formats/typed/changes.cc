#include "formats/typed/changes.h"

#include <array>

#include "formats/typed/rules/kinds.h"
#include "formats/typed/source/facts.h"
#include "formats/typed/source/remarks.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

// By the bits of Users.
constexpr std::array<std::string_view, 8> kWhoBreaks = {
    "nobody could depend on that",
    "compiled callers break",
    "callers break when they recompile",
    "callers break, whether or not they recompile",
    "those who extend or implement it break",
    "compiled callers break, and so do those who extend or implement it",
    "callers break when they recompile, and so do those who extend or implement it",
    "callers break, and so do those who extend or implement it"};

std::string shown_of(const Language& language, const Version& version) {
  if (version.member != nullptr) return language.show(*version.member);
  const Type& type = *version.type;
  return type.noun.empty() ? "" : std::string(type.noun) + " " + type.symbol + type.type_parameters;
}

using Names = std::vector<source::DeclaredParam>;

SpelledSignature signature_of(const Language& language, const Member* member, const Names* names = nullptr) {
  if (member == nullptr || member->is_attribute()) return {};
  auto signature = std::make_shared<Signature>();
  for (const Param& param : member->params) {
    std::string type;
    for (const std::string_view mark : param.marks) (type += mark) += ' ';
    const std::string& name = names != nullptr ? (*names)[signature->params.size()].name : param.name;
    signature->params.push_back({name, param.default_value, type + language.shorten(param.type.text)});
  }
  if (member->sort != Sort::kConstructor && !member->result.text.empty() && member->result.key != "void" &&
      member->result.text != "suspend") {
    signature->result = language.shorten(member->result.text);
  }
  return {std::move(signature), &language.spelling()};
}

std::string overload_of(const Version& version) {
  const std::string& key = version.declaration().key;
  // A type's key has its number of type parameters, and a member's has its signature after its name.
  const auto start = key.find_first_of(version.member != nullptr ? "`(" : "`");
  return start == std::string::npos ? "" : key.substr(start);
}

// The advice of the kinds that Python shares speaks of keywords. Elsewhere, the kind's own advice holds.
std::string_view advice_of(const Verdict& verdict) {
  const RuleInfo* rule = verdict.rule;
  if (verdict.harm.affects == kBinaries) return "Recompile.";
  if (rule == &kParamRenamed) return "Use the new name where you pass it by name.";
  const bool changes_list = rule == &kParamAdded || rule == &kParamRemoved || rule == &kParamMoved;
  if (!changes_list && rule != &kBaseRemoved) return {};
  if (verdict.harm.affects == kSubclasses) return "Update the types that extend or implement it.";
  return changes_list ? "Update the calls, and recompile." : "Stop using it as that supertype.";
}

// A dump has no names for parameters. The source gives them for an edit that somebody must act on.
void set_signatures(const Language& language, const Versions& told, Edit& edit) {
  const auto lacks_names = [](const Member* member) {
    return member != nullptr && !member->is_attribute() &&
           std::ranges::all_of(member->params, &std::string::empty, &Param::name);
  };
  const Names* before = nullptr;
  const Names* after = nullptr;
  if (edit.severity > Severity::kCompatible && lacks_names(told.before.member) &&
      lacks_names(told.after.member)) {
    before = source::declared_parameters(told.before);
    after = before != nullptr ? source::declared_parameters(told.after) : nullptr;
  }
  edit.signature_before = signature_of(language, told.before.member, after != nullptr ? before : nullptr);
  edit.signature_after = signature_of(language, told.after.member, after);
}

Edit edit_of(const Language& language, const Verdict& verdict) {
  const Versions& told = verdict.told_as ? *verdict.told_as : verdict.subject;
  const Harm& harm = verdict.harm;
  Edit edit{.rule = verdict.rule,
            .severity = harm.severity,
            .param = verdict.param,
            .before = verdict.before,
            .after = verdict.after};
  edit.overload = overload_of(told.before ? told.before : told.after);
  edit.wording = verdict.wording;
  edit.impact = harm.why;
  if (harm.why.empty() && (harm.affects != kNobody || !verdict.rule->impact.empty())) {
    edit.impact = kWhoBreaks.at(harm.affects);
  }
  edit.advice = advice_of(verdict);
  edit.affects = {(harm.affects & kBinaries) != 0, (harm.affects & kSource) != 0,
                  (harm.affects & kSubclasses) != 0};
  set_signatures(language, told, edit);
  edit.replacement = verdict.replacement;
  edit.evidence = verdict.evidence;
  return edit;
}

const Place* cancellation_of(const Version& version, const Api* api) {
  if (!version || api == nullptr) return nullptr;
  const auto found = api->cancellations.find(version.declaration().text);
  return found == api->cancellations.end() ? nullptr : &found->second;
}

std::string package_of_type(const Version& version) {
  std::string_view key = version.type->key;
  for (auto outer = key; !outer.empty(); outer = version.api->outer_of(key)) key = outer;
  return std::string(parent_of(key.substr(0, key.find_first_of("$`("))));
}

Subject subject_of(const Member& member) {
  if (member.sort == Sort::kEnumValue) return Subject::kEnumValue;
  if (member.is_attribute()) return Subject::kAttribute;
  return member.sort == Sort::kFunction ? Subject::kFunction : Subject::kMethod;
}

bool is_only_unshipped(const Version& version, const Remarks& remarks) {
  return version.declaration().status == Status::kUnshipped && !remarks.is_marked;
}

void add_remarks(const Verdict& verdict, Change& change) {
  const Versions& subject = verdict.subject;
  // What users have is what they can lose, so the old side decides.
  const Version& relied_on = verdict.depended_on ? verdict.depended_on
                             : subject.before    ? subject.before
                                                 : subject.after;
  const bool is_public = relied_on.declaration().stability != Stability::kInternal;
  const bool asks_source = is_public && verdict.harm.severity > Severity::kCompatible;
  Remarks remarks = asks_source ? all_remarks(relied_on) : listed_remarks(relied_on);
  // A dump lacks the opt-in markers. Harmless changes are many, so they do not have the whole module
  // searched.
  if (is_public && !asks_source && relied_on.api->has_markers() && !relied_on.api->lists_annotations)
    remarks.stability = all_remarks(relied_on, source::Sources::Reach::kChanged).stability;
  if (remarks.warns_subclasses && verdict.harm.affects == kSubclasses)
    remarks.stability = std::min(remarks.stability, Stability::kExperimental);
  Occurrence& place = change.place;
  place.stability = verdict.stability.value_or(remarks.stability);
  place.unshipped = !verdict.stability && is_only_unshipped(relied_on, remarks);
  if (subject.before) change.edit.deprecation = remarks.deprecation.value_or("");
  if (!asks_source || (place.side == Side::kAfter) != static_cast<bool>(subject.after)) return;
  if (subject.after) remarks = all_remarks(subject.after);
  if (remarks.source_file != nullptr) place.source_file = remarks.source_file->path();
  place.source_line = remarks.source_line;
}

}  // namespace

void add_change(const Language& language, const TargetPair& target, const Verdict& verdict,
                Judgement& result) {
  const Versions& subject = verdict.subject;
  const Version& latest = subject.latest();
  Change& change = result.changes.emplace_back();
  change.edit = edit_of(language, verdict);
  change.kinship.cause = verdict.cause;
  change.kinship.group = verdict.group;
  change.kinship.derived = verdict.derived;
  change.kinship.alias_key = language.identity_of((verdict.told_as ? *verdict.told_as : subject).latest());
  change.edit.targets = (subject.before ? subject.before : latest).api->platforms;

  Occurrence& place = change.place;
  place.symbol = latest.declaration().symbol;
  const bool changes_name = verdict.rule->event == Event::kRenamed || verdict.rule == &kKindChanged;
  if (changes_name && verdict.rule->subject != Subject::kParam && subject.before && subject.after &&
      subject.before.declaration().symbol != place.symbol) {
    place.from = subject.before.declaration().symbol;
  }
  place.surface = subject.after || target.after == nullptr ? latest.api->surface : target.after->surface;
  if (latest.member != nullptr && latest.member->source_name != latest.member->name)
    place.called = latest.type->symbol + "." + latest.member->source_name;
  place.shown = shown_of(language, latest);
  place.module = package_of_type(latest);

  // A removal is best seen at the line that asks for it.
  const Place* removal = cancellation_of(subject.before, target.after);
  const Place& where = !subject.after && removal != nullptr ? *removal : latest.declaration().place;
  place.side = subject.after || removal != nullptr ? Side::kAfter : Side::kBefore;
  place.file = where.file;
  place.line = where.line;
  add_remarks(verdict, change);

  result.material.insert(place.file);
  if (subject.before) result.material.emplace(subject.before.declaration().place.file);
  for (const Place* other : {removal, cancellation_of(subject.after, target.before)}) {
    if (other != nullptr) result.material.emplace(other->file);
  }
}

ListedSymbol listed_symbol(const Language& language, const Version& version) {
  const Declaration& declaration = version.declaration();
  const Member* member = version.member;
  ListedSymbol listed{declaration.symbol, member != nullptr ? subject_of(*member) : Subject::kClass,
                      shown_of(language, version), signature_of(language, member)};
  if (member == nullptr) {
    listed.lineage = {declaration.symbol};
    for (const std::string& key : version.type->supertypes) listed.lineage.push_back(replaced(key, "$", "."));
  } else if (member->is_attribute() && !member->is_setter) {
    listed.type = language.shorten(member->result.text);
  }
  Remarks remarks = all_remarks(version);
  listed.stability = remarks.stability;
  listed.unshipped = is_only_unshipped(version, remarks);
  listed.deprecation = std::move(remarks.deprecation);
  listed.overload = overload_of(version);
  listed.surface = version.api->surface;
  listed.file = declaration.place.file;
  listed.line = declaration.place.line;
  return listed;
}

}  // namespace gitapi::formats::typed
