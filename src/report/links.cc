#include "gitapi/report/links.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "gitapi/model/text.h"
#include "report/markdown/escape.h"

namespace gitapi::report {
namespace {

bool is_plain(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-._~/:%+").find(static_cast<char>(c)) != std::string_view::npos;
  });
}

// What follows the repository's address on each forge. Empty where there is no such page.
struct Pages {
  std::string_view commit;
  std::string_view files;
  std::string_view numbered;  // #12
  std::string_view request;   // !12
  std::string_view comparison;
};

Pages pages_of(Forge forge) {
  switch (forge) {
    case Forge::kGitHub:
      return {"commit", "blob", "pull", "pull", "compare"};
    case Forge::kGitLab:
      return {"-/commit", "-/blob", "-/issues", "-/merge_requests", "-/compare"};
    case Forge::kGitea:
      return {"commit", "src/commit", "issues", "pulls", "compare"};
    case Forge::kBitbucket:
      return {"commits", "src", "pull-requests", "pull-requests", ""};
    case Forge::kAzure:
      return {"commit", "", "pullrequest", "pullrequest", ""};
    case Forge::kUnknown:
      break;
  }
  // GitHub and Gitea both lead from an issue's address to the pull request of that number.
  return {"commit", "blob", "issues", "-/merge_requests", "compare"};
}

std::string page_url(const Options& options, std::string_view page, std::string_view rest) {
  return options.web_url.empty() || page.empty() ? "" : fmt::format("{}/{}/{}", options.web_url, page, rest);
}

// GitLab writes "See merge request group/lib!12", and in a fork that names another project.
std::string other_project(const Options& options, const CommitInfo& commit, const std::string& reference) {
  const std::string_view message = commit.message;
  const auto end = message.rfind(reference);
  if (end == std::string_view::npos) return {};
  const std::string_view before = message.substr(0, end);
  const std::string_view project = before.substr(before.find_last_of(" (\n") + 1);
  const bool is_other = is_plain(project) && project.find('/') != std::string_view::npos &&
                        !lower_case(options.web_url).ends_with('/' + lower_case(project));
  return is_other && !options.web_url.empty() ? std::string(project) : std::string();
}

}  // namespace

std::string web_url_of(std::string_view remote) {
  const auto scheme_end = remote.find("://");
  const bool is_url = scheme_end != std::string_view::npos;
  const std::string_view scheme = is_url ? remote.substr(0, scheme_end) : "ssh";
  const bool is_web = scheme == "http" || scheme == "https";
  if (!is_web && scheme != "ssh" && scheme != "git") return {};
  if (is_url) remote.remove_prefix(scheme_end + 3);

  // Without a scheme it is "user@host:path", or else a folder.
  const auto host_end = remote.find(is_url ? '/' : ':');
  if (host_end == std::string_view::npos || remote.find('/') < host_end) return {};
  std::string_view host = last_part(remote.substr(0, host_end), '@');
  if (!is_web) host = host.substr(0, host.find(':'));  // that port is not the web's
  // These serve ssh on the web's port, for networks that block the usual one.
  if (host == "ssh.github.com" || host == "altssh.gitlab.com") host.remove_prefix(host.find('.') + 1);
  std::string_view path = remote.substr(host_end + 1);
  if (path.starts_with('/')) path.remove_prefix(1);
  if (path.ends_with('/')) path.remove_suffix(1);
  if (path.starts_with("v3/") && forge_named(host) == Forge::kAzure) return {};  // not its web address
  if (path.ends_with(".git")) path.remove_suffix(4);
  if (!is_plain(host) || !is_plain(path)) return {};
  return fmt::format("{}://{}/{}", is_web ? scheme : "https", host, path);
}

Forge forge_named(std::string_view name) {
  constexpr std::pair<std::string_view, Forge> kWords[] = {
      {"github", Forge::kGitHub},       {"gitlab", Forge::kGitLab},          {"gitea", Forge::kGitea},
      {"forgejo", Forge::kGitea},       {"codeberg", Forge::kGitea},         {"bitbucket", Forge::kBitbucket},
      {"dev.azure.com", Forge::kAzure}, {"visualstudio.com", Forge::kAzure},
  };
  const std::string lower = lower_case(name);
  for (const auto& [word, forge] : kWords) {
    if (lower.find(word) != std::string::npos) return forge;
  }
  return Forge::kUnknown;
}

Link commit_link(const Options& options, const ObjectId& commit) {
  return {commit.short_hex(), page_url(options, pages_of(options.forge).commit, commit.hex())};
}

std::optional<Link> request_link(const Options& options, const CommitInfo& commit) {
  if (!commit.pull_request) return std::nullopt;
  const Pages pages = pages_of(options.forge);
  const std::string number = std::to_string(*commit.pull_request);
  if (!commit.marked_as_request) return Link{'#' + number, page_url(options, pages.numbered, number)};
  const std::string project = other_project(options, commit, '!' + number);
  if (project.empty()) return Link{'!' + number, page_url(options, pages.request, number)};
  const std::string& url = options.web_url;
  const std::string site = url.substr(0, url.find('/', url.find("://") + 3));
  return Link{'!' + number, fmt::format("{}/{}/{}/{}", site, project, pages.request, number)};
}

std::string files_url(const Options& options, const ObjectId& commit) {
  return page_url(options, pages_of(options.forge).files, commit.hex() + '/');
}

std::string line_url(const Options& options, std::string_view files, std::string_view path, int line) {
  return fmt::format("{}{}#{}{}", files, url_path(path), options.forge == Forge::kBitbucket ? "lines-" : "L",
                     line);
}

std::string comparison_url(const Options& options, std::string_view before, std::string_view after) {
  return page_url(options, pages_of(options.forge).comparison,
                  fmt::format("{}...{}", url_path(before), url_path(after)));
}

}  // namespace gitapi::report
