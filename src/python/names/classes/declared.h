#pragma once

#include <string_view>
#include <vector>

#include "python/names/classes/model.h"
#include "python/names/values/draft.h"

namespace gitapi::python::names {

// What one class itself gives to its instances and its subclasses.
struct Declared {
  enum class Hash { kInherited, kOwn, kNone };

  std::vector<Described> members;  // by name
  // They decide how the class is called, and are no members by themselves.
  Described init;
  Described maker;  // __new__
  Model model;
  std::vector<Field> fields;
  std::vector<std::string> patterns;  // as in a Hook
  Hash hash = Hash::kInherited;
  bool has_slots = false;
  bool has_setattr = false;
  bool is_final = false;
  bool is_open = false;
  bool stores_any = false;
  bool may_gain_init = false;  // it has annotations, and a decorator that cannot be read
  bool operator==(const Declared&) const = default;

  SharedMember find(std::string_view name) const;
};

const Declared& declared_by(Slot& type);

}  // namespace gitapi::python::names
