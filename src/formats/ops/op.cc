#include "formats/ops/op.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/shared/text_proto_files.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::ops {
namespace {

void replace_if_set(std::string& text, const std::string& later) {
  if (!later.empty()) text = later;
}

void apply_arguments(std::vector<ArgumentDoc>& arguments, const std::vector<ArgumentDoc>& layer) {
  for (const ArgumentDoc& later : layer) {
    const auto same = std::ranges::find(arguments, later.name, &ArgumentDoc::name);
    if (same == arguments.end()) {
      arguments.push_back(later);
      continue;
    }
    replace_if_set(same->rename_to, later.rename_to);
    replace_if_set(same->description, later.description);
    if (later.default_value) same->default_value = later.default_value;
    same->line = later.line;
    same->description_place = later.description_place;
  }
}

std::vector<SignaturePiece> typed_pieces(const Signature& /*signature*/, std::span<const Parameter> shown) {
  std::vector<SignaturePiece> pieces;
  pieces.reserve(shown.size());
  for (const Parameter& param : shown) pieces.push_back({param.name, param.name + ": " + param.type});
  return pieces;
}

constexpr Spelling kOpSpelling{.pieces = typed_pieces, .result_sign = " -> "};

SpelledSignature spell_arguments(const std::vector<OpArgument>& arguments, std::string result) {
  Signature signature{.result = std::move(result)};
  for (const OpArgument& argument : arguments)
    signature.params.push_back({.name = argument.name, .type = type_text(argument)});
  return {std::make_shared<const Signature>(std::move(signature)), &kOpSpelling};
}

}  // namespace

const FileType kApiDefType{
    .name = "api_def", .file_name_for = api_def_file_name, .repeats_across_folders = true};
const FileType kOpListType{.name = "op list",
                           .counts_under = names_op_list,
                           .otherwise = "its op has no graph_op_name",
                           .is_read_in_pairs = true};

std::vector<std::string_view> ApiDefFile::names() const {
  std::vector<std::string_view> names;
  names.reserve(ops.size());
  for (const ApiDef& op : ops) names.emplace_back(op.name);
  return names;
}

std::optional<std::string> deprecation_of(const ApiDef& op) {
  const std::string& message = op.deprecation_message;
  if (op.deprecation_version == 0) return message.empty() ? std::nullopt : std::optional(message);
  return fmt::format("from version {}{}{}", op.deprecation_version, message.empty() ? "" : ". ", message);
}

void apply_layer(ApiDef& op, const ApiDef& layer) {
  op.line = layer.line;
  op.summary_place = layer.summary_place;
  op.description_place = layer.description_prefix.empty() ? layer.description_place : TextPlace{};
  for (auto* arguments : {&op.inputs, &op.outputs, &op.attrs}) {
    for (ArgumentDoc& argument : *arguments) argument.description_place = {};
  }
  if (layer.visibility != Visibility::kInherited) op.visibility = layer.visibility;
  if (!layer.endpoints.empty()) op.endpoints = layer.endpoints;
  apply_arguments(op.inputs, layer.inputs);
  apply_arguments(op.outputs, layer.outputs);
  apply_arguments(op.attrs, layer.attrs);
  if (!layer.arg_order.empty()) op.arg_order = layer.arg_order;
  replace_if_set(op.summary, layer.summary);
  replace_if_set(op.description, layer.description);
  if (!layer.description_prefix.empty()) op.description = layer.description_prefix + "\n" + op.description;
  if (!layer.description_suffix.empty()) op.description += "\n" + layer.description_suffix;
  // TensorFlow's merge drops these two, but whoever writes them means to deprecate the op.
  replace_if_set(op.deprecation_message, layer.deprecation_message);
  if (layer.deprecation_version != 0) op.deprecation_version = layer.deprecation_version;
  op.unknown += layer.unknown;
}

std::string python_name(const std::string& endpoint) {
  const auto is_lower = [&](std::size_t at) {
    return at < endpoint.size() && endpoint[at] >= 'a' && endpoint[at] <= 'z';
  };
  std::string name;
  for (std::size_t i = 0; i < endpoint.size(); ++i) {
    const bool capital = endpoint[i] >= 'A' && endpoint[i] <= 'Z';
    const bool opens_part = i == 0 || endpoint[i - 1] == '.' || endpoint[i - 1] == '_';
    if (capital && !opens_part && (is_lower(i - 1) || is_lower(i + 1))) name += '_';
    name += endpoint[i];
  }
  return lower_case(name);
}

std::string type_text(const OpArgument& argument) {
  std::string text = argument.is_ref ? "ref " : "";
  if (!argument.number_attr.empty()) text += argument.number_attr + " * ";
  return text + argument.type + argument.type_attr + argument.type_list_attr;
}

SpelledSignature signature_of(const OpDef& op) {
  return spell_arguments(op.inputs, spell_arguments(op.outputs, {}).text());
}

}  // namespace gitapi::formats::ops
