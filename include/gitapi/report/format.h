#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gitapi/model/review.h"

namespace gitapi {
struct Background;
}

namespace gitapi::report {

enum class View { kNormal, kOneline, kStat, kNameOnly, kVerbose };

enum class Forge { kUnknown, kGitHub, kGitLab, kGitea, kBitbucket, kAzure };

struct Options {
  View view = View::kNormal;
  bool color = false;
  std::size_t width = 0;  // of the terminal; 0 never wraps
  bool filtered = false;  // findings were left out, so none does not mean no change
  std::string filters;    // those that left them out, as they were typed
  std::string title;      // what was compared, as the user typed it
  std::string web_url;    // the repository's page on its forge, where that is known
  Forge forge = Forge::kUnknown;
  std::string files_url_before;  // what a path is appended to for a link, on each side
  std::string files_url_after;
  std::size_t most_bytes = 0;  // Markdown leaves findings out to fit; 0 is no limit
  std::unordered_map<ObjectId, std::vector<std::string>> refs;  // by commit, for --decorate
  const Background* background = nullptr;                       // for the page
};

// One value of --format.
struct Format {
  std::string_view name;
  std::string_view help;
  std::string (*render)(const Review&, const Options&) = nullptr;  // safe to call from any thread
  bool streams = false;  // its outputs can follow one another, as `log` needs
};

const std::vector<Format>& formats();

// The API files that differ or, with a filter, those that the findings point at.
std::vector<const ChangedFile*> shown_files(const Review& review, const Options& options);

// Throws Error where there is no such format.
const Format& format_named(std::string_view name);

}  // namespace gitapi::report
