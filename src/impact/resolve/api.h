#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gitapi/impact/impact.h"
#include "gitapi/model/text.h"
#include "gitapi/python/api/python_api.h"

// The library's names, each looked up when the code first needs it.
namespace gitapi::impact {

class Symbols;

// Readers are not thread-safe, and symbols and their fates are worked out on demand. Whatever may do that
// holds this lock, which is one for all sides since a comparison needs two.
std::unique_lock<std::recursive_mutex> lock_library();

struct Symbol {
  std::string name;
  Subject subject = Subject::kSymbol;
  const Symbols* surface = nullptr;
  const Symbol* owner = nullptr;
  const python::PlacedMember* placed = nullptr;  // in its owner, unless that does not list it
  python::Held space;                            // its members, where they are listed under this name
  SpelledSignature signature;                    // a class has none: its constructor is a member

  const python::Member& member() const;
  const python::Facts& facts() const { return member().facts(); }
  bool is_member() const { return owner != nullptr && owner->subject == Subject::kClass; }
  // It can be reached, and is not advertised.
  bool is_unlisted() const { return facts().unlisted || (placed == nullptr && space->unlisted); }
  // The same for it or for what holds it, so a review may say nothing of it.
  bool is_unpromised() const;
  // Equal for the names of one object, and for no others. Empty where its reader cannot tell.
  std::string_view identity() const;
  // Itself, or the symbol under whose name its members are listed.
  const Symbol& record() const;
  const Symbol* find(std::string_view member_name) const;
  python::Location location() const;
};

// One surface on one side.
class Symbols {
 public:
  Symbols(std::string name, std::shared_ptr<python::PythonApi> api);
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;

  const std::string& name() const { return name_; }
  python::PythonApi& api() const { return *api_; }

  const Symbol* find(std::string_view dotted) const;
  // By where it is defined. It gives the plainest public name, since findings go by those.
  const Symbol* find_class(std::string_view implementation) const;
  std::vector<const Symbol*> members_of(const Symbol& owner) const;
  // The public names of the same object.
  std::vector<const Symbol*> names_of(const Symbol& symbol) const;

  // These read the whole surface.

  // What any public module holds under the same last name, itself included.
  std::vector<const Symbol*> namesakes_of(const Symbol& symbol) const;
  bool has_anywhere(std::string_view last_name) const;

 private:
  struct Holders {
    std::vector<const python::Namespace*> modules;
  };

  std::optional<Symbol> read(std::string_view dotted) const;
  void index_holders() const;
  const Holders* holders_of(std::string_view last_name) const;

  std::string name_;
  std::shared_ptr<python::PythonApi> api_;
  mutable std::unordered_map<std::string, std::optional<Symbol>, TextHash, std::equal_to<>> symbols_;
  mutable std::unordered_map<std::string, const Symbol*, TextHash, std::equal_to<>> classes_;
  mutable std::optional<std::unordered_map<std::string_view, Holders>> holders_;
};

// The Python API of one tree.
class Api {
 public:
  // Of the top-level modules, only those among `imported` count.
  Api(const Models& models, const std::set<std::string>& imported);

  const std::deque<Symbols>& surfaces() const { return surfaces_; }
  const Symbols* surface(std::string_view name) const;
  // The surfaces that have each top-level module.
  const std::map<std::string, std::vector<const Symbols*>>& roots() const { return roots_; }
  // The surface that `root.compat.NAME` stands for.
  const Symbols* compatible(std::string_view root, std::string_view name) const;

 private:
  std::deque<Symbols> surfaces_;
  std::map<std::string, std::vector<const Symbols*>> roots_;
};

// TensorFlow's modules are attributes from the start, and not all of them can be imported by name.
inline constexpr std::string_view kTensorFlow = "tensorflow";

}  // namespace gitapi::impact
