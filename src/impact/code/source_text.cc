#include "impact/code/source_text.h"

#include <algorithm>
#include <utility>

#include "gitapi/model/text.h"

namespace gitapi::impact {
namespace {

std::string spliced(std::string_view text, std::vector<TextEdit>& edits) {
  std::ranges::stable_sort(edits, {}, [](const TextEdit& edit) { return std::pair(edit.begin, edit.end); });
  std::string result;
  std::size_t at = 0;
  for (const TextEdit& edit : edits) {
    if (edit.begin > at) result += text.substr(at, edit.begin - at);
    result += edit.text;
    at = edit.end;
  }
  return result += text.substr(at);
}

}  // namespace

SourceText::SourceText(std::string bytes, bool is_notebook) : bytes_(std::move(bytes)) {
  if (is_notebook) {
    error_ = notebook_.emplace(bytes_).error();
  } else {
    decoded_ = python::syntax::decode(bytes_, storage_);
    error_ = decoded_.error;
  }
}

const Lines& SourceText::lines() const {
  return lines_ ? *lines_ : lines_.emplace(notebook_ ? notebook_->written() : decoded_.text);
}

Place SourceText::place_of(int line) const {
  Place place{.line = line, .source = std::string(trimmed(lines().text_of(line)))};
  if (!notebook_) return place;
  const Notebook::Origin origin = notebook_->origin_of(lines().start_of(line));
  place.line = (json_lines_ ? *json_lines_ : json_lines_.emplace(bytes_)).line_at(origin.offset);
  place.cell = origin.cell;
  return place;
}

std::vector<std::pair<Place, std::string>> SourceText::skipped() const {
  std::vector<std::pair<Place, std::string>> cells;
  if (!notebook_) return cells;
  for (const Notebook::Skipped& cell : notebook_->skipped())
    cells.emplace_back(place_of(lines().line_at(cell.offset)), cell.reason);
  return cells;
}

std::optional<std::string> SourceText::edited(std::vector<TextEdit> edits) const {
  if (!notebook_) {
    if (python::syntax::encode(decoded_.text, decoded_.encoding) != bytes_) return std::nullopt;
    return python::syntax::encode(spliced(decoded_.text, edits), decoded_.encoding);
  }
  for (TextEdit& edit : edits) {
    edit = {notebook_->origin_of(edit.begin).offset,
            notebook_->origin_of(edit.end, edit.end > edit.begin).offset, json_escaped(edit.text)};
  }
  return spliced(bytes_, edits);
}

}  // namespace gitapi::impact
