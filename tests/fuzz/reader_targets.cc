#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "formats/golden/read/argspec.h"
#include "formats/golden/read/parse.h"
#include "formats/ops/read/api_def.h"
#include "formats/ops/read/heredoc.h"
#include "formats/ops/read/op_list.h"
#include "fuzz/targets.h"
#include "gitapi/python/api/spelling.h"

namespace gitapi::fuzz {
namespace {

using namespace formats::ops;
using namespace formats::golden;

std::string text_of(const std::optional<Problem>& problem) {
  return problem ? fmt::format("{}: {}", problem->line, problem->reason) : "";
}

std::string text_of(const Namespace& golden) {
  std::string text =
      fmt::format("{} {} {} {} {} {}\n", golden.path, static_cast<int>(golden.body), golden.line,
                  fmt::join(golden.lineage, ","), golden.class_style, golden.unknown);
  for (const auto& [member, line] : golden.members) {
    text +=
        fmt::format("{} {} {} {} {} {} {} {} {} {{{}}}\n", line, member->name, static_cast<int>(member->kind),
                    member->type, member->signature ? to_python(*member->signature) : "",
                    member->facts().unread_signature, member->number.value_or(-1), member->facts().options,
                    member->facts().unknown, member->nested ? text_of(*member->nested) : "");
  }
  return text;
}

std::string text_of(const SharedFile& file) {
  if (file == nullptr || file->error) return file == nullptr ? "no golden" : text_of(file->error);
  return text_of(file->warning) + "\n" + text_of(static_cast<const GoldenFile&>(*file).golden);
}

std::string text_of(const OpDef& op) {
  std::string text =
      fmt::format("{} {} {} {} {} {} {}", op.name, signature_of(op).text(), fmt::join(op.flags, ","),
                  op.deprecation.value_or(""), op.summary, op.description, op.unknown);
  for (const OpAttr& attr : op.attrs) {
    text += fmt::format(" {}:{}={}", attr.name, attr.type, attr.default_value.value_or(""));
  }
  return text;
}

// The ops of the whole list that the short cut did not parse.
std::multiset<std::string> left_out(const OpListSide& whole, const OpListSide& split) {
  std::multiset<std::string> rest;
  auto given = split.ops.begin();
  for (const OpDef& op : whole.ops) {
    if (given != split.ops.end() && given->line == op.line && text_of(*given) == text_of(op)) {
      ++given;
    } else {
      rest.insert(text_of(op));
    }
  }
  require(given == split.ops.end(), "each op is as in the whole list, on the same line");
  return rest;
}

bool has_op(const OpListSide& side, const std::string& name) {
  return std::any_of(side.ops.begin(), side.ops.end(), [&](const OpDef& op) { return op.name == name; });
}

void require_no_false_absence(const OpListSide& whole, const OpListSide& split,
                              const OpListSide& other_split) {
  for (const OpDef& op : other_split.ops) {
    require(has_op(split, op.name) == has_op(whole, op.name), "an op seems absent only where it is");
  }
}

}  // namespace

void heredoc(std::string_view bytes) {
  const auto line_ends = [](std::string_view text) { return std::count(text.begin(), text.end(), '\n'); };
  const Unfolded unfolded = unfold_heredocs(bytes);
  if (unfolded.error) {
    require(unfolded.error->line >= 1 && unfolded.error->line <= line_ends(bytes) + 1, "the line exists");
  } else {
    require(line_ends(unfolded.text) == line_ends(bytes), "lines keep their numbers");
    require(bytes.find("<<") != std::string_view::npos || unfolded.text == bytes, "plain text is kept");
  }
  read_op_file(bytes);
}

void argspec(std::string_view bytes) {
  std::optional<Argspec> read = parse_argspec(bytes);
  if (!read) return;
  require(to_python(read->signature).starts_with('('), "it can be printed");
  std::vector<Parameter>& params = read->signature.params;
  std::erase_if(params, [](const Parameter& one) { return one.passing == Parameter::Passing::kByKeyword; });
  require(std::ranges::is_partitioned(params, [](const Parameter& one) { return !one.default_value; }),
          "defaults belong to the last positional parameters");
}

void golden(std::string_view bytes) {
  const auto [before, after] = two_sides(bytes);
  BlockCache cache;
  for (const std::string& text : {before, after}) {
    require(text_of(read_golden(text, &cache)) == text_of(read_golden(text, nullptr)),
            "blocks give what the whole file gives");
  }
}

void op_list(std::string_view bytes) {
  const auto [before, after] = two_sides(bytes);
  const OpLists whole = read_op_lists(before, after, nullptr);
  OpCache cache;
  const OpLists split = read_op_lists(before, after, &cache);
  // A fault in text that both sides share is no change, and the short cut does not look there.
  if (whole.before.error && whole.after.error) return;
  require(text_of(whole.before.error) == text_of(split.before.error) &&
              text_of(whole.after.error) == text_of(split.after.error),
          "a new fault is found");
  if (whole.before.error || whole.after.error) return;
  require(left_out(whole.before, split.before) == left_out(whole.after, split.after),
          "only what both sides hold is left out");
  require_no_false_absence(whole.before, split.before, split.after);
  require_no_false_absence(whole.after, split.after, split.before);
}

}  // namespace gitapi::fuzz
