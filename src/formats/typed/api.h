#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/typed/declaration.h"

namespace gitapi::formats::typed {

class Language;
namespace source {
class Sources;
}

// One line of a file, as a target sees it.
struct Listed {
  std::string_view text;
  Place place;
  Status status = Status::kShipped;
  bool annotated = false;  // its file says which types may be null
};

// Each type's lineage is walked for each of its changes, so a longer one is refused.
inline constexpr std::size_t kMostSupertypes = 256;

struct Lineage {
  std::vector<const Type*> known;    // every supertype that some file describes, the nearest first
  std::vector<std::string> unknown;  // the keys of the others

  bool contains(std::string_view key) const;
  // Whether some supertype may pass on members that no file lists.
  bool has_unseen_members() const;
};

// The API of one module for one target, on one side. It borrows its lines from the files, and takes a
// type apart only when asked, since a commit leaves most types alone.
class Api {
 public:
  // The types that the targets of one module have taken apart, with their lines. Most are the same in all.
  using Declared = std::multimap<std::string_view, std::pair<const std::vector<Listed>*, Type>>;
  using Blocks = std::map<std::string_view, std::vector<Listed>>;  // by the type's key

  Api(const Language& language, std::string target, Blocks blocks);

  const std::string& target() const { return target_; }
  const Blocks& blocks() const { return blocks_; }
  bool contains(std::string_view key) const { return blocks_.contains(key); }
  const Type* find(std::string_view key) const;
  // The key of the type that this one is nested in, or nothing.
  std::string_view outer_of(std::string_view key) const;
  const Lineage& lineage_of(const Type& type) const;
  // The types that name this one as a supertype, and may have heirs themselves.
  std::vector<const Type*> heirs_of(std::string_view key) const;
  // This API where it has the type, or else that of another module on the same side, or null.
  const Api* home_of(std::string_view key) const;
  bool has_markers() const;
  bool proves_reference(std::string_view type) const;
  // Whether a type has the same name as this one, and other numbers of type parameters.
  bool has_other_arity(std::string_view key) const;

  std::string module;
  std::string surface;                              // the module's name with the target's
  Place place;                                      // one of its files
  std::map<std::string_view, Place> cancellations;  // by the text of the line that each cancels
  std::vector<std::string> platforms;               // where it stands for several targets that are alike
  bool lists_annotations = false;
  source::Sources* sources = nullptr;                                 // null for the files alone
  std::shared_ptr<Declared> declared = std::make_shared<Declared>();  // shared by APIs that go together
  // Finds the API of another module on the same side that has this type.
  std::function<const Api*(std::string_view key)> neighbour;

 private:
  const Type* find_supertype(std::string_view key) const;

  const Language* language_;
  std::string target_;
  Blocks blocks_;
  mutable std::map<std::string_view, const Type*> types_;
  mutable std::map<const Type*, Lineage> lineages_;
  mutable std::optional<std::multimap<std::string_view, const Type*>> heirs_;
  mutable std::optional<std::set<std::string_view>> reference_types_;
  mutable std::optional<std::multimap<std::string, std::string_view>> generics_;  // keys, by plain name
};

// All targets of a Kotlin module or a .NET project, on one side, in the order of their names.
using Module = std::vector<std::unique_ptr<Api>>;

const Api* find_target(const Module& module, std::string_view target);
bool same_lines(const std::vector<Listed>& a, const std::vector<Listed>& b);

}  // namespace gitapi::formats::typed
