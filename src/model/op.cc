#include "gitapi/model/op.h"

#include <algorithm>

#include "gitapi/model/text.h"

namespace gitapi {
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
  }
}

std::string list_text(const std::vector<OpArgument>& arguments) {
  std::vector<std::string> parts;
  parts.reserve(arguments.size());
  for (const OpArgument& argument : arguments) parts.push_back(argument.name + ": " + type_text(argument));
  return "(" + join(parts, ", ") + ")";
}

}  // namespace

void apply_layer(ApiDef& op, const ApiDef& layer) {
  op.line = layer.line;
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

std::string signature_text(const OpDef& op) { return list_text(op.inputs) + " -> " + list_text(op.outputs); }

}  // namespace gitapi
