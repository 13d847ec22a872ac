#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "formats/ops/read/attr_value.h"
#include "formats/ops/read/op_blocks.h"
#include "formats/ops/read/op_list.h"
#include "formats/shared/source_text.h"
#include "formats/shared/text_proto.h"
#include "gitapi/model/bounded_cache.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"
#include "op_list.pb.h"

namespace gitapi::formats::ops {
namespace {

using schema::RegisteredOp;

std::vector<OpArgument> read_arguments(
    const google::protobuf::RepeatedPtrField<RegisteredOp::Argument>& arguments, int field,
    const Places& places) {
  std::vector<OpArgument> result;
  for (int i = 0; i < arguments.size(); ++i) {
    const RegisteredOp::Argument& argument = arguments[i];
    result.push_back({argument.name(), argument.type(), argument.type_attr(), argument.type_list_attr(),
                      argument.number_attr(), argument.is_ref(), argument.description(),
                      places.line(field, i)});
  }
  return result;
}

OpAttr read_attr(const RegisteredOp::Attr& attr, int line) {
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

std::vector<std::string> flags_of(const RegisteredOp& op) {
  std::vector<std::string> flags;
  if (op.is_commutative()) flags.emplace_back("is_commutative");
  if (op.is_aggregate()) flags.emplace_back("is_aggregate");
  if (op.is_stateful()) flags.emplace_back("is_stateful");
  if (op.allows_uninitialized_input()) flags.emplace_back("allows_uninitialized_input");
  if (op.is_distributed_communication()) flags.emplace_back("is_distributed_communication");
  for (const std::string& name : op.control_output()) flags.push_back("control_output " + name);
  return flags;
}

OpDef read_op(const RegisteredOp& op, const Places& places) {
  OpDef def{.name = op.name(),
            .line = places.line(RegisteredOp::kNameFieldNumber),
            .inputs = read_arguments(op.input_arg(), RegisteredOp::kInputArgFieldNumber, places),
            .outputs = read_arguments(op.output_arg(), RegisteredOp::kOutputArgFieldNumber, places),
            .flags = flags_of(op),
            .summary = op.summary(),
            .description = op.description()};
  for (int i = 0; i < op.attr_size(); ++i) {
    def.attrs.push_back(read_attr(op.attr(i), places.line(RegisteredOp::kAttrFieldNumber, i)));
  }
  if (op.has_deprecation()) def.deprecation = op.deprecation().explanation();
  return def;
}

OpListSide read_piece(std::string_view text) {
  schema::OpListFile message;
  const TextProto proto(quote_data_types(text), message, 1);
  OpListSide side{.error = proto.error(), .warning = proto.warning()};
  constexpr int kField = schema::OpListFile::kOpFieldNumber;
  for (int i = 0; i < message.op_size() && !side.error; ++i) {
    OpDef op = read_op(message.op(i), proto.places().inside(kField, i, message.op(i)));
    op.unknown = proto.unknown_in(proto.places().position(kField, i));
    if (op.name.empty()) side.error = Problem{proto.places().line(kField, i), "an op has no name"};
    if (std::max({op.inputs.size(), op.outputs.size(), op.attrs.size()}) > kMaxParameters) {
      side.error = Problem{
          op.line, fmt::format("{} has more arguments than the limit of {}", op.name, kMaxParameters)};
    }
    side.ops.push_back(std::move(op));
  }
  return side;
}

OpListSide read_whole(std::string_view text) {
  OpListSide side = read_piece(text);
  if (side.error) return {.error = explain_failure(text, *side.error)};
  return side;
}

void move_down(OpDef& op, int lines) {
  op.line += lines;
  for (OpArgument& input : op.inputs) input.line += lines;
  for (OpArgument& output : op.outputs) output.line += lines;
  for (OpAttr& attr : op.attrs) attr.line += lines;
}

}  // namespace

struct OpCache::State {
  using Parsed = std::shared_ptr<const OpListSide>;
  static constexpr std::size_t kBudget = std::size_t{3} << 20;

  std::mutex mutex;
  BoundedCache<std::string, Parsed, TextHash> blocks{kBudget};

  Parsed parse(std::string_view block) {
    std::unique_lock lock(mutex);
    if (const Parsed* known = blocks.find(block)) return *known;
    lock.unlock();
    auto parsed = std::make_shared<const OpListSide>(read_piece(block));
    lock.lock();
    blocks.insert(std::string(block), parsed, 3 * block.size() + sizeof(OpDef));
    return parsed;
  }

  // Nothing where a block has an error.
  std::optional<OpListSide> read(std::string_view text, const std::vector<std::string_view>& wanted) {
    OpListSide side;
    int above = 0;
    const char* counted = text.data();
    for (const std::string_view block : wanted) {
      above += count_lines({counted, block.data()});
      counted = block.data();
      const Parsed parsed = parse(block);
      if (parsed->error) return std::nullopt;
      if (parsed->warning && !side.warning)
        side.warning = Problem{above + parsed->warning->line, parsed->warning->reason};
      for (const OpDef& op : parsed->ops) move_down(side.ops.emplace_back(op), above);
    }
    return side;
  }
};

OpCache::OpCache() : state_(std::make_unique<State>()) {}
OpCache::~OpCache() = default;

OpLists read_op_lists(std::string_view before, std::string_view after, OpCache* cache) {
  std::string before_storage;
  std::string after_storage;
  before = clean_text(before, before_storage);
  after = clean_text(after, after_storage);
  if (const auto blocks = cache != nullptr ? differing_blocks(before, after) : std::nullopt) {
    std::optional<OpListSide> old_side = cache->state().read(before, blocks->before);
    std::optional<OpListSide> new_side = cache->state().read(after, blocks->after);
    if (old_side && new_side) return {std::move(*old_side), std::move(*new_side)};
  }
  return {read_whole(before), read_whole(after)};
}

std::optional<OpDef> read_listed_op(std::string_view list, const std::string& name) {
  std::string storage;
  list = clean_text(list, storage);
  if (list.find(name) == std::string_view::npos) return std::nullopt;
  // In the generator's layout, the other ops need not be parsed.
  if (const auto start = list.rfind(fmt::format("op {{\n  name: \"{}\"\n", name));
      start != std::string_view::npos)
    list = list.substr(start, list.find("\nop {", start) - start);
  OpListSide side = read_whole(list);
  const auto op = std::ranges::find(side.ops.rbegin(), side.ops.rend(), name, &OpDef::name);
  return op == side.ops.rend() ? std::nullopt : std::optional(std::move(*op));
}

}  // namespace gitapi::formats::ops
