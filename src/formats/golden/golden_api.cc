#include "formats/python/golden_folder.h"

#include "formats/shared/text_proto_files.h"

namespace gitapi::formats::python {
namespace {

std::vector<LoadedGolden> goldens_among(const std::vector<LoadedFile>& files, bool modules) {
  std::vector<LoadedGolden> goldens;
  goldens.reserve(files.size());
  for (const LoadedFile& file : files) {
    const LoadedGolden golden = loaded_as<GoldenFile>(file);
    if (golden.content->golden.unlisted) continue;
    if ((golden.content->golden.body == Golden::Body::kModule) == modules) goldens.push_back(golden);
  }
  return goldens;
}

}  // namespace

LoadedGolden GoldenFolder::golden(std::string_view symbol) {
  const LoadedGolden file = golden_even_if_unlisted(symbol);
  return file.content != nullptr && file.content->golden.unlisted ? LoadedGolden{} : file;
}

LoadedGolden GoldenFolder::golden_under_any_name(std::string_view symbol) {
  if (symbol.empty() || golden_even_if_unlisted(symbol).content != nullptr) return golden(symbol);
  if (!misnamed_) {
    misnamed_.emplace();
    for (const LoadedFile& file : files_.misnamed(kGoldenType)) {
      const LoadedGolden found = loaded_as<GoldenFile>(file);
      if (!found.content->golden.unlisted) misnamed_->emplace(found.content->golden.path, found);
    }
  }
  const auto found = misnamed_->find(symbol);
  return found != misnamed_->end() ? found->second : LoadedGolden{};
}

LoadedGolden GoldenFolder::golden_even_if_unlisted(std::string_view symbol) {
  const LoadedGolden file = loaded_as<GoldenFile>(files_.find(golden_file_name(symbol), kGoldenType));
  return file.content != nullptr && file.content->golden.path == symbol ? file : LoadedGolden{};
}

const std::vector<LoadedGolden>& GoldenFolder::modules() {
  const auto may_be_module = [](std::string_view name) { return !is_named_as_class(name); };
  if (modules_) return *modules_;
  modules_ = goldens_among(files_.files(kGoldenType, may_be_module), true);
  // A recorded package may have modules such as PIL.Image.
  if (modules_->empty() || modules_->front().content->golden.recorded)
    modules_ = goldens_among(files_.files(kGoldenType), true);
  return *modules_;
}

const std::vector<LoadedGolden>& GoldenFolder::classes() {
  if (!classes_) classes_ = goldens_among(files_.files(kGoldenType), false);
  return *classes_;
}

}  // namespace gitapi::formats::python
