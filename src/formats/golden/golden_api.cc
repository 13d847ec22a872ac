#include "formats/golden/golden_api.h"

#include "formats/shared/text_proto_files.h"

namespace gitapi::formats::golden {
namespace {

std::vector<Held> public_among(const std::vector<LoadedFile>& files, bool modules) {
  std::vector<Held> found;
  found.reserve(files.size());
  for (const LoadedFile& file : files) {
    const Held held = held_in(file);
    if (!held->unlisted && (held->body == Namespace::Body::kModule) == modules) found.push_back(held);
  }
  return found;
}

}  // namespace

Held held_in(const LoadedFile& file) {
  return file.content != nullptr ? Held{&loaded_as<GoldenFile>(file).content->golden, file.name} : Held{};
}

Held GoldenApi::find(std::string_view path) {
  const Held held = held_in(files_.find(golden_file_name(path), kGoldenType));
  return held && held->path == path ? held : Held{};
}

Held GoldenApi::search(std::string_view path) {
  if (const Held held = find(path); held || path.empty()) return held && !held->unlisted ? held : Held{};
  if (!misnamed_) {
    misnamed_.emplace();
    for (const LoadedFile& file : files_.misnamed(kGoldenType)) {
      if (const Held held = held_in(file); !held->unlisted) misnamed_->emplace(held->path, held);
    }
  }
  const auto found = misnamed_->find(path);
  return found != misnamed_->end() ? found->second : Held{};
}

const std::vector<Held>& GoldenApi::modules() {
  const auto may_be_module = [](std::string_view name) { return !is_named_as_class(name); };
  if (modules_) return *modules_;
  modules_ = public_among(files_.files(kGoldenType, may_be_module), true);
  // A recorded package may have modules such as PIL.Image.
  if (modules_->empty() || modules_->front()->known.identity)
    modules_ = public_among(files_.files(kGoldenType), true);
  return *modules_;
}

const std::vector<Held>& GoldenApi::classes() {
  if (!classes_) classes_ = public_among(files_.files(kGoldenType), false);
  return *classes_;
}

Location GoldenApi::locate(const Held& owner, const PlacedMember* member) {
  return {files_.path_of(owner.key), member != nullptr ? member->line : owner->line};
}

}  // namespace gitapi::formats::golden
