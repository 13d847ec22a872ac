#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/python/syntax/encoding.h"
#include "impact/code/lines.h"
#include "impact/code/notebook.h"

namespace gitapi::impact {

struct Place {
  int line = 1;  // of the file
  int cell = 0;
  std::string source;
};

// Replaces the bytes from `begin` to `end` of the program.
struct TextEdit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

// A file's bytes as a Python program, and edits of that program as new bytes.
class SourceText {
 public:
  SourceText(std::string bytes, bool is_notebook);
  SourceText(const SourceText&) = delete;
  SourceText& operator=(const SourceText&) = delete;

  const std::string& bytes() const { return bytes_; }
  bool is_notebook() const { return notebook_.has_value(); }
  const std::optional<Problem>& error() const { return error_; }
  std::string_view program() const { return notebook_ ? notebook_->program() : decoded_.text; }

  Place place_of(int line) const;
  // The cells that could not be parsed, and why.
  std::vector<std::pair<Place, std::string>> skipped() const;
  // Nothing where the encoding would change other bytes, or lacks a character.
  std::optional<std::string> edited(std::vector<TextEdit> edits) const;

 private:
  const Lines& lines() const;

  std::string bytes_;
  std::string storage_;
  python::syntax::Decoded decoded_;
  std::optional<Notebook> notebook_;
  std::optional<Problem> error_;
  // Most files have no line to show.
  mutable std::optional<Lines> lines_;
  mutable std::optional<Lines> json_lines_;
};

}  // namespace gitapi::impact
