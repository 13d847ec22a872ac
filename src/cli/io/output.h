#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands/command.h"
#include "cli/io/atomic_file.h"
#include "cli/io/pager.h"
#include "gitapi/report/format.h"

namespace gitapi::cli {

// --format, --output and --color.
struct OutputFlags {
  std::string format = "text";
  std::string file;
  std::string color;
  report::View view = report::View::kNormal;
  bool patch = false;

  void declare(Flags& flags, std::vector<std::string> formats);
  void declare_views(Flags& flags);  // --oneline, --stat, --name-only and --verbose
  void declare_patch(Flags& flags);
  void declare_verbose(Flags& flags, std::string help);
};

// The names in the table of formats: all, and those that `log` can print.
std::vector<std::string> review_formats();
std::vector<std::string> stream_formats();

// A terminal that understands escape codes.
bool is_capable_terminal(int descriptor);

// Where results go: stdout, a pager or a file.
class Output {
 public:
  // `repository`, for git's settings, may be null.
  Output(const OutputFlags& flags, const Arguments& arguments, const git::Repository* repository);
  ~Output();

  // The view, the colour and the width for this destination. A command adds the rest.
  report::Options options;

  // Whether what is written takes the place of a file's content.
  bool replaces_file() const { return file_ && !file_->is_direct(); }

  void read_patches_from(const git::Repository& repository) { patch_source_ = &repository; }
  // With -p, the raw diff of the review's files; otherwise nothing. May be called from any thread.
  std::string patch_of(const Review& review) const;

  // False once the reader has gone, which is no error. Any other failure throws Error.
  bool write(std::string_view text);
  // Without this, a file keeps its old content.
  void finish();

 private:
  int descriptor();

  const git::Repository* patch_source_ = nullptr;
  std::string name_ = "the output";
  std::string pager_command_;
  std::optional<AtomicFile> file_;
  std::optional<Pager> pager_;
};

// Prints one review in the chosen format, says on stderr what it could not read, and finishes.
void print_review(Output& output, const OutputFlags& flags, const Review& review);

}  // namespace gitapi::cli
