#include "formats/ops/rules/audience.h"

#include "formats/ops/pair/op_pair.h"
#include "formats/ops/read/op_list.h"
#include "formats/shared/text_proto_files.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {

bool Audience::has_goldens() {
  if (!has_goldens_) {
    has_goldens_ = after_.nearest(golden::kGoldenType, "") != nullptr ||
                   before_.nearest(golden::kGoldenType, "") != nullptr;
  }
  return *has_goldens_;
}

// One folder of goldens, and the versions beside it.
std::deque<Audience::Goldens>& Audience::goldens(Side side) {
  std::optional<std::deque<Goldens>>& found = goldens_[side == Side::kAfter];
  if (found) return *found;
  found.emplace();
  TreeView& tree = side == Side::kAfter ? after_ : before_;
  const FileSet* any = tree.nearest(golden::kGoldenType, "");
  if (any == nullptr) return *found;
  for (const std::string& path : tree.paths()) {
    if (parent_of(path, '/') != parent_of(any->path(), '/') && parent_of(path, '/') != any->path()) continue;
    FileSet& files = tree.at(path);
    if (tree.nearest(golden::kGoldenType, path, last_part(path, '/')) != &files) continue;
    const std::string_view first = files.file_names().front();
    found->push_back({golden::GoldenApi(files), std::string(first.substr(0, first.find('.')))});
  }
  return *found;
}

bool Audience::python_keeps(const std::string& endpoint) {
  bool is_covered = false;
  int listings[2] = {0, 0};
  for (const Side side : {Side::kBefore, Side::kAfter}) {
    for (auto& [folder, package] : goldens(side)) {
      const std::string name = (package + '.').append(endpoint);
      const python::Held module = folder.find_public(parent_of(name));
      if (!module) continue;
      is_covered = true;
      listings[side == Side::kAfter] += module->find(last_part(name)) != nullptr;
    }
  }
  return is_covered && listings[1] >= listings[0];
}

std::optional<std::string> Audience::endpoint_of(const std::string& op, bool hidden_in_base) {
  for (OpFolder* folder : sources_.folders_in(before_)) {
    if (is_for_python(folder->path()) && has_goldens()) continue;
    OpState state{
        .name = op,
        .def = ApiDef{.name = op, .visibility = hidden_in_base ? Visibility::kHidden : Visibility::kVisible}};
    if (!apply_folder(*folder, state) || !state.is_visible()) continue;
    if (hidden_in_base || !state.def->endpoints.empty())
      return endpoints_of(*state.def, is_for_python(folder->path())).front().name;
  }
  return std::nullopt;
}

std::optional<OpDef> Audience::signature_of(Side side, const std::string& op, const std::string& file) {
  FileSet* folder =
      (side == Side::kAfter ? after_ : before_).nearest(kOpListType, std::string(parent_of(file, '/')));
  if (folder == nullptr) return std::nullopt;
  return read_listed_op(folder->bytes(kOpListName).bytes, op);
}

}  // namespace gitapi::formats::ops
