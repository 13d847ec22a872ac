#pragma once

#include <nlohmann/json.hpp>

#include "../shop.h"

namespace gitapi::test {

inline constexpr const char* kWithBaseline = "[gate]\nbaseline = 'release'\n";

// A repository whose every step is one commit on main.
class Library : public TestRepo {
 public:
  explicit Library(const std::string& policy = "") {
    if (!policy.empty()) write(".gitapi.toml", policy);
  }

  void release(const std::string& name) {
    commit("Release " + name);
    tag(name);
  }
  void change(const std::string& path, const std::string& text) {
    write(path, text);
    commit("Change " + path);
  }
  // A Kotlin module with one class, called after the module.
  void dump(const std::string& module, const std::vector<std::string>& functions) {
    std::string text = "public final class " + module + "/Main {\n";
    for (const std::string& function : functions) text += "\tpublic final fun " + function + " ()V\n";
    change(module + "/api/" + module + ".api", text + "}\n");
  }
  void python(const std::string& source) { change("shop/__init__.py", source); }

  // Of the last commit.
  std::string check(int code, std::vector<std::string> flags = {}) const {
    flags.insert(flags.begin(), {"check", "HEAD~1"});
    return exits(code, gitapi(flags));
  }
  nlohmann::json json(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--format", "json"});
    return nlohmann::json::parse(gitapi(arguments).out);
  }
};

}  // namespace gitapi::test
