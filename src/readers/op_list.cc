#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "gitapi/model/limits.h"
#include "gitapi/readers/readers.h"
#include "op_list.pb.h"
#include "readers/attr_value.h"
#include "readers/op_blocks.h"
#include "readers/source_text.h"
#include "readers/text_proto.h"

namespace gitapi::readers {
namespace {

using Op = schema::RegisteredOp;

std::vector<OpArgument> read_arguments(const google::protobuf::RepeatedPtrField<Op::Argument>& arguments,
                                       int field, const Places& places, int offset) {
  std::vector<OpArgument> result;
  for (int i = 0; i < arguments.size(); ++i) {
    const Op::Argument& argument = arguments[i];
    result.push_back({argument.name(), argument.type(), argument.type_attr(), argument.type_list_attr(),
                      argument.number_attr(), argument.is_ref(), argument.description(),
                      offset + places.line(field, i)});
  }
  return result;
}

OpAttr read_attr(const Op::Attr& attr, int line) {
  OpAttr result{.name = attr.name(), .type = attr.type(), .description = attr.description(), .line = line};
  if (attr.has_default_value()) result.default_value = value_text(attr.default_value());
  if (attr.has_minimum()) result.minimum = attr.minimum();
  if (attr.has_allowed_values()) {
    const std::vector<std::string> items = item_texts(attr.allowed_values().list());
    const std::set<std::string> distinct(items.begin(), items.end());
    result.allowed.emplace(distinct.begin(), distinct.end());
  }
  return result;
}

std::vector<std::string> flags_of(const Op& op) {
  std::vector<std::string> flags;
  if (op.is_commutative()) flags.emplace_back("is_commutative");
  if (op.is_aggregate()) flags.emplace_back("is_aggregate");
  if (op.is_stateful()) flags.emplace_back("is_stateful");
  if (op.allows_uninitialized_input()) flags.emplace_back("allows_uninitialized_input");
  if (op.is_distributed_communication()) flags.emplace_back("is_distributed_communication");
  for (const std::string& name : op.control_output()) flags.push_back("control_output " + name);
  return flags;
}

OpDef read_op(const Op& op, const Places& places, int offset) {
  OpDef def{.name = op.name(),
            .line = offset + places.line(Op::kNameFieldNumber),
            .inputs = read_arguments(op.input_arg(), Op::kInputArgFieldNumber, places, offset),
            .outputs = read_arguments(op.output_arg(), Op::kOutputArgFieldNumber, places, offset),
            .flags = flags_of(op),
            .summary = op.summary(),
            .description = op.description()};
  for (int i = 0; i < op.attr_size(); ++i) {
    def.attrs.push_back(read_attr(op.attr(i), offset + places.line(Op::kAttrFieldNumber, i)));
  }
  if (op.has_deprecation()) def.deprecation = op.deprecation().explanation();
  return def;
}

// `offset` is the number of lines above the text.
void read_piece(std::string_view text, int offset, OpListSide& side) {
  schema::OpListFile message;
  const TextProto proto(quote_data_types(text), message, 1);
  side.error = proto.error();
  if (proto.warning() && !side.warning)
    side.warning = Problem{offset + proto.warning()->line, proto.warning()->reason};
  constexpr int kField = schema::OpListFile::kOpFieldNumber;
  for (int i = 0; i < message.op_size() && !side.error; ++i) {
    OpDef op = read_op(message.op(i), proto.places().inside(kField, i, message.op(i)), offset);
    op.unknown = proto.unknown_in(proto.places().position(kField, i));
    if (op.name.empty()) side.error = Problem{proto.places().line(kField, i), "an op has no name"};
    if (std::max({op.inputs.size(), op.outputs.size(), op.attrs.size()}) > kMaxParameters) {
      side.error = Problem{
          op.line, fmt::format("{} has more arguments than the limit of {}", op.name, kMaxParameters)};
    }
    side.ops.push_back(std::move(op));
  }
}

OpListSide read_whole(std::string_view text) {
  OpListSide side;
  read_piece(text, 0, side);
  if (side.error) return {.error = explain_failure(text, *side.error)};
  return side;
}

OpListSide read_blocks(std::string_view text, const std::vector<std::string_view>& blocks) {
  OpListSide side;
  int offset = 0;
  const char* counted = text.data();
  for (const std::string_view block : blocks) {
    offset += count_lines({counted, block.data()});
    counted = block.data();
    read_piece(block, offset, side);
    if (side.error) break;
  }
  return side;
}

}  // namespace

OpLists read_op_lists(std::string_view before, std::string_view after, bool whole) {
  std::string before_storage;
  std::string after_storage;
  before = clean_text(before, before_storage);
  after = clean_text(after, after_storage);
  if (const std::optional<DifferingBlocks> blocks = whole ? std::nullopt : differing_blocks(before, after)) {
    OpLists lists{read_blocks(before, blocks->before), read_blocks(after, blocks->after)};
    if (!lists.before.error && !lists.after.error) return lists;
  }
  return {read_whole(before), read_whole(after)};
}

}  // namespace gitapi::readers
