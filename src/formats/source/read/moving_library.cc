#include "formats/source/read/moving_library.h"

#include <utility>

#include "gitapi/model/text.h"

namespace gitapi::formats::source {

MovingLibrary::MovingLibrary(PythonScope policy, bool is_thorough)
    : policy_(std::move(policy)), library_(library_setting(tree_, policy_, is_thorough)) {}

std::set<std::string> MovingLibrary::move_to(const SourceTree& tree) {
  const SourceTree last = std::exchange(tree_, tree);
  std::set<std::string> modules = modules_that_differ(last.top.get(), tree.top.get());
  for (const std::string& module : modules) library_.reload(module);
  return modules;
}

std::set<std::string> modules_that_differ(const SourceFolder* before, const SourceFolder* after) {
  std::set<std::string> modules;
  for (const SourceDifference& file : differences_between(before, after)) {
    const std::string module = module_of_file(file.name);
    modules.insert(module);
    // The packages above list it, and a namespace exists only through what it holds.
    if (file.before != nullptr && file.after != nullptr) continue;
    for (std::string_view above = parent_of(module); !above.empty(); above = parent_of(above))
      modules.emplace(above);
  }
  return modules;
}

}  // namespace gitapi::formats::source
