#include "gitapi/policy/editing.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "gitapi/model/text.h"

namespace gitapi::policy {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

bool is_control(char c) { return (c >= 0 && c < ' ') || c == '\x7f'; }

std::string in_quotes(std::string_view text) {
  std::string written = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') written += '\\';
    written += c == '\n'       ? "\\n"
               : is_control(c) ? fmt::format("\\u{:04x}", static_cast<int>(c))
                               : std::string(1, c);
  }
  return written + '"';
}

std::string as_list(std::vector<std::string> items) {
  for (std::string& item : items) item = in_quotes(item);
  return fmt::format("[{}]", join(items, ", "));
}

std::vector<std::string> keys_of(const Entry& entry) {
  std::vector<std::string> keys = {
      "fingerprint = " + in_quotes(entry.fingerprint), "reason = " + in_quotes(entry.reason),
      "severity = " + in_quotes(name_of(entry.severity.value_or(Severity::kBreaking))),
      "surfaces = " + as_list(entry.surfaces), "names = " + as_list(entry.names)};
  if (!entry.targets.empty()) keys.push_back("targets = " + as_list(entry.targets));
  if (!entry.after.empty()) keys.push_back("after = " + in_quotes(entry.after));
  return keys;
}

// The start of each line.
std::vector<std::size_t> line_starts(std::string_view bytes) {
  std::vector<std::size_t> starts = {bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0};
  for (auto at = bytes.find('\n'); at != std::string_view::npos; at = bytes.find('\n', at + 1))
    starts.push_back(at + 1);
  return starts;
}

std::size_t offset_of(std::string_view bytes, const std::vector<std::size_t>& starts, const Position& where) {
  std::size_t at = starts.at(where.line - 1);
  for (std::size_t column = 1; column < where.column && at < bytes.size(); ++column) {
    ++at;
    while (at < bytes.size() && (static_cast<unsigned char>(bytes[at]) & 0xc0) == 0x80) ++at;
  }
  return at;
}

std::size_t after_line(std::string_view bytes, std::size_t at) {
  return std::min(bytes.find('\n', at), bytes.size() - 1) + 1;
}

// Its lines, and the blank one that sets it off. A comment above it may be about the entries that stay.
std::pair<std::size_t, std::size_t> span_of_table(std::string_view bytes,
                                                  const std::vector<std::size_t>& starts,
                                                  const Entry& entry) {
  std::size_t begin = starts.at(entry.start.line - 1);
  if (entry.start.line > 1) {
    const std::size_t above = starts[entry.start.line - 2];
    if (trimmed(bytes.substr(above, begin - above - 1)).empty()) begin = above;
  }
  return {begin, after_line(bytes, offset_of(bytes, starts, entry.end_of_values) - 1)};
}

// Its braces, and the comma after them.
std::pair<std::size_t, std::size_t> span_of_inline(std::string_view bytes,
                                                   const std::vector<std::size_t>& starts,
                                                   const Entry& entry) {
  const std::size_t begin = offset_of(bytes, starts, entry.start);
  std::size_t end = bytes.find('}', offset_of(bytes, starts, entry.end_of_values) - 1) + 1;
  std::size_t next = bytes.find_first_not_of(" \t\r\n", end);
  while (bytes[next] == '#') next = bytes.find_first_not_of(" \t\r\n", after_line(bytes, next));
  if (bytes[next] == ',') end = bytes.find_first_not_of(' ', next + 1);
  const std::size_t line = starts[entry.start.line - 1];
  const bool is_alone =
      trimmed(bytes.substr(line, begin - line)).empty() && (bytes[end] == '\n' || bytes[end] == '\r');
  return is_alone ? std::pair(line, after_line(bytes, end)) : std::pair(begin, end);
}

}  // namespace

bool Entry::accepts_the_same(const Entry& other) const {
  return std::tie(fingerprint, symbol, kind, severity, surfaces, names, targets, after) ==
         std::tie(other.fingerprint, other.symbol, other.kind, other.severity, other.surfaces, other.names,
                  other.targets, other.after);
}

std::vector<Entry> entries_of(const Policy& policy) {
  std::vector<Entry> all = policy.accepted_fingerprints;
  all.insert(all.end(), policy.accepted_symbols.begin(), policy.accepted_symbols.end());
  std::ranges::sort(all, {},
                    [](const Entry& entry) { return std::pair(entry.start.line, entry.start.column); });
  return all;
}

std::string with_entries(std::string_view bytes, const Policy& policy, std::span<const NewEntry> entries) {
  const std::string_view line_end = bytes.find("\r\n") != std::string_view::npos ? "\r\n" : "\n";
  std::string text(bytes);
  // TOML lets no [[accept]] add to a list that is written in brackets.
  if (policy.inline_entries) {
    std::string added;
    for (const NewEntry& each : entries)
      added += fmt::format("{}  {{ {} }},", line_end, join(keys_of(each.entry), ", "));
    return text.insert(offset_of(bytes, line_starts(bytes), *policy.inline_entries) + 1, added);
  }
  for (const NewEntry& each : entries) {
    if (!text.empty() && text != kByteOrderMark) {
      if (text.back() != '\n') text += line_end;
      text += line_end;
    }
    std::string comment = each.comment;
    std::ranges::replace_if(comment, is_control, ' ');
    text += fmt::format("[[accept]]  # {1}{0}{2}{0}", line_end, comment, join(keys_of(each.entry), line_end));
  }
  return text;
}

std::string without_entries(std::string_view bytes, const Policy& policy, std::span<const Entry> entries) {
  const std::vector<std::size_t> starts = line_starts(bytes);
  std::string text;
  std::size_t kept_from = 0;
  for (const Entry& entry : entries) {
    const auto [begin, end] =
        policy.inline_entries ? span_of_inline(bytes, starts, entry) : span_of_table(bytes, starts, entry);
    if (begin > kept_from) text += bytes.substr(kept_from, begin - kept_from);
    kept_from = end;
  }
  return text += bytes.substr(kept_from);
}

}  // namespace gitapi::policy
