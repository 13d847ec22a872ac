#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "support/process.h"
#include "support/temp_folder.h"

namespace gitapi::test {

// Writes the goldens of the library `lib`, before or after an upgrade with one edit of each sort.
void write_library(const TempFolder& folder, const std::string& path, bool is_new);

// The two versions in old/ and new/, and a user's code in code/.
class Upgrade : public TempFolder {
 public:
  // Without files of another library, it has the one above.
  explicit Upgrade(const std::map<std::string, std::string>& library = {});
  RunResult impact(const std::vector<std::string>& arguments = {}) const;
  // "code/app.py:3 breaking", sorted, with "unjudged" for what could not be judged.
  std::vector<std::string> places(std::vector<std::string> arguments = {}) const;
};

std::vector<std::string> places_in(const nlohmann::json& review);

}  // namespace gitapi::test
