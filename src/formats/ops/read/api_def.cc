#include "formats/ops/read/api_def.h"

#include <fmt/format.h>

#include <algorithm>

#include "api_def.pb.h"
#include "formats/ops/read/attr_value.h"
#include "formats/ops/read/heredoc.h"
#include "formats/shared/source_text.h"
#include "formats/shared/text_proto.h"
#include "formats/shared/text_proto_files.h"
#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/limits.h"

namespace gitapi::formats::ops {
namespace {

using Op = schema::ApiDefOp;

Visibility visibility_of(const Op& op) {
  switch (op.visibility()) {
    case Op::VISIBLE:
      return Visibility::kVisible;
    case Op::HIDDEN:
      return Visibility::kHidden;
    case Op::SKIP:
      return Visibility::kSkip;
    default:
      return Visibility::kInherited;
  }
}

TextPlace place_of(const std::string& text, const Places& places, int field, const Unfolded& file) {
  if (text.empty()) return {};
  const int line = places.line(field);
  return {line, std::ranges::binary_search(file.openings, line)};
}

std::vector<ArgumentDoc> read_arguments(const google::protobuf::RepeatedPtrField<Op::Argument>& arguments,
                                        int field, const Places& places, const Unfolded& file) {
  std::vector<ArgumentDoc> docs;
  for (int i = 0; i < arguments.size(); ++i) {
    const Op::Argument& argument = arguments[i];
    docs.push_back(
        {argument.name(), argument.rename_to(), argument.description(), {}, places.line(field, i)});
    docs.back().description_place = place_of(argument.description(), places.inside(field, i, argument),
                                             Op::Argument::kDescriptionFieldNumber, file);
    if (argument.has_default_value()) docs.back().default_value = value_text(argument.default_value());
  }
  return docs;
}

ApiDef read_op(const Op& op, const Places& places, const Unfolded& file) {
  ApiDef def{.name = op.graph_op_name(),
             .line = places.line(Op::kGraphOpNameFieldNumber),
             .visibility = visibility_of(op),
             .inputs = read_arguments(op.in_arg(), Op::kInArgFieldNumber, places, file),
             .outputs = read_arguments(op.out_arg(), Op::kOutArgFieldNumber, places, file),
             .attrs = read_arguments(op.attr(), Op::kAttrFieldNumber, places, file),
             .arg_order = {op.arg_order().begin(), op.arg_order().end()},
             .summary = op.summary(),
             .description = op.description(),
             .description_prefix = op.description_prefix(),
             .description_suffix = op.description_suffix(),
             .deprecation_message = op.deprecation_message(),
             .deprecation_version = op.deprecation_version(),
             .summary_place = place_of(op.summary(), places, Op::kSummaryFieldNumber, file),
             .description_place = place_of(op.description(), places, Op::kDescriptionFieldNumber, file)};
  for (int i = 0; i < op.endpoint_size(); ++i) {
    const Op::Endpoint& endpoint = op.endpoint(i);
    def.endpoints.push_back({endpoint.name(),
                             endpoint.deprecated() || !endpoint.deprecation_message().empty(),
                             endpoint.deprecation_version(), places.line(Op::kEndpointFieldNumber, i)});
  }
  return def;
}

ApiDefFile parse_api_def(std::string_view text) {
  // Markers inside a heredoc would parse as prose.
  ApiDefFile file;
  file.error = find_conflict_markers(text);
  if (file.error) return file;
  Unfolded unfolded = unfold_heredocs(text);
  if (unfolded.error) {
    file.error = std::move(unfolded.error);
    return file;
  }
  if (unfolded.text.find("DT_") != std::string::npos) unfolded.text = quote_data_types(unfolded.text);

  schema::ApiDefFile message;
  const TextProto proto(unfolded.text, message, 1);
  file.error = proto.error();
  file.warning = proto.warning();
  constexpr int kField = schema::ApiDefFile::kOpFieldNumber;
  for (int i = 0; i < message.op_size() && !file.error; ++i) {
    ApiDef op = read_op(message.op(i), proto.places().inside(kField, i, message.op(i)), unfolded);
    op.unknown = proto.unknown_in(proto.places().position(kField, i));
    if (op.name.empty()) file.error = Problem{proto.places().line(kField, i), "an op has no graph_op_name"};
    if (std::max({op.inputs.size(), op.outputs.size(), op.attrs.size(), op.endpoints.size()}) >
        kMaxParameters) {
      file.error =
          Problem{op.line, fmt::format("{} has more entries than the limit of {}", op.name, kMaxParameters)};
    }
    file.ops.push_back(std::move(op));
  }
  return file;
}

}  // namespace

SharedFile read_op_file(std::string_view bytes) {
  std::string storage;
  const std::string_view text = clean_text(bytes, storage);
  const TextProtoContent content = content_of(text);
  if (content == TextProtoContent::kOpList) {
    ApiFile list;
    list.type = &kOpListType;
    return std::make_shared<const ApiFile>(std::move(list));
  }
  if (content != TextProtoContent::kApiDef) return nullptr;
  ApiDefFile file = parse_api_def(text);
  if (file.error) return unparsed_file(kApiDefType, explain_failure(text, *file.error), text);
  return std::make_shared<const ApiDefFile>(std::move(file));
}

}  // namespace gitapi::formats::ops
