#include "gitapi/record/setup.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "ci_templates.h"
#include "gitapi/interpreter/interpreter.h"
#include "gitapi/model/disk_file.h"
#include "gitapi/model/error.h"
#include "gitapi/model/text.h"

namespace gitapi::record {
namespace {

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool plain = static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\' && c != '\x7f';
    quoted += plain ? std::string(1, c) : fmt::format("\\u{:04x}", static_cast<int>(c));
  }
  return quoted + '"';
}

std::string toml_list(std::string_view key, std::vector<std::string> values) {
  for (std::string& value : values) value = toml_string(value);
  return values.empty() ? "" : fmt::format("{} = [{}]\n", key, join(values, ", "));
}

bool is_there(const std::string& top, std::string_view path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::path(top) / path, ignored);
}

// Gitea and Forgejo read only the first of these that exists, so a new one could switch the others off.
std::string_view workflow_folder(const std::string& top, Forge forge) {
  if (forge == Forge::kGitHub) return ".github/workflows";
  for (const std::string_view folder : {".forgejo/workflows", ".gitea/workflows", ".github/workflows"}) {
    if (is_there(top, folder)) return folder;
  }
  return ".gitea/workflows";
}

std::string scope_keys(const PythonScope& scope) {
  const std::vector<std::string> none;
  return toml_list("packages", scope.packages.value_or(none)) +
         toml_list("paths", scope.paths.value_or(none)) + toml_list("include", scope.include) +
         toml_list("exclude", scope.exclude);
}

std::string text_at(const std::filesystem::path& path) { return bytes_on_disk(path).value_or(""); }

bool says(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

// Where gitapi is hosted, which need not be on the user's forge.
struct Home {
  std::string address;
  std::string host;
  std::string project;  // OWNER/gitapi

  explicit Home(std::string_view given) {
    if (given.ends_with('/')) given.remove_suffix(1);
    if (given.ends_with(".git")) given.remove_suffix(4);
    const std::vector<std::string_view> parts = split(given, '/');
    const bool is_plain = std::ranges::all_of(given, [](char c) {
      return c > ' ' && !says("\"'#$@\\`{}", {&c, 1});
    });
    if ((!given.starts_with("https://") && !given.starts_with("http://")) || parts.size() < 5 || !is_plain)
      throw Error(
          fmt::format("'{}' is no repository's address, such as https://github.com/acme/gitapi", given));
    address = given;
    host = lower_case(parts[2]);
    project = given.substr(parts[0].size() + parts[2].size() + 3);
  }

  std::string files_of(std::string_view tag) const {
    if (host == "github.com") return fmt::format("https://raw.githubusercontent.com/{}/{}", project, tag);
    return fmt::format("{}/{}/{}", address, says(host, "gitlab") ? "-/raw" : "raw", tag);
  }

  std::string releases() const {
    return address + (says(host, "gitlab") ? "/-/releases/TAG/downloads" : "/releases/download/TAG");
  }
};

// A folder's name must stay one word in the shell, and inside the YAML scalar.
std::string install_command(const GoldensJob& job) {
  std::string command = "pip install";
  for (const std::string& target : job.targets) {
    const bool is_plain =
        target.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") ==
        std::string::npos;
    command += job.imports_from_checkout ? " -e " : " ";
    command += is_plain ? target : "'" + replaced(target, "'", "'\\''") + "'";
  }
  return says(command, ": ") || says(command, " #") || says(command, "\n") ? toml_string(command) : command;
}

std::string goldens_job(std::string_view pattern, const GoldensJob& job) {
  std::string text(pattern);
  if (!job.python_version.empty()) {
    text = replaced(text, "python-version: 3.x", fmt::format("python-version: \"{}\"", job.python_version));
    text = replaced(text, "image: python:3\n", fmt::format("image: python:{}\n", job.python_version));
  }
  // Without project files there is nothing to install, and pip would refuse.
  return replaced(text, "pip install -e .", job.targets.empty() ? "python --version" : install_command(job));
}

// A short name would be looked up on a server of the forge's choosing, where a stranger may own it.
std::string with_whole_addresses(std::string text, const Home& home) {
  const std::string step = "- uses: OWNER/gitapi@GITAPI_VERSION\n";
  const std::string inputs = "        with:\n";
  text = replaced(text, step + inputs, step);
  text = replaced(text, step,
                  fmt::format("- uses: {}@GITAPI_VERSION\n{}          release-url: {}\n", home.address,
                              inputs, home.releases()));
  return replaced(text, "uses: actions/", "uses: https://github.com/actions/");
}

std::optional<CiFile> workflow(const std::string& top, const CiPlan& plan, const Home& home) {
  const std::string folder(workflow_folder(top, plan.forge));
  CiFile file{folder + "/gitapi.yml", std::string(embedded::kWorkflow)};
  if (is_there(top, file.path)) {
    std::error_code ignored;
    for (const auto& other :
         std::filesystem::directory_iterator(std::filesystem::path(top) / folder, ignored)) {
      if (says(text_at(other), "command: record")) return std::nullopt;
    }
    if (!plan.goldens) return std::nullopt;
    file = {folder + "/gitapi-goldens.yml",
            "name: API goldens\non: pull_request\npermissions:\n  contents: read\njobs:\n"};
  }
  if (plan.goldens) file.text += goldens_job(embedded::kWorkflowGoldens, *plan.goldens);
  file.text = plan.forge == Forge::kGitea ? with_whole_addresses(file.text, home)
                                          : replaced(file.text, "OWNER/gitapi", home.project);
  return file;
}

std::optional<CiFile> gitlab_jobs(const std::string& top, const CiPlan& plan, const Home& home) {
  CiFile file{.path = ".gitlab-ci.yml"};
  file.is_addition = is_there(top, file.path);
  const std::string present = text_at(std::filesystem::path(top) / file.path);
  if (!says(present, "gitlab-job.yml")) {
    file.text = replaced(embedded::kGitlabCi, "https://github.com/OWNER/gitapi", home.address);
    file.text = replaced(file.text, "https://raw.githubusercontent.com/OWNER/gitapi/GITAPI_VERSION",
                         home.files_of("GITAPI_VERSION"));
  }
  if (!file.is_addition) file.text += embedded::kGitlabAlone;
  if (plan.goldens && !says(present, ".gitapi-goldens"))
    file.text += goldens_job(embedded::kGitlabGoldens, *plan.goldens);
  return file.text.empty() ? std::nullopt : std::optional(file);
}

}  // namespace

