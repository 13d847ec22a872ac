#include "gitapi/forge/client.h"

#include <fmt/format.h>

#include <algorithm>

#include "forge/api.h"

namespace gitapi::forge {
namespace {

struct Comment {
  std::int64_t id = 0;
  std::string author;
  std::string body;
};

struct Routes {
  std::string pull_request;
  std::string comments;     // to list and create
  std::string one_comment;  // followed by its id
  std::string edit_method;
};

Routes routes_of(const PullRequest& pull) {
  if (pull.forge == Forge::kGitLab) {
    const std::string request =
        fmt::format("/projects/{}/merge_requests/{}", replaced(pull.repository, "/", "%2F"), pull.number);
    return {request, request + "/notes", request + "/notes/", "PUT"};
  }
  const std::string issues = fmt::format("/repos/{}/issues/", pull.repository);
  const std::string issue = issues + std::to_string(pull.number);
  return {issue, issue + "/comments", issues + "comments/", "PATCH"};
}

Json body_of(const Response& response) { return Json::parse(response.body, nullptr, false); }

// Of a comment or a reaction.
std::string author_of(const Json& item) {
  const std::string login = text_at(item, "user.login");
  return login.empty() ? text_at(item, "author.username") : login;
}

// Forges trim a body, and some store it with CRLF.
bool same_text(std::string_view a, std::string_view b) {
  return trimmed(replaced(a, "\r", "")) == trimmed(replaced(b, "\r", ""));
}

}  // namespace

class Client::State {
 public:
  State(const PullRequest& pull, Access access)
      : forge_(pull.forge.value_or(Forge::kGitHub)),
        routes_(routes_of(pull)),
        author_(access.author),
        api_(forge_, pull.api_url, std::move(access)) {}

  std::optional<std::vector<std::string>> labels() {
    Json found = Json::array();
    Response response;
    if (forge_ == Forge::kGitLab) {
      response = api_.call("GET", routes_.pull_request);
      found = field(body_of(response), "labels");
    } else {
      response =
          api_.list(routes_.pull_request + "/labels", [&](const Json& label) { found.push_back(label); });
    }
    if (is_passing_fault(response)) api_.fail(response, "read the pull request's labels");
    if (!succeeded(response) || !found.is_array()) return std::nullopt;
    return label_names(found);
  }

  Posted keep(const std::string& body, bool create) {
    marker_ = body.substr(0, body.find('\n'));
    // A comment can be deleted between the listing and the edit.
    for (int round = 0; round < 2; ++round) {
      const std::vector<Comment> ours = our_comments();
      if (ours.empty()) break;
      if (const auto posted = settle(ours, body)) return *posted;
    }
    if (!create) return Posted::kNotNeeded;
    post(body);
    // Another job may have posted meanwhile, or the reply has only now shown who we are.
    const std::vector<Comment> ours = our_comments();
    if (ours.size() > 1) api_.pause();
    if (!ours.empty()) settle(ours, body);
    return Posted::kCreated;
  }

 private:
  // Oldest first. Anybody can paste the marker, so the author must match too.
  std::vector<Comment> our_comments() {
    std::vector<Comment> comments;
    const Response response = api_.list(routes_.comments, [&](const Json& item) {
      Comment comment{number_at(item, "id"), author_of(item), text_at(item, "body")};
      if (comment.body.starts_with(marker_) && field(item, "system") != true)
        comments.push_back(std::move(comment));
    });
    if (!succeeded(response)) api_.fail(response, "list the pull request's comments");
    if (!comments.empty() && author_.empty()) author_ = ask_author(comments.front());
    std::erase_if(comments,
                  [&](const Comment& comment) { return lower_case(comment.author) != lower_case(author_); });
    // A comment that arrives while paging can push another onto two pages.
    std::ranges::sort(comments, {}, &Comment::id);
    const auto same_id = [](const Comment& a, const Comment& b) { return a.id == b.id; };
    comments.erase(std::unique(comments.begin(), comments.end(), same_id), comments.end());
    return comments;
  }

  std::string ask_author(const Comment& marked_comment) {
    Response response = api_.call("GET", "/user");
    const Json user = body_of(response);
    std::string name = text_at(user, forge_ == Forge::kGitLab ? "username" : "login");
    if (succeeded(response) && !name.empty()) return name;
    if (!is_passing_fault(response) && response.status != 401) {
      // An app's token may not ask. Should this guess be wrong, the reply to a post corrects it.
      if (forge_ == Forge::kGitHub) return "github-actions[bot]";
      if (forge_ == Forge::kGitea) return author_by_reaction(marked_comment);
    }
    api_.fail(response, "learn the token's account");
  }

