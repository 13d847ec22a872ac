#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "impact/resolve/target.h"

namespace gitapi::impact {

// Follows the values of the user's files to the library's symbols. It works out only what it is asked.
class Resolver {
 public:
  // The surface that a plain import of each top-level module means.
  using Plain = std::map<std::string_view, const Symbols*>;
  // What a symbol is in the new version, or null.
  using Counterpart = std::function<const Symbol*(const Symbol&)>;

  Resolver(const Project& project, const Api& api, Plain plain, Counterpart counterpart = nullptr);

  // It lasts until that file is forgotten.
  const Targets& resolve(const ProjectFile& file, Value value);
  // The same for an attribute that is assigned to. That reaches the class's property, whatever the instance
  // holds.
  Targets resolve_stored(const ProjectFile& file, Value value);
  void forget(const ProjectFile& file);

  // What a call of the target runs: itself, a constructor or `__call__`.
  Target callee(const Target& target);
  // An instance of the class, then one of each base in the order that Python searches them.
  const Targets& ancestors(const Own& own);

 private:
  static constexpr int kMostIndirections = 200;

  struct Memo {
    std::vector<Targets> targets;
    std::vector<bool> is_known;
  };
  // A call, for what its arguments tell of its result.
  struct Call {
    const ProjectFile* file = nullptr;
    Value arguments = kNothing;
  };
  // What the variables in a type stand for.
  struct TypeScope {
    const Target& origin;
    const Symbol& source;  // on the side that the type is from
    std::map<std::string_view, Targets> variables;
  };

  // resolver.cc
  Targets evaluate(const ProjectFile& file, const Term& term);
  Target top_module(const ProjectFile& file, const Term& term) const;
  Targets instances(const ProjectFile& file, const Term& term);
  Targets starred(const Targets& modules, std::string_view name, const Targets& otherwise);
  Targets attribute(Target target, std::string_view name);
  Target library_member(Target target, std::string_view name) const;
  const Targets& module_member(const OwnModule& module, std::string_view name);

  // classes.cc
  Targets class_member(const Target& target, std::string_view name);
  std::optional<Targets> search(const Target& target, const Targets& classes, std::size_t first,
                                std::string_view name);
  Targets own_member(const Target& target, const Target& holder, Value value);
  Targets field(const Targets& classes, std::string_view name);
  const std::vector<Own>& library_heirs(const Own& own);

  // results.cc
  Targets result_of(Target target, const Call& call);
  Targets own_result(const Own& function, const Target& origin);
  Targets given_by(const Target& origin, const Call* call);
  Targets declared_by(const Target& origin, const Symbol& source, const Call* call);
  void bind_variables(const python::Type& type, const Targets& given, TypeScope& scope);
  Targets of_type(const python::Type& type, const TypeScope& scope);
  Targets of_variable(const python::Type& type, const TypeScope& scope);
  Target instance_named(std::string_view implementation, const TypeScope& scope) const;

  const Project& project_;
  const Api& api_;
  Plain plain_;
  Counterpart counterpart_;
  std::vector<Memo> memos_;  // by file
  int depth_ = 0;
  // Each entry is empty while it is being worked out, which ends any cycle.
  std::map<std::pair<const OwnModule*, std::string_view>, Targets> members_;
  std::unordered_map<const ScannedClass*, Targets> ancestors_;
  std::optional<std::unordered_map<const ScannedClass*, std::vector<Own>>> heirs_;
};

// The method that Python tries for an operator where a class lacks this one. Empty where there is none.
std::string operator_fallback(std::string_view method);

}  // namespace gitapi::impact
