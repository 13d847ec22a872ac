#include "impact/code/notebook.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "gitapi/model/text.h"
#include "gitapi/python/syntax/parse.h"
#include "impact/code/lines.h"
#include "impact/code/magics.h"

namespace gitapi::impact {
namespace {

using nlohmann::json;

constexpr const char* kOtherFormat = "it is not a notebook of format 4";

// Where the text of each string starts, keys included. The library keeps no positions.
std::vector<std::size_t> string_starts(std::string_view text) {
  std::vector<std::size_t> starts;
  for (std::size_t at = text.find('"'); at < text.size(); at = text.find('"', at + 1)) {
    starts.push_back(++at);
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  }
  return starts;
}

// Each string value becomes a binary one, whose subtype is the string's number.
json parse_numbering_strings(std::string_view text) {
  std::uint64_t count = 0;
  return json::parse(text, [&](int, json::parse_event_t event, json& parsed) {
    if (event == json::parse_event_t::key) ++count;
    if (event == json::parse_event_t::value && parsed.is_string()) {
      const auto& value = parsed.get_ref<const std::string&>();
      parsed = json::binary({value.begin(), value.end()}, count++);
    }
    return true;
  });
}

std::string string_in(const json& value) { return {value.get_binary().begin(), value.get_binary().end()}; }

bool runs_python(const json& notebook) {
  const json::json_pointer language("/metadata/kernelspec/language");
  return !notebook.contains(language) || lower_case(string_in(notebook.at(language))).starts_with("python");
}

// How many bytes the first character of a JSON string takes there, and how many in UTF-8.
std::pair<std::size_t, std::size_t> character_sizes(std::string_view text) {
  if (!text.starts_with("\\u")) return {text.starts_with('\\') ? 2 : 1, 1};
  unsigned code = 0;
  std::from_chars(&text[2], &text[6], code, 16);
  if (code >= 0xd800 && code < 0xdc00) return {12, 4};
  return {6, code < 0x80 ? 1 : code < 0x800 ? 2 : 3};
}

std::optional<Problem> syntax_error(std::string_view cell) {
  return python::syntax::parse(cell, python::syntax::Bodies::kParse).error;
}

}  // namespace

Notebook::Notebook(std::string_view json) : json_(json) {
  try {
    read_cells();
  } catch (const json::parse_error& error) {
    error_ = {Lines(json_).line_at(error.byte - 1), "the notebook is not JSON"};
  } catch (const json::exception&) {
    error_ = {1, kOtherFormat};
  }
}

void Notebook::read_cells() {
  const json notebook = parse_numbering_strings(json_);
  if (!runs_python(notebook)) return;
  const std::vector<std::size_t> starts = string_starts(json_);
  int number = 0;
  for (const json& cell : notebook.at("cells").get_ref<const json::array_t&>()) {
    ++number;
    const std::string type = string_in(cell.at("cell_type"));
    if (type == "markdown" || type == "raw") continue;
    if (type != "code") error_ = {1, kOtherFormat};
    for (const json& piece : cell.at("source")) {  // a lone string gives itself
      const std::string text = string_in(piece);
      pieces_.push_back({written_.size(), text.size(), {starts.at(piece.get_binary().subtype()), number}});
      written_ += text;
    }
    end_cell();
  }
}

void Notebook::end_cell() {
  written_ += '\n';
  std::string cell = written_.substr(program_.size());
  if (is_in_other_language(cell)) {
    cell = blanked(cell);
  } else if (syntax_error(cell)) {
    cell = without_magics(cell);
    if (const std::optional<Problem> error = syntax_error(cell)) {
      const std::size_t offset = std::min(Lines(cell).start_of(error->line), cell.size() - 1);
      skipped_.push_back({program_.size() + offset, "it cannot be parsed: " + error->reason});
      cell = blanked(cell);
    }
  }
  program_ += cell;
}

Notebook::Origin Notebook::origin_of(std::size_t offset, bool is_end) const {
  if (pieces_.empty()) return {};
  const auto next = std::ranges::upper_bound(pieces_, offset - (is_end ? 1 : 0), {}, &Piece::start);
  const Piece& piece = next == pieces_.begin() ? *next : *(next - 1);
  Origin origin = piece.origin;
  for (std::size_t at = piece.start; at < std::min(offset, piece.start + piece.size);) {
    const auto [in_json, in_text] = character_sizes(json_.substr(origin.offset));
    origin.offset += in_json;
    at += in_text;
  }
  return origin;
}

std::string json_escaped(const std::string& text) {
  const std::string quoted = json(text).dump();
  return quoted.substr(1, quoted.size() - 2);
}

}  // namespace gitapi::impact
