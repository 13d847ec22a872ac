#include "formats/shared/text_proto_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "formats/shared/source_text.h"
#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/text.h"

namespace gitapi::formats {
namespace {

constexpr std::string_view kApiDefPrefix = "api_def_";

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// `start` is what every body's name starts with, and whatever must come before that.
bool has_golden_body(std::string_view text, std::string_view start) {
  for (auto at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
    const std::string_view rest = text.substr(at + start.size());
    if (rest.starts_with("class") || rest.starts_with("module") || rest.starts_with("proto")) return true;
  }
  return false;
}

SharedFile other_file(std::string_view text) {
  using enum ApiFile::Guise;
  const auto damaged = [&](const char* reason) { return untyped_file(kDamaged, {1, reason}, text); };
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      contains(text.substr(0, 2), {"\0", 1})) {
    return damaged("it is UTF-16 or binary; save it as UTF-8");
  }
  if (text.starts_with("version https://git-lfs")) {
    return damaged("it is a Git LFS pointer, not the file; store API files in git itself");
  }
  if (auto conflict = find_conflict_markers(text)) return untyped_file(kDamaged, *conflict, text);
  const std::string_view first = first_word(text);
  if (first.empty() && !contains(text, "#")) return damaged("it is empty; delete the file to remove its API");
  if (first.empty())
    return untyped_file(kStranger, {1, "it is empty but for comments; delete the file to remove its API"});
  if (first == "path") return damaged("it has no tf_module, tf_class or tf_proto block; is it truncated?");
  if (first == "op") return damaged("its op has no graph_op_name; is it truncated?");
  return untyped_file(kStranger, {1, "it is neither a golden, an api_def nor an op list"});
}

// A golden's file name spells the capital B as "-b".
std::string without_case(std::string_view name) {
  std::string text = lower_case(name);
  std::erase(text, '-');
  return text;
}

// The string that follows a field's name, where it is written in the usual way.
std::string plain_value(std::string_view rest) {
  if (!rest.starts_with(": \"")) return {};
  rest.remove_prefix(3);
  const std::string_view name = rest.substr(0, rest.find_first_of("\"\\"));
  // A string goes on where another follows it.
  const auto next = rest.find_first_not_of(" \r\n", name.size() + 1);
  const bool ends = next != std::string_view::npos && rest[name.size()] == '"' &&
                    (rest[next] == '}' || std::isalpha(static_cast<unsigned char>(rest[next])) != 0);
  return std::string(ends ? name : "");
}

class TextProtoFiling : public FolderFiling {
 public:
  TextProtoFiling()
      : FolderFiling(
            {.description = "goldens, api_defs and ops.pbtxt, named *.pbtxt", .endings = {".pbtxt"}}) {}

  SharedFile explain_unread(std::string_view bytes) const override {
    std::string storage;
    return other_file(clean_text(bytes, storage));
  }

  bool named_like_api_file(std::string_view path) const override {
    const std::string_view name = last_part(path, '/');
    const std::string_view folder = parent_of(path, '/');
    const std::vector<std::string_view> folders = split(folder, '/');
    const auto under = [&](std::string_view part) {
      return std::ranges::find(folders, part) != folders.end();
    };
    if (under("testdata")) return false;
    return names_op_list(path) || name.starts_with(kApiDefPrefix) || contains(name, ".-") ||
           (under("golden") && (under("api") || folders.front() == "golden")) || folder.ends_with("_api");
  }

  bool named_like_test_data(std::string_view folder) const override {
    const std::vector<std::string_view> parts = split(folder, '/');
    const auto is_for_tests = [](std::string_view part) {
      return part == "tests" || part.ends_with("testdata");
    };
    const auto is_for_api = [](std::string_view part) {
      return contains(part, "api") || contains(part, "golden");
    };
    return std::ranges::any_of(parts, is_for_tests) && std::ranges::none_of(parts, is_for_api);
  }

  // TensorFlow's own test makes a golden's name follow its path. An api_def's name is only a habit.
  bool may_mention(std::string_view file_name, std::string_view symbol) const override {
    const std::string stem = without_case(parent_of(file_name));
    const std::string name = without_case(symbol);
    if (parent_of(symbol).empty()) {  // an op, or a whole package
      return parent_of(stem).empty() || last_part(stem) == "raw_ops" || is_within(stem, name);
    }
    if (is_within(stem, name.substr(0, name.find('.'))))
      return is_within(stem, name) || is_within(name, stem);
    return op_named_by(file_name).empty() && !names_op_list(file_name);
  }

  bool is_named_for(std::string_view file_name, std::string_view symbol) const override {
    const std::string stem = without_case(parent_of(file_name));
    const bool is_op = parent_of(symbol).empty();
    return (is_op && names_op_list(file_name)) || is_within(stem, without_case(symbol)) ||
           stem == without_case(parent_of(symbol));
  }

  std::string_view promised_symbol(std::string_view file_name) const override {
    return op_named_by(file_name);
  }

  std::string sole_symbol(std::string_view bytes) const override {
    // A golden with a second path does not parse.
    constexpr std::string_view kPath = "path";
    if (const std::string_view first = first_word(bytes); first == kPath)
      return plain_value(bytes.substr(static_cast<std::size_t>(first.data() - bytes.data()) + kPath.size()));
    constexpr std::string_view kField = "graph_op_name";
    const auto at = bytes.find(kField);
    if (at == std::string_view::npos) return {};
    const std::string_view rest = bytes.substr(at + kField.size());
    return contains(rest, kField) ? std::string() : plain_value(rest);
  }

  // An op list is read at once, and is too large to read twice. Only a change to a class asks for the others.
  std::optional<int> tier_of(std::string_view file_name) const override {
    if (names_op_list(file_name)) return std::nullopt;
    return is_named_as_class(file_name) ? 1 : 0;
  }
};

}  // namespace

const FolderFiling& text_proto_filing() {
  static const TextProtoFiling filing;
  return filing;
}

TextProtoContent content_of(std::string_view text) {
  using enum TextProtoContent;
  const std::string_view first = first_word(text);
  if (first == "path" || first.starts_with("tf_")) {
    return contains(text, "path") && has_golden_body(text, "tf_") ? kGolden : kOther;
  }
  if (first == "op") {
    // Only the opening is searched, as an op list runs to a megabyte.
    constexpr std::size_t kOpening = 64;
    const auto brace = text.substr(static_cast<std::size_t>(first.data() - text.data()), kOpening).find('{');
    const std::string_view block =
        text.substr(static_cast<std::size_t>(first.data() - text.data()) + brace + 1);
    if (brace != std::string_view::npos && first_word(block) == "name") return kOpList;
    return contains(text, "graph_op_name") ? kApiDef : kOther;
  }
  // Conflict markers, or a field that is new to us, may come first.
  if (contains(text, "\npath:") && has_golden_body(text, "\ntf_")) return kGolden;
  return contains(text, "\nop {") && contains(text, "graph_op_name:") ? kApiDef : kOther;
}

std::string api_def_file_name(std::string_view op) { return fmt::format("{}{}.pbtxt", kApiDefPrefix, op); }

std::string_view op_named_by(std::string_view file_name) {
  return file_name.starts_with(kApiDefPrefix) ? parent_of(file_name.substr(kApiDefPrefix.size())) : "";
}

bool is_named_as_class(std::string_view file_name) {
  return last_part(parent_of(file_name)).starts_with('-');
}

bool names_op_list(std::string_view path) { return last_part(path, '/') == kOpListName; }

}  // namespace gitapi::formats