std::string python_table(const PythonScope& scope) { return "[python]\n" + scope_keys(scope); }

std::string record_table(const PythonScope& scope, const std::string& output,
                         const std::vector<std::string>& may_print, const std::string& setup) {
  return fmt::format(
      "[record]\n{}output = {}\n{}", scope_keys(scope), toml_string(output),
      toml_list("may_print", may_print) + (setup.empty() ? "" : "setup = " + toml_string(setup) + "\n"));
}

std::optional<Forge> guess_forge(const std::string& top, std::string_view web_url) {
  const std::vector<std::string_view> parts = split(web_url, '/');
  const std::string host = parts.size() > 2 ? lower_case(parts[2]) : "";
  if (says(host, "github")) return Forge::kGitHub;
  if (says(host, "gitlab")) return Forge::kGitLab;
  if (says(host, "gitea") || says(host, "forgejo") || says(host, "codeberg")) return Forge::kGitea;
  if (is_there(top, ".gitea") || is_there(top, ".forgejo")) return Forge::kGitea;
  if (is_there(top, ".gitlab-ci.yml")) return Forge::kGitLab;
  return is_there(top, ".github") ? std::optional(Forge::kGitHub) : std::nullopt;
}

void check_home(std::string_view home) { Home{home}; }

std::optional<CiFile> ci_file(const std::string& top, const CiPlan& plan) {
  const Home home(plan.home);
  std::optional<CiFile> file =
      plan.forge == Forge::kGitLab ? gitlab_jobs(top, plan, home) : workflow(top, plan, home);
  if (file) file->text = replaced(file->text, "GITAPI_VERSION", "v" + plan.version);
  return file;
}

std::string version_of_python(const std::string& python) {
  constexpr std::string_view kProgram = "import os, sys; os.write(3, b'%d.%d' % sys.version_info[:2])";
  return interpreter::run(python, {.modules = {{"version", kProgram}}, .isolated = true});
}

}  // namespace gitapi::record
