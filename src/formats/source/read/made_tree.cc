#include "formats/source/read/made_tree.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace {

template <typename Item>
void replace_item(std::vector<Item>& items, std::string_view name, const Item* item) {
  auto place = std::ranges::lower_bound(items, name, {}, &Item::name);
  if (place != items.end() && place->name == name) place = items.erase(place);
  if (item != nullptr) items.insert(place, *item);
}

ObjectId id_after_edit(const ObjectId& id, std::string_view name, const SourceFile* file) {
  std::string text = id.hex().append(name).append(file != nullptr ? file->id.hex() : "");
  ObjectId edited;
  for (std::size_t at = 0; at < ObjectId::kSize; at += sizeof(std::size_t)) {
    const std::size_t part = TextHash()(text += '.');
    std::memcpy(&edited.bytes[at], &part, std::min(sizeof part, ObjectId::kSize - at));
  }
  return edited;
}

}  // namespace

std::shared_ptr<const SourceFolder> with_file(const SourceFolder* folder, std::string_view name,
                                              const SourceFile* file) {
  SourceFolder copy = folder != nullptr ? *folder : SourceFolder();
  copy.id = id_after_edit(copy.id, name, file);
  if (const std::size_t slash = name.find('/'); slash == std::string_view::npos) {
    replace_item(copy.files, name, file);
  } else {
    const auto known = std::ranges::find(copy.folders, name.substr(0, slash), &SourceFolder::Child::name);
    SourceFolder::Child child =
        known != copy.folders.end() ? *known : SourceFolder::Child{std::string(name.substr(0, slash))};
    child.folder = with_file(child.folder.get(), name.substr(slash + 1), file);
    replace_item(copy.folders, child.name, child.folder != nullptr ? &child : nullptr);
  }
  return copy.files.empty() && copy.folders.empty() ? nullptr
                                                    : std::make_shared<const SourceFolder>(std::move(copy));
}

}  // namespace gitapi::formats::source
