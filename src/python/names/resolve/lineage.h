#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "python/names/resolve/program.h"
#include "python/names/resolve/standard.h"

namespace gitapi::python::names {

struct Ancestor {
  Slot* own = nullptr;
  const StandardClass* standard = nullptr;
  std::string foreign;  // the name of any other class
  bool operator==(const Ancestor&) const = default;

  std::string name() const;
};

struct Lineage {
  std::vector<Ancestor> order;  // of resolution, from the class itself, without `object` and Generic
  Slot* metaclass = nullptr;    // where that is the package's own
  bool has_unknown = false;     // an ancestor's members are not known
  bool checks_abstract = false;
  bool is_protocol = false;
  bool is_named_tuple = false;  // it declares the fields, unlike a subclass
  bool is_typed_dict = false;
  bool operator==(const Lineage&) const = default;

  // For a class from outside the package.
  bool has(std::string_view name) const;
  bool is_enum() const { return has("enum.Enum"); }
  // Where the package's own ancestors bind this name first. Null where none does.
  Slot* find(std::string_view member) const;
};

const Lineage& lineage_of(Slot& type);

}  // namespace gitapi::python::names
