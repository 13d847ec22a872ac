#include "formats/jvm/reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/jvm/grammar.h"
#include "formats/jvm/spelling.h"
#include "formats/shared/source_text.h"
#include "formats/typed/kotlin/filing.h"
#include "formats/typed/lines/listing.h"
#include "gitapi/model/conflict_markers.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::jvm {
namespace {

using typed::Line;
using typed::Listing;

constexpr std::string_view kNoHeader = "expected a class header, such as 'public final class a/B {'";

class DumpReader {
 public:
  explicit DumpReader(Listing& dump) : dump_(dump) {}

  void run(const std::vector<Line>& lines) {
    for (const Line& line : lines) read(line);
    if (state_ == State::kInClass) {
      dump_.skip(lines.back(), "it ends inside a class, so it is truncated or lacks a closing brace");
    }
  }

 private:
  enum class State { kOutside, kInClass, kInUnreadableClass };

  void read(const Line& line) {
    if (line.text == "}" && state_ != State::kOutside) {
      state_ = State::kOutside;
    } else if (const std::optional<Header> header = parse_header(line.text)) {
      if (state_ == State::kInClass) dump_.skip(line, "the class before this one lacks its closing brace");
      std::string_view name = header->name;
      if (name.ends_with(kDefaultImpls) && name != kDefaultImpls) name.remove_suffix(kDefaultImpls.size());
      dump_.blocks.push_back({key_of_class(name), {line}});
      state_ = State::kInClass;
    } else if (state_ == State::kInClass) {
      read_member(line);
    } else if (state_ == State::kInUnreadableClass) {
      dump_.skipped.push_back(line.text);
    } else {
      dump_.skip(line, kNoHeader);
      state_ = State::kInUnreadableClass;
    }
  }

  void read_member(const Line& line) {
    const std::optional<MemberLine> member = parse_member(line.text);
    if (!member) {
      dump_.skip(line, "expected a member, such as 'public fun size ()I', or '}'");
    } else if (member->param_count > kMaxParameters) {
      dump_.skip(line, fmt::format("it has more than {} parameters", kMaxParameters));
    } else {
      dump_.blocks.back().lines.push_back(line);
    }
  }

  Listing& dump_;
  State state_ = State::kOutside;
};

}  // namespace

SharedFile read_dump(std::string_view bytes) {
  using typed::kotlin::kJvmDump;
  if (&typed::kotlin::type_by_opening(bytes) != &kJvmDump) return nullptr;
  auto dump = std::make_shared<Listing>(kJvmDump, bytes);
  const std::vector<Line> lines = dump->lines();
  if (lines.empty() || parse_header(lines[0].text)) {
    DumpReader(*dump).run(lines);
    dump->index_blocks();
    return dump;
  }
  const bool has_classes =
      std::ranges::any_of(lines, [](const Line& line) { return parse_header(line.text).has_value(); }) &&
      std::ranges::any_of(lines, [](const Line& line) { return parse_member(line.text).has_value(); });
  if (!has_classes) return nullptr;
  return untyped_file(ApiFile::Guise::kDamaged, find_conflict_markers(bytes).value_or(
                                                    Problem{lines[0].number, std::string(kNoHeader)}));
}

}  // namespace gitapi::formats::jvm
