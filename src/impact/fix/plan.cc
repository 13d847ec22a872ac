#include "impact/fix/plan.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

std::string_view newline_near(std::string_view text, std::size_t at) {
  at = line_end(text, at) < text.size() ? line_end(text, at) : line_end(text, 0);
  return at == text.size() ? "\n" : text.substr(at, text.substr(at).starts_with("\r\n") ? 2 : 1);
}

TextEdit insertion(std::string_view text, const Stmt& anchor, const std::vector<std::string>& statements) {
  const auto [begin, end] = anchor.span;
  const std::string_view indent = text.substr(line_start(text, begin), begin - line_start(text, begin));
  const std::string_view rest = trimmed(text.substr(end, line_end(text, end) - end));
  const bool shares_line =
      indent.find_first_not_of(" \t\f") != indent.npos || !(rest.empty() || rest.starts_with('#'));
  const std::string lead = shares_line ? "; " : std::string(newline_near(text, end)).append(indent);
  const std::size_t at = shares_line ? end : line_end(text, end);
  return {at, at, lead + join(statements, lead)};
}

}  // namespace

void Plan::replace(std::size_t start, std::string_view old, std::string now) {
  if (start > text.size() || !text.substr(start).starts_with(old)) throw Uncertain();
  edits.push_back({start, start + old.size(), std::move(now)});
}

void Plan::add_after(const Stmt& anchor, const std::string& statement) {
  if (std::ranges::count(added[&anchor], statement) == 0) added[&anchor].push_back(statement);
}

void Plan::take(Plan&& other) {
  std::ranges::move(other.edits, std::back_inserter(edits));
  names.merge(other.names);
  keywords.merge(other.keywords);
  dotted.merge(other.dotted);
  imports.merge(other.imports);
  for (const auto& [anchor, statements] : other.added) {
    for (const std::string& statement : statements) add_after(*anchor, statement);
  }
}

std::vector<TextEdit> Plan::all_edits() const {
  std::vector<TextEdit> all = edits;
  for (const auto& [anchor, statements] : added) all.push_back(insertion(text, *anchor, statements));
  return all;
}

std::size_t line_start(std::string_view text, std::size_t at) {
  return text.substr(0, at).find_last_of("\r\n") + 1;
}

std::size_t line_end(std::string_view text, std::size_t at) {
  return std::min(text.find_first_of("\r\n", at), text.size());
}

std::size_t gap_end(std::string_view text, std::size_t at, std::string_view also) {
  constexpr std::string_view kBlanks = " \t\f\r\n\\";
  while (at < text.size() &&
         (text[at] == '#' || kBlanks.find(text[at]) != kBlanks.npos || also.find(text[at]) != also.npos))
    at = text[at] == '#' ? line_end(text, at) : at + 1;
  return at;
}

}  // namespace gitapi::impact
