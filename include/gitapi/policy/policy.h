#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/naming.h"
#include "gitapi/model/python_scope.h"
#include "gitapi/model/review.h"

namespace gitapi::policy {

inline constexpr const char* kFileName = ".gitapi.toml";
inline constexpr std::string_view kUsualOutput = "api/golden";  // of `record`
inline constexpr std::size_t kMaxPolicyBytes = std::size_t{1} << 20;

// A place in the policy file, from 1. A column counts characters.
struct Position {
  std::size_t line = 0;
  std::size_t column = 0;
};

// One [[accept]] entry. It has a fingerprint or a symbol.
struct Entry {
  std::string fingerprint;
  std::string symbol;  // a glob
  std::string kind;    // goes with a symbol; empty for any
  std::string reason;
  // These four go with a fingerprint, and bound it to what was seen. An empty one sets no bound.
  std::optional<Severity> severity;
  std::vector<std::string> surfaces;
  std::vector<std::string> names;  // as callers knew them; a subclass goes with its base
  std::vector<std::string> targets;
  std::string after;  // a release tag, which tells it from a spent entry for the same change
  Position start;
  Position end_of_values;

  bool is_pattern() const { return symbol.find_first_of("*?[") != std::string::npos; }
  // Whatever the two give as their reason.
  bool accepts_the_same(const Entry& other) const;
};

// What `record` does when it is given no arguments: [record], on top of [python].
struct Recording {
  std::vector<std::string> packages;
  std::string output;
  std::vector<std::string> include;  // module globs, as are the next two
  std::vector<std::string> exclude;
  std::vector<std::string> may_print;
  std::string setup;                              // Python code to run before the first import
  std::optional<std::vector<std::string>> paths;  // folders to import from
  bool names_packages = false;                    // under [record] itself
};

// What .gitapi.toml says. A default one is the behaviour with no file.
struct Policy {
  // Folders from the top of the repository, or globs. With any pinned, only those and their
  // subfolders are read.
  std::vector<std::string> pinned_folders;
  std::vector<std::string> excluded_folders;
  std::vector<std::string> keyword_only;  // symbol globs, as are the next three
  std::vector<std::string> experimental;
  std::vector<std::string> internal;
  std::vector<std::string> ignored;
  std::map<std::string, Severity, std::less<>> severities;  // by kind
  std::vector<Entry> accepted_symbols;
  std::vector<Entry> accepted_fingerprints;
  std::optional<Position> inline_entries;  // the bracket of `accept = [...]`, where the file has that form
  Gate gate;
  Naming naming;
  std::optional<std::string> tag_prefix;  // picks one family of release tags
  Recording record;
  PythonScope python;  // for reading source: [python] together with [record]
};

// Of both sorts, in the order of the file.
std::vector<Entry> entries_of(const Policy& policy);

// Reads a policy file. A mistake throws Error, as "NAME:LINE: what is wrong".
Policy parse(std::string_view bytes, const std::string& name, const std::vector<std::string>& known_kinds);

// Gives one change its severity, stability and waiver. False where the policy ignores it.
bool judge(const Policy& policy, Change& change);
// The same for the changes of one comparison, of which it drops those. What lies in a renamed symbol goes by
// its old name.
void judge_all(const Policy& policy, std::vector<Change>& changes);

Verdict decide(const Gate& gate, const Review& review);

}  // namespace gitapi::policy
