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
inline constexpr std::size_t kMaxPolicyBytes = std::size_t{1} << 20;

// A waiver for the changes to some symbols.
struct AcceptedSymbol {
  std::string symbol;  // a glob
  std::string kind;    // empty for any
  std::string reason;
};

// What `record` does when it is given no arguments: [record], on top of [python].
struct Recording {
  std::vector<std::string> packages;
  std::string output;
  std::vector<std::string> include;  // module globs, as are the next two
  std::vector<std::string> exclude;
  std::vector<std::string> may_print;
  std::optional<std::vector<std::string>> paths;  // folders to import from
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
  std::vector<AcceptedSymbol> accepted_symbols;
  std::map<std::string, std::string> accepted_fingerprints;  // to the reason
  Gate gate;
  Naming naming;
  std::optional<std::string> tag_prefix;  // picks one family of release tags
  Recording record;
  PythonScope python;  // for reading source: [python] together with [record]
};

// Reads a policy file. A mistake throws Error, as "NAME:LINE: what is wrong".
Policy parse(std::string_view bytes, const std::string& name, const std::vector<std::string>& known_kinds);

// Gives one change its severity, stability and waiver. False where the policy ignores it.
bool judge(const Policy& policy, Change& change);
// The same for the changes of one comparison, of which it drops those. What lies in a renamed symbol goes by
// its old name.
void judge_all(const Policy& policy, std::vector<Change>& changes);

Verdict decide(const Gate& gate, const Review& review);

}  // namespace gitapi::policy
