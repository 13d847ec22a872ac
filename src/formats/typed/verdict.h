#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/typed/api.h"
#include "gitapi/model/rule_info.h"

namespace gitapi::formats::typed {

struct Harm {
  Severity severity = Severity::kCompatible;
  unsigned affects = kNobody;
  std::string_view why;  // static text; where it is empty, the message says who breaks
};

inline Harm breaking(unsigned affects, std::string_view why = {}) {
  return {Severity::kBreaking, affects, why};
}
inline Harm risky(unsigned affects, std::string_view why) { return {Severity::kRisky, affects, why}; }
inline Harm harmless(std::string_view why = {}) { return {Severity::kCompatible, kNobody, why}; }

// A type, or one of its members, on one side. All null where that side lacks it.
struct Version {
  const Api* api = nullptr;
  const Type* type = nullptr;
  const Member* member = nullptr;

  explicit operator bool() const { return type != nullptr; }
  const Declaration& declaration() const {
    return member != nullptr ? static_cast<const Declaration&>(*member) : *type;
  }
  Version with(const Member& other) const { return {api, type, &other}; }
  const Lineage& lineage() const { return api->lineage_of(*type); }
};

struct Versions {
  Version before;
  Version after;

  const Version& latest() const { return after ? after : before; }
};

// What happened, apart from where.
struct Ruling {
  const RuleInfo* rule = nullptr;
  Harm harm;
  std::string_view wording;  // static text; replaces the rule's headline
  std::optional<std::string> before;
  std::optional<std::string> after;
  std::string param;
  std::vector<std::string> evidence;
  std::vector<std::string> replacement;
};

struct Verdict : Ruling {
  Versions subject;
  // Where it is told as part of another declaration's change, that declaration.
  std::optional<Versions> told_as;
  std::optional<Stability> stability;  // where it is not the subject's own
  Version depended_on;                 // where those who break depend on another declaration
  std::string cause;                   // equal rulings with one cause are one finding
  std::string group;                   // findings with one group are shown together
  bool derived = false;                // it follows from another, which should lead
};

using Verdicts = std::vector<Verdict>;

// The result is valid until the next verdict is added.
inline Verdict& report(Verdicts& verdicts, const Versions& subject, Ruling ruling) {
  return verdicts.emplace_back(Verdict{std::move(ruling), subject});
}

}  // namespace gitapi::formats::typed
