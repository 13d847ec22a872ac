#include "formats/shared/source_text.h"

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/names.h"

namespace gitapi::formats {

std::string_view clean_text(std::string_view bytes, std::string& storage) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  auto at = bytes.find('\r');
  if (at == std::string_view::npos) return bytes;
  storage.clear();
  storage.reserve(bytes.size());
  for (; at != std::string_view::npos; at = bytes.find('\r')) {
    storage += bytes.substr(0, at);
    bytes.remove_prefix(at + 1);
    if (!bytes.starts_with('\n')) storage += '\n';
  }
  return storage += bytes;
}

int count_lines(std::string_view text) {
  // Runs of a fixed length let the compiler vectorise this at -O2; an op list has 40,000 lines.
  constexpr std::size_t kRun = 128;
  int lines = 0;
  for (; text.size() >= kRun; text.remove_prefix(kRun)) {
    std::uint8_t in_run = 0;
    for (std::size_t i = 0; i < kRun; ++i) in_run += static_cast<std::uint8_t>(text[i] == '\n');
    lines += in_run;
  }
  return lines + static_cast<int>(std::ranges::count(text, '\n'));
}

std::string_view first_word(std::string_view text) {
  while (!text.empty() && (text[0] == '#' || std::isspace(static_cast<unsigned char>(text[0])) != 0)) {
    text.remove_prefix(text[0] == '#' ? std::min(text.find('\n'), text.size()) : 1);
  }
  const auto end = std::ranges::find_if_not(text, is_word_character);
  return text.substr(0, std::max<std::size_t>(static_cast<std::size_t>(end - text.begin()), 1));
}

Problem explain_failure(std::string_view text, Problem complaint) {
  if (auto conflict = find_conflict_markers(text)) return *conflict;
  // In a file of several lines, the parser fails on the very last only for want of more.
  const int last_line = count_lines(text) + 1;
  if (last_line > 1 && complaint.line >= last_line && !complaint.reason.starts_with("blocks nest")) {
    return {last_line - static_cast<int>(text.ends_with('\n')),
            "it ends inside a block, so it is truncated or lacks a closing brace"};
  }
  return complaint;
}

}  // namespace gitapi::formats
