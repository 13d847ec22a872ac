#include "formats/source/read/read_ahead.h"

#include "formats/source/read/modules.h"

namespace gitapi::formats::source {

ReadAhead::ReadAhead(const SourceDifferences& differences) {
  if (!differences.may_use_thread) return;
  helper_ = std::async(std::launch::async, [this, &differences] {
    const auto read = [&](const SourceTree& tree, const std::string& name) {
      if (is_stopped_ || !is_always_read_file(name, differences.scope.packages, differences.scope.policy))
        return;
      if (const names::SharedOutline outline = outline_of(tree.load(name))) outline->scope();
    };
    for (auto file = differences.changed.rbegin(); file != differences.changed.rend(); ++file) {
      read(differences.after, file->name);
      read(differences.before, file->name);
    }
    const std::vector<SourceDifference> all = differences_between(nullptr, differences.after.top.get());
    for (auto file = all.rbegin(); file != all.rend(); ++file) read(differences.after, file->name);
  });
}

}  // namespace gitapi::formats::source
