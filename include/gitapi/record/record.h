#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

// Makes goldens from the source of Python packages, and from importing them, which runs their code.
namespace gitapi::record {

inline constexpr std::chrono::seconds kUsualPatience{30};

struct Request {
  std::string python;
  std::vector<std::string> packages;
  std::vector<std::string> paths;    // searched before the interpreter's own, where they hold a package
  std::vector<std::string> include;  // module globs, as are the next two
  std::vector<std::string> exclude;
  std::vector<std::string> may_print;
  std::string setup;                               // Python code to run first
  std::chrono::seconds patience = kUsualPatience;  // with any one module
};

using Files = std::map<std::string, std::string>;  // texts by file name

struct Misbehaviour {
  enum class Kind { kMissing, kFailed, kPrinted, kHung, kSetup };
  Kind kind = Kind::kFailed;
  std::string module;
  std::string detail;
};

// One of the two is empty: part of an API would read as the removal of the rest.
struct Recording {
  Files goldens;
  std::vector<Misbehaviour> problems;
};

// Throws Error unless it is written as `import` would take it.
void check_package_name(const std::string& package);

// Throws Error where a name is no package's, or the interpreter fails before it reaches one.
Recording record(const Request& request);

}  // namespace gitapi::record
