#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "impact/code/source_text.h"
#include "impact/uses/nodes.h"

namespace gitapi::impact {

// Thrown while a fix is planned: this use is left as it is.
struct Uncertain {};

// A rewrite, kept twice: as edits of the text, and as the syntax tree that they must give.
struct Plan {
  // What a dotted name becomes: `base`, or else the variable `name`, and then `rest`, such as ".text.decode".
  struct Dotted {
    const Expr* base = nullptr;
    std::string name;
    std::string rest;
  };

  // Throws Uncertain where the text is not `old`, as when Python reads the name in another normal form.
  void replace(std::size_t start, std::string_view old, std::string now);
  void add_after(const Stmt& anchor, const std::string& statement);
  void take(Plan&& other);
  std::vector<TextEdit> all_edits() const;

  std::string_view text;
  std::vector<TextEdit> edits;
  std::map<const Expr*, std::string> names;     // of attributes and keywords
  std::map<const Expr*, std::string> keywords;  // for arguments that were positional
  std::map<const Expr*, Dotted> dotted;
  std::map<const Stmt*, std::string> imports;  // as they are to read
  std::map<const Stmt*, std::vector<std::string>> added;
};

// Where the line that holds this place starts, and where its text ends.
std::size_t line_start(std::string_view text, std::size_t at);
std::size_t line_end(std::string_view text, std::size_t at);

// Past what may lie between two tokens inside brackets, and past any of the characters `also`.
std::size_t gap_end(std::string_view text, std::size_t at, std::string_view also = {});

}  // namespace gitapi::impact
