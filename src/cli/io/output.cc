#include "cli/io/output.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "cli/io/messages.h"
#include "cli/io/remote_page.h"
#include "gitapi/git/patch.h"
#include "gitapi/model/error.h"
#include "gitapi/report/terminal.h"

namespace gitapi::cli {
namespace {

bool wants_color(const OutputFlags& flags, bool to_terminal, const git::Repository* repository) {
  if (flags.color == "always" || flags.color == "never") return flags.color == "always";
  const char* no_color = std::getenv("NO_COLOR");
  if (!to_terminal || !is_capable_terminal(STDOUT_FILENO) || (no_color && *no_color != '\0')) return false;
  if (flags.color == "auto" || !repository) return true;
  const std::string setting = repository->config("color.ui").value_or("auto");
  return setting != "never" && setting != "false";
}

std::size_t terminal_width() {
  winsize size = {};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

}  // namespace

void OutputFlags::declare(Flags& flags, std::vector<std::string> formats) {
  flags.choice("--format", "FORMAT", format, std::move(formats),
               fmt::format("What to print (default {})", format));
  flags.text("-o,--output", "FILE", file, "Write to FILE, whole or not at all");
  flags.add({.names = "--color",
             .value_name = "WHEN",
             .help = "When to colour text",
             .choices = {"auto", "always", "never"},
             .implied = "always",
             .set = [this](const std::string& when) { color = when; }});
  flags.add({.names = "--no-color", .help = "The same as --color=never", .set = [this](const std::string&) {
               color = "never";
             }});
}

void OutputFlags::declare_views(Flags& flags) {
  const auto add = [&](const char* names, report::View chosen, const char* help) {
    flags.add({.names = names, .help = help, .set = [this, chosen](const std::string&) {
                 if (view != report::View::kNormal && view != chosen) {
                   throw Error("choose one of --oneline, --stat, --name-only and --verbose");
                 }
                 view = chosen;
               }});
  };
  add("--oneline", report::View::kOneline, "One line for each commit, or for each finding of a comparison");
  add("--stat", report::View::kStat, "Count the findings by module");
  add("--name-only", report::View::kNameOnly, "List the API files that differ, in place of the findings");
  add("-v,--verbose", report::View::kVerbose, "Whole signatures, fingerprints and every occurrence");
}

void OutputFlags::declare_patch(Flags& flags) {
  flags.toggle("-p,--patch", patch, "Show the raw diff of the API files under the findings");
}

void OutputFlags::declare_verbose(Flags& flags, std::string help) {
  flags.add({.names = "-v,--verbose", .help = std::move(help), .set = [this](const std::string&) {
               view = report::View::kVerbose;
             }});
}

std::vector<std::string> review_formats() {
  std::vector<std::string> names;
  for (const report::Format& format : report::formats()) names.emplace_back(format.name);
  return names;
}

std::vector<std::string> stream_formats() {
  std::vector<std::string> names = review_formats();
  std::erase_if(names, [](const std::string& name) { return !report::format_named(name).streams; });
  return names;
}

bool is_capable_terminal(int descriptor) {
  const char* kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

Output::Output(const OutputFlags& flags, const Arguments& arguments, const git::Repository* repository) {
  const bool to_file = !flags.file.empty() && flags.file != "-";
  const bool to_terminal = !to_file && isatty(STDOUT_FILENO) != 0;
  if (flags.patch && flags.format != "text") throw Error("--patch goes with text; leave out --format");
  if (flags.view == report::View::kNameOnly && flags.format != "text")
    throw Error("--name-only goes with text; leave out --format");
  if (flags.patch) patch_source_ = repository;
  options.view = flags.view;
  options.color = wants_color(flags, to_terminal, repository);
  if (repository != nullptr && (flags.format == "markdown" || flags.format == "html"))
    link_to_remote(*repository, options);
  if (to_terminal) options.width = terminal_width();
  if (to_terminal && !arguments.no_pager) pager_command_ = pager_command(repository);
  if (to_file) {
    file_.emplace(flags.file);
    name_ = fmt::format("'{}'", flags.file);
  }
}

Output::~Output() { clear_progress(); }

std::string Output::patch_of(const Review& review) const {
  if (patch_source_ == nullptr) return {};
  std::string text;
  for (const ChangedFile* file : report::shown_files(review, options))
    text += report::patch_text(git::patch_of(*patch_source_, *file), options.color);
  return text.empty() ? text : '\n' + text;
}

int Output::descriptor() {
  if (file_) return file_->descriptor();
  clear_progress();
  // The pager starts with the first result, so that progress and errors before it are seen.
  if (!pager_ && !pager_command_.empty()) pager_.emplace(pager_command_);
  return pager_ ? pager_->descriptor() : STDOUT_FILENO;
}

bool Output::write(std::string_view text) {
  while (!text.empty()) {
    const int target = descriptor();
    const ssize_t written = ::write(target, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EPIPE) {
      return false;
    } else if (errno == EAGAIN) {  // Node.js, which runs CI steps, leaves its pipes non-blocking
      pollfd writable = {.fd = target, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      throw Error(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
    }
  }
  return true;
}

void Output::finish() {
  clear_progress();
  if (file_) file_->commit();
  file_.reset();
  pager_.reset();
}

void print_review(Output& output, const OutputFlags& flags, const Review& review) {
  output.write(report::format_named(flags.format).render(review, output.options) + output.patch_of(review));
  if (flags.format != "json") say_diagnostics(review);
  if (!review.has_api) say_no_api_files(review.why_no_api);
  output.finish();
}

}  // namespace gitapi::cli
