#include "gitapi/report/listing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gitapi/model/text.h"
#include "report/json_value.h"
#include "report/text/page.h"

namespace gitapi::report {
namespace {

std::string declaration_of(const ListedSymbol& listed, const Naming& naming) {
  const std::string name = shown_name(naming, listed.symbol);
  if (!listed.shown.empty()) return fmt::format("{}  {}", name, listed.shown);
  if (!listed.signature.empty()) return name + listed.signature.text();
  const bool has_type =
      !listed.type.empty() && listed.subject != Subject::kModule && listed.subject != Subject::kClass;
  return has_type ? fmt::format("{}: {}", name, listed.type) : name;
}

std::string deprecation_note(const ListedSymbol& listed) {
  if (listed.deprecation)
    return listed.deprecation->empty() ? "deprecated" : "deprecated: " + *listed.deprecation;
  return listed.deprecated_parts.empty() ? "" : "has deprecated " + join(listed.deprecated_parts, ", ");
}

Json parameter_json(const Parameter& param) {
  JsonObject object(4);
  object.add_unless_empty("name", param.name);
  object.add_unless_empty("type", param.type);
  object.add_if_present("default", param.default_value);
  if (param.passing != Parameter::Passing::kEitherWay)
    object.add("only", param.passing == Parameter::Passing::kByKeyword ? "keyword" : "position");
  return object.take();
}

Json listed_json(const ListedSymbol& listed) {
  JsonObject object(14);
  object.add("symbol", listed.symbol);
  object.add("kind", listed_kind(listed.subject));
  object.add_unless_empty("shown", listed.shown);
  if (!listed.signature.empty()) {
    const auto params = listed.signature.params();
    object.add("signature", listed.signature.text());
    object.add("params", json_array(std::vector(params.begin(), params.end()), parameter_json));
  }
  object.add_unless_empty("type", listed.type);
  if (listed.lineage.size() > 1)
    object.add("bases", std::vector(listed.lineage.begin() + 1, listed.lineage.end()));
  object.add("stability", name_of(listed.stability));
  object.add_if_present("deprecated", listed.deprecation);
  object.add_unless_empty("deprecated_parts", listed.deprecated_parts);
  object.add("surface", listed.surface);
  object.add("format", listed.format);
  object.add("file", listed.file);
  object.add("line", listed.line);
  return object.take();
}

}  // namespace

std::string listed_kind(Subject subject) { return replaced(name_of(subject), " ", "_"); }

std::string listing_text(const std::vector<ListedSymbol>& symbols, const Review& about,
                         const Options& options) {
  struct Row {
    const ListedSymbol* first;
    std::string declaration;
    std::vector<std::string> places;
  };
  const TextPage page(options);
  const bool has_one_surface = std::ranges::all_of(
      symbols, [&](const ListedSymbol& listed) { return listed.surface == symbols.front().surface; });
  std::string text;
  // A symbol has one line for all the surfaces that agree on it.
  for (auto next = symbols.begin(); next != symbols.end();) {
    std::vector<Row> rows;
    for (const std::string& symbol = next->symbol; next != symbols.end() && next->symbol == symbol; ++next) {
      const std::string declaration = declaration_of(*next, about.naming);
      auto row = std::ranges::find_if(rows, [&](const Row& other) {
        return !page.verbose() && other.declaration == declaration && other.first->subject == next->subject &&
               other.first->stability == next->stability &&
               deprecation_note(*other.first) == deprecation_note(*next);
      });
      if (row == rows.end()) row = rows.insert(row, {&*next, declaration});
      row->places.push_back(shown_surface(about.naming, next->surface));
    }
    for (const auto& [first, declaration, places] : rows) {
      text += page.ink(fmt::format("{:<11}", listed_kind(first->subject)), Ink::kDim) + page.ink(declaration);
      if (!has_one_surface) text += "  " + page.ink("[" + join(places, " ") + "]", Ink::kDim);
      if (first->stability != Stability::kStable)
        text += "  " + page.ink(name_of(first->stability), Ink::kCyan);
      if (const std::string note = deprecation_note(*first); !note.empty())
        text += "  " + page.ink(note, Ink::kCyan);
      if (page.verbose()) text += "  " + page.ink(fmt::format("{}:{}", first->file, first->line), Ink::kDim);
      text += '\n';
    }
  }
  return text;
}

std::string listing_json(const std::vector<ListedSymbol>& symbols, const Review& about) {
  const Json review = json_of(about);
  JsonObject object(5);
  object.add("schema_version", review["schema_version"]);
  object.add("commit", review["head"]);
  object.add("complete", summarize(about).complete);
  object.add("symbols", json_array(symbols, listed_json));
  object.add("diagnostics", review["diagnostics"]);
  return json_line(object.take());
}

}  // namespace gitapi::report
