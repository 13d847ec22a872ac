#include "formats/dotnet/reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/dotnet/grammar.h"
#include "formats/typed/lines/listing.h"
#include "gitapi/model/limits.h"

namespace gitapi::formats::dotnet {
namespace {

bool has_too_many(std::string_view list) {
  return list.size() > kMaxParameters && items_of(list).size() > kMaxParameters;
}

}  // namespace

SharedFile read_public_api(std::string_view bytes) {
  if (bytes.find('\0') != std::string_view::npos) {
    return unparsed_file(kPublicApi, {1, "it is not UTF-8 text; if it is UTF-16, save it as UTF-8"}, "");
  }
  auto file = std::make_shared<typed::Listing>(kPublicApi, bytes);
  std::string_view owner;
  for (const typed::Line& line : file->lines()) {
    if (line.text.starts_with('#') || line.text.starts_with("//")) {
      file->annotated |= line.text.starts_with("#nullable") && line.text.ends_with("enable");
      continue;
    }
    const std::optional<Entry> entry = parse_entry(without_removed_mark(line.text));
    if (!entry) {
      file->skip(line, "expected a type, or a member such as 'N.Type.Run(int count) -> void'");
    } else if (has_too_many(entry->member.params) || has_too_many(entry->member.type_parameters) ||
               (entry->owner.size() > kMaxParameters &&
                std::ranges::count(entry->owner, ',') > std::ptrdiff_t{kMaxParameters})) {
      file->skip(line, fmt::format("it has more than {} parameters", kMaxParameters));
    } else {
      if (entry->owner != owner) file->blocks.push_back({key_of_owner(entry->owner)});
      owner = entry->owner;
      file->blocks.back().lines.push_back(line);
      file->annotated |= entry->is_oblivious || entry->result.ends_with('!');
    }
  }
  file->index_blocks();
  return file;
}

}  // namespace gitapi::formats::dotnet
