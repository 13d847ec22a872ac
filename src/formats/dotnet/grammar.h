#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The lines of PublicAPI.*.txt, as Roslyn's analyzer writes them for C# and for Visual Basic.
namespace gitapi::formats::dotnet {

// The line that a `*REMOVED*` line cancels, or any other line as it is.
std::string_view without_removed_mark(std::string_view line);

// One part of a dotted name, as in `Map<K, V>(int size)`. The lists keep their brackets.
struct Segment {
  std::string_view name;
  std::string_view type_parameters;
  std::string_view params;
};

struct Entry {
  bool is_oblivious = false;  // `~`: some reference type in it does not say whether it may be null
  bool is_experimental = false;
  bool is_const = false;
  unsigned traits = 0;
  std::string_view owner;  // the type's whole name, as written
  Segment member;          // its name is empty on a type's own line
  std::string_view accessor;
  std::string_view value;
  std::string_view result;
};

// The line must be without `*REMOVED*`. Allocates nothing, since every line of every version passes through.
std::optional<Entry> parse_entry(std::string_view line);

// Removes the first segment, and any dot after it, from `text`.
std::optional<Segment> take_segment(std::string_view& text);

// "N.Map<K, V>.Node" gives "N.Map`2.Node".
std::string key_of_owner(std::string_view owner);

// The items of a list in brackets.
std::vector<std::string_view> items_of(std::string_view list);

}  // namespace gitapi::formats::dotnet