  // Gitea lets a token with only write:issue comment, but not ask for its own name. A reaction
  // comes back with that name, notifies nobody, and is taken back at once.
  std::string author_by_reaction(const Comment& comment) {
    const std::string path = fmt::format("{}{}/reactions", routes_.one_comment, comment.id);
    const Json reaction = {{"content", "eyes"}};
    const Response response = api_.call("POST", path, reaction);
    if (response.status == 201) api_.call("DELETE", path, reaction);
    std::string name = succeeded(response) ? author_of(body_of(response)) : "";
    if (name.empty()) api_.fail(response, "learn the token's account, which --comment-author can name");
    return name;
  }

  // Makes the oldest comment say `body` and deletes the rest. Nothing where the oldest is gone.
  std::optional<Posted> settle(const std::vector<Comment>& ours, const std::string& body) {
    const auto path = [&](const Comment& comment) {
      return routes_.one_comment + std::to_string(comment.id);
    };
    const bool differs = !same_text(ours.front().body, body);
    if (differs) {
      const Response response = api_.call(routes_.edit_method, path(ours.front()), {{"body", body}});
      if (response.status == 404) return std::nullopt;
      if (!succeeded(response)) api_.fail(response, "edit the comment");
      require_stored(response, body, "edit the comment");
    }
    for (std::size_t i = 1; i < ours.size(); ++i) {
      api_.pause();
      const Response response = api_.call("DELETE", path(ours[i]));
      if (!succeeded(response) && response.status != 404) api_.fail(response, "delete a second comment");
    }
    return differs ? Posted::kEdited : Posted::kUnchanged;
  }

  void post(const std::string& body) {
    for (int tries = 1;; ++tries) {
      const Response response = api_.send("POST", routes_.comments, {{"body", body}});
      if (succeeded(response)) {
        require_stored(response, body, "post the comment");
        if (const std::string name = author_of(body_of(response)); !name.empty()) author_ = name;
        return;
      }
      if (!is_passing_fault(response)) api_.fail(response, "post the comment");
      const bool may_retry = api_.wait_after(response, tries);
      // The forge may have stored it and lost only the reply.
      if ((response.status == 0 || response.status >= 500) && has_landed(body)) return;
      if (!may_retry) api_.fail(response, "post the comment");
    }
  }

  // A proxy or a sign-in page can answer 200 in the forge's place.
  void require_stored(const Response& response, const std::string& body, std::string_view doing) {
    const Json comment = body_of(response);
    if (number_at(comment, "id") > 0 && same_text(text_at(comment, "body"), body)) return;
    if (has_landed(body)) return;
    throw Error(fmt::format(
        "cannot {}: the answer was {}, but the pull request does not have it; check the API's address, and "
        "whether a proxy or a sign-in page is in the way",
        doing, response.status));
  }

  // By its text and not its author, of whom there may only be a guess so far.
  bool has_landed(const std::string& body) {
    bool found = false;
    const Response response = api_.list(
        routes_.comments, [&](const Json& item) { found = found || same_text(text_at(item, "body"), body); });
    if (!succeeded(response)) api_.fail(response, "tell whether the comment was posted");
    return found;
  }

  Forge forge_;
  Routes routes_;
  std::string author_;
  std::string marker_;
  Api api_;
};

std::size_t comment_room(Forge forge) {
  // Limits count characters, so bytes are on the safe side. Gitea has none, and gets GitHub's.
  return (forge == Forge::kGitLab ? 1'000'000 : 65'536) - marked("").size();
}

std::string marked(std::string_view text, std::string_view marker) {
  return fmt::format("{}\n{}", marker, text);
}

Client::Client(const PullRequest& pull_request, Access access)
    : state_(std::make_unique<State>(pull_request, std::move(access))) {}

Client::~Client() = default;

std::optional<std::vector<std::string>> Client::labels() { return state_->labels(); }

Posted Client::keep_comment(std::string_view text, bool create, std::string_view marker) {
  return state_->keep(marked(text, marker), create);
}

}  // namespace gitapi::forge
