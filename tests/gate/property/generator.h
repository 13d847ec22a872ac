#pragma once

#include <functional>
#include <map>
#include <ostream>
#include <random>
#include <string>
#include <vector>

// What a format supplies for the gate's property test: an API, edits to it, and distractions.
namespace gitapi::test {

using Files = std::map<std::string, std::string>;  // by path; API files lie under api/
using Random = std::mt19937;

// The standard's distributions differ between libraries, and a seed must mean the same everywhere.
template <typename List>
const auto& pick(const List& list, Random& random) {
  return *std::next(list.begin(), static_cast<std::ptrdiff_t>(random() % list.size()));
}

struct ApiEdit {
  std::string name;
  bool breaks = false;  // the stable API
  // Gives what it edited. Where the place that it drew does not suit, it changes nothing and gives "".
  std::function<std::string(Files&, Random&)> apply;
};

// Something that happens in the same change, and by itself breaks nothing.
struct Distraction {
  std::string name;
  std::function<void(const Files& base, Files& head, Random&)> apply;  // after the edit
  std::function<void(Files& base, Random&)> prepare;                   // may be empty
};

struct Generator {
  std::string name;
  Files start;
  std::vector<ApiEdit> edits;
  std::vector<Distraction> distractions;  // besides the merges, which suit every format
};

inline void PrintTo(const Generator& generator, std::ostream* out) { *out << generator.name; }  // NOLINT

// Each has a row in property_test.cc.
Generator golden_generator();
Generator api_def_generator();
Generator dump_generator();
Generator klib_generator();
Generator signature_generator();
Generator project_generator();
Generator source_generator();

// For any format.
Distraction moving_everything();
Distraction changing_line_ends();
Distraction together(const Distraction& first, const Distraction& second);

// For a format whose surface is a folder, and whose files may have any name with their ending.
Distraction renaming_a_folder();
Distraction copying_a_folder();
Distraction splitting_a_folder();
Distraction joining_folders();
Distraction renaming_files();

// Gives each file the path that `path_of` returns for it.
void move_files(Files& files, const std::function<std::string(const std::string&)>& path_of);

}  // namespace gitapi::test
