#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_format.h"
#include "impact/code/scanner.h"

namespace gitapi::impact {

inline bool is_python(const ListedSymbol& listed) { return listed.format == "python"; }

// The Python symbols of one surface.
struct Symbols {
  std::string surface;
  std::map<std::string_view, const ListedSymbol*> by_name;
  std::map<std::string_view, std::vector<const ListedSymbol*>> by_object;
  std::map<std::string_view, std::vector<const ListedSymbol*>> by_last_part;  // of what modules hold

  // Every name of the same object, where the files record that.
  std::span<const ListedSymbol* const> names_of(const ListedSymbol& listed) const;
  // What any module holds under the same last name, itself included.
  std::span<const ListedSymbol* const> namesakes_of(const ListedSymbol& listed) const;
  std::vector<const ListedSymbol*> members_of(const std::string& name) const;
  const ListedSymbol* find(std::string_view name) const;
  bool is_member(std::string_view name) const;  // of a class
  bool lists_members_of(const std::string& name) const;
};

// The Python API of one tree.
class Api {
 public:
  explicit Api(std::vector<ListedSymbol> listing);
  Api(const Api&) = delete;
  Api& operator=(const Api&) = delete;

  const std::vector<Symbols>& surfaces() const { return surfaces_; }
  const Symbols* surface(std::string_view name) const;
  // The surface that `root.compat.NAME` stands for.
  const Symbols* compatible(std::string_view root, std::string_view name) const;

  void add_to(Vocabulary& vocabulary) const;

 private:
  std::vector<ListedSymbol> listing_;
  std::vector<Symbols> surfaces_;
};

// TensorFlow's modules are attributes from the start, and not all of them can be imported by name.
inline constexpr std::string_view kTensorFlow = "tensorflow";

}  // namespace gitapi::impact
