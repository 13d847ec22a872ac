#include "cli/io/messages.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "cli/io/output.h"
#include "gitapi/formats/table.h"
#include "gitapi/model/text.h"
#include "gitapi/report/safe_text.h"

namespace gitapi::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto kFirstProgress = std::chrono::milliseconds(500);
constexpr auto kBetweenProgress = std::chrono::milliseconds(100);

// There is one stderr, so there is one progress line.
bool progress_is_shown = false;
Clock::time_point next_progress = Clock::now() + kFirstProgress;

void put(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

void write_stderr(std::string_view text) {
  clear_progress();
  put(text);
}

void say(std::string_view message) { write_stderr(fmt::format("gitapi: {}\n", report::safe_text(message))); }

void say_diagnostics(const Review& review) {
  for (const Diagnostic& diagnostic : review.diagnostics) {
    const bool before = diagnostic.side == Side::kBefore;
    const std::optional<ObjectId>& commit = before ? review.base : review.head;
    const std::string where = commit ? "in " + commit->short_hex() : before ? "old side" : "new side";
    say(fmt::format("{}: {}:{} ({}): {}", name_of(diagnostic.level), diagnostic.file, diagnostic.line, where,
                    diagnostic.message));
  }
}

void say_no_api_files(const std::string& why) {
  if (!why.empty()) return say("no API files found: " + why);
  std::vector<std::string> sorts = {"the source of Python packages"};
  for (const Filing* filing : formats::filings()) sorts.emplace_back(filing->habits.description);
  say("no API files found: gitapi reads " + join(sorts, "; "));
}

void say_shallow_end(const walk::WalkEnd& end) {
  for (const ObjectId& commit : end.cut_off) {
    say(fmt::format(
        "this shallow clone ends at {}, which was not judged; 'git fetch --unshallow' gets the rest",
        commit.short_hex()));
  }
}

void say_walk_end(const walk::WalkEnd& end) {
  say_diagnostics({.diagnostics = end.said_once});
  say_shallow_end(end);
  if (end.visited > 0 && !end.has_api && end.cut_off.empty()) say_no_api_files(end.why_no_api);
}

void show_progress(std::size_t commits) {
  const Clock::time_point now = Clock::now();
  if (now < next_progress) return;
  next_progress = now + kBetweenProgress;
  // A job in the background would write over the shell's prompt.
  if (!is_capable_terminal(STDERR_FILENO) || tcgetpgrp(STDERR_FILENO) != getpgrp()) return;
  // Whatever reads a pipe may be using the terminal too, as in `gitapi log | less`.
  struct stat results = {};
  if (fstat(STDOUT_FILENO, &results) != 0 || S_ISFIFO(results.st_mode)) return;
  put(fmt::format("\rReading history: {} commits\x1b[K", commits));
  progress_is_shown = true;
}

void clear_progress() {
  if (progress_is_shown) put("\r\x1b[K");
  progress_is_shown = false;
}

}  // namespace gitapi::cli
