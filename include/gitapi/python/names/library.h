#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/python/api/python_api.h"
#include "gitapi/python/names/outline.h"

namespace gitapi::python::names {

// How the conventions and the policy rate a module's name.
enum class Rank { kPublic, kPrivate, kExcluded };

// What an import finds under one dotted name. A compiled module may have neither code nor a stub.
struct ModuleFiles {
  SharedOutline code;
  SharedOutline stub;
  bool exists = false;
  bool is_package = false;
  bool is_namespace = false;            // a folder without an __init__
  bool is_guessed = false;              // from a file that may as well be no module, such as C source
  bool typed = false;                   // it has py.typed
  std::vector<std::string> submodules;  // their last names, sorted
};

// What one module offers.
struct ModuleApi {
  // A public name of a class or of a module that has no public name of its own.
  struct Export {
    std::string name;
    std::string origin;
    std::size_t origin_hash = 0;
    bool operator==(const Export&) const = default;
  };
  // A class that a public name, or a member of a class, holds or returns.
  struct Gift {
    std::size_t hash = 0;  // of its implementation
    std::string giver;     // the class that declares the member; empty for a name of the module
    bool operator==(const Gift&) const = default;
  };
  std::shared_ptr<const Namespace> space;
  // Those that it defines, nested ones too, each unlisted and under its implementation. Sorted by that.
  std::vector<std::shared_ptr<const Namespace>> classes;
  std::span<const Export> exported_classes;
  std::span<const Export> exported_modules;
  std::span<const Gift> gifts;  // by hash
  // What the spans lie in. A change to a base makes the API of many modules anew, and leaves these alone.
  std::array<std::shared_ptr<const void>, 2> kept;
};

// Modules that import each other. It resolves a name only when something asks, and after `reload` only as far
// as the answer may have changed. An answer that has not changed is the same object. Not thread-safe.
class Library {
 public:
  struct Setting {
    std::function<ModuleFiles(const std::string& module)> find;
    std::function<Rank(const std::string& module)> rank;
    // Also list private names, and guess the types that have no annotation. That reads more than an outline's
    // digest covers, so such a library must not be reloaded.
    bool is_thorough = false;
  };

  explicit Library(Setting setting);
  ~Library();

  // To be called for each module whose files have changed, before the next question.
  void reload(const std::string& module);

  std::shared_ptr<const ModuleApi> api_of(const std::string& module);
  // These three tell what `api_of` would, and resolve no more than they must. The last two may give null.
  bool has_module(const std::string& module);
  SharedMember member_of(const std::string& module, std::string_view name);
  std::shared_ptr<const Namespace> class_at(std::string_view implementation);
  // Makes it one of those that `apis` gives.
  void open(const std::string& module);
  // Of every module that was opened or that another led to, by name.
  std::vector<std::shared_ptr<const ModuleApi>> apis();
  // Of the function or the constant with that origin.
  std::optional<BodyEvidence> body_of(const std::string& module, std::string_view qualified_name);
  std::optional<ValueEvidence> value_of(const std::string& module, std::string_view qualified_name);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gitapi::python::names
