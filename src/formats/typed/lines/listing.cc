#include "formats/typed/lines/listing.h"

#include <algorithm>

#include "formats/shared/source_text.h"
#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed {
namespace {

// Enough to start mending a file that is wrong throughout.
constexpr std::size_t kMostGaps = 20;

}  // namespace

Listing::Listing(const FileType& file_type, std::string_view bytes) {
  type = &file_type;
  std::string storage;
  text_ = clean_text(bytes, storage);
}

std::vector<Line> Listing::lines() const {
  std::vector<Line> all;
  int number = 0;
  const std::vector<std::string_view> raw = split(text_, '\n');
  all.reserve(raw.size());
  for (std::string_view line : raw) {
    ++number;
    // Scripts append one file to another, with its byte-order mark.
    if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    line = trimmed(line);
    if (!line.empty()) all.push_back({line, number});
  }
  return all;
}

void Listing::skip(const Line& line, std::string_view reason) {
  skipped.push_back(line.text);
  if (gaps.size() == kMostGaps) return;
  if (!is_conflict_marker(line.text)) {
    gaps.push_back({line.number, std::string(reason)});
  } else if (line.text[0] == '<' || gaps.empty()) {
    gaps.push_back({line.number, std::string(kConflictReason)});
  }
}

void Listing::index_blocks() {
  keys_.reserve(blocks.size());
  for (const Block& block : blocks) keys_.emplace_back(block.key);
  if (!std::ranges::is_sorted(keys_)) std::ranges::sort(keys_);
  keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
}

bool Listing::has(std::string_view key) const { return std::ranges::binary_search(keys_, key); }

}  // namespace gitapi::formats::typed
