#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "python/compare/rules/subjects.h"
#include "python/compare/types/subtyping.h"

namespace gitapi::python::compare {

// One way to call a function: an overload, or else its own signature.
struct TypedCall {
  const Signature* signature = nullptr;  // null where it is hidden
  const Annotations* annotations = nullptr;

  // `x: int = None` admits None too.
  SharedType type_of(std::string_view param) const;
};

std::vector<TypedCall> typed_calls_of(const Member& callable);

// Over all the ways to call it. Null where one of them is not annotated.
SharedType param_type(const std::vector<TypedCall>& calls, const std::string& name);

// The ways to call the new function, without the overloads that no old call can get to.
std::vector<TypedCall> reached_by(const std::vector<TypedCall>& old_calls, const Member& callable,
                                  Context& context, Subtyping& subtyping);

// Gives a change its two types. Of a long union it shows only the members that differ.
void set_types(Change& change, Subtyping& subtyping, const SharedType& old_type, const SharedType& new_type);

void judge_attribute_type(SymbolSink& sink, Subtyping& subtyping);

// What the merged types of all overloads do not show.
void judge_overloads(SymbolSink& sink, Subtyping& subtyping);

void judge_type_parameters(SymbolSink& sink, Subtyping& subtyping);

}  // namespace gitapi::python::compare
