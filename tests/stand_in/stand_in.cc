#include "stand_in/stand_in.h"

#include <httplib.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <thread>

#include "gitapi/model/text.h"

namespace gitapi::test {
namespace {

using forge::Forge;
using httplib::Request;
using httplib::Response;
using Json = nlohmann::json;

void answer(Response& response, int status, const Json& body) {
  response.status = status;
  response.set_content(body.dump(), "application/json");
}

int parameter(const Request& request, const char* name, int otherwise) {
  return request.has_param(name) ? std::stoi(request.get_param_value(name)) : otherwise;
}

void answer_with(const Fault& fault, Response& response) {
  std::this_thread::sleep_for(std::chrono::milliseconds(fault.delay_ms));
  response = {};
  response.version = "HTTP/1.1";
  response.status = fault.status == 0 ? 201 : fault.status;
  for (const auto& [name, value] : fault.headers) response.set_header(name, value);
  if (fault.status == 0) {
    response.set_content_provider(100, "application/json", [](auto, auto, auto&) { return false; });
  } else {
    response.set_content(fault.body, "application/json");
  }
}

}  // namespace

struct StandIn::Server {
  Forge forge = Forge::kGitHub;
  std::mutex mutex;
  ForgeState state;
  int last_id = 0;
  httplib::Server http;
  std::string url;
  std::thread thread;

  bool is_gitlab() const { return forge == Forge::kGitLab; }

  Json json_of(const StoredComment& comment) const {
    Json json = {{"id", comment.id}, {"body", comment.body}};
    json[is_gitlab() ? "author" : "user"][is_gitlab() ? "username" : "login"] = comment.author;
    return json;
  }

  void list(const Request& request, Response& response) const {
    std::vector<StoredComment> all = state.comments;
    if (is_gitlab()) std::ranges::reverse(all);
    const int total = static_cast<int>(all.size());
    const int size = forge == Forge::kGitea ? total : std::min(parameter(request, "per_page", 20), 100);
    const int page = forge == Forge::kGitea ? 1 : parameter(request, "page", 1);
    Json items = Json::array();
    for (int i = (page - 1) * size; i < std::min(page * size, total); ++i) items.push_back(json_of(all[i]));
    const std::string next = page * size < total ? std::to_string(page + 1) : "";
    if (is_gitlab()) {
      response.set_header("X-Next-Page", next);
    } else if (!next.empty()) {
      const std::string link = "<" + url + "/repositories/1/issues/7/comments?per_page=100&page=";
      response.set_header("Link", link + "1>; rel=\"first\", " + link + next + ">; rel=\"next\"");
    }
    answer(response, 200, items);
  }

  // Gives false, having answered, where the forge would refuse the body.
  bool take_body(const Request& request, Response& response, std::string& body) const {
    const std::string text = Json::parse(request.body).at("body");
    if (text.size() > (is_gitlab() ? 1'000'000 : 65'536)) {
      answer(response, 422, {{"message", "Body is too long"}});
      return false;
    }
    body = trimmed(text);
    return true;
  }

  void change(const Request& request, Response& response) {
    const int id = std::stoi(std::string(last_part(request.path, '/')));
    const auto comment = std::ranges::find(state.comments, id, &StoredComment::id);
    if (comment == state.comments.end()) return answer(response, 404, {{"message", "Not Found"}});
    if (request.method == "DELETE") {
      state.comments.erase(comment);
      response.status = 204;
    } else if (request.method != (is_gitlab() ? "PUT" : "PATCH")) {
      response.status = 405;
    } else if (take_body(request, response, comment->body)) {
      answer(response, 200, json_of(*comment));
    }
  }

  void work(const Request& request, Response& response) {
    const bool known = is_gitlab()
                           ? request.get_header_value("PRIVATE-TOKEN") == kToken
                           : request.get_header_value("Authorization") == std::string("Bearer ") + kToken;
    if (!known || !request.has_header("User-Agent"))
      return answer(response, 401, {{"message", "Bad credentials"}});

    const std::string path = replaced(request.path, "/repositories/1/", "/repos/acme/shop/");
    const std::string pull =
        is_gitlab() ? "/projects/acme/shop/merge_requests/7" : "/repos/acme/shop/issues/7";
    const std::string comments = pull + (is_gitlab() ? "/notes" : "/comments");
    if (path == "/user") {
      if (!state.may_ask_account)
        return answer(response, 403, {{"message", "Resource not accessible by integration"}});
      answer(response, 200, {{is_gitlab() ? "username" : "login", state.account}});
    } else if (is_gitlab() && path == pull) {
      answer(response, 200, {{"labels", state.labels}});
    } else if (path == pull + "/labels") {
      Json labels = Json::array();
      for (const std::string& name : state.labels) labels.push_back({{"name", name}});
      answer(response, 200, labels);
    } else if (path == comments && request.method == "GET") {
      list(request, response);
    } else if (path == comments && request.method == "POST") {
      StoredComment comment{.author = state.account, .id = ++last_id};
      if (!take_body(request, response, comment.body)) return;
      state.comments.push_back(comment);
      answer(response, 201, json_of(comment));
    } else if (parent_of(path, '/') == (is_gitlab() ? comments : "/repos/acme/shop/issues/comments")) {
      change(request, response);
    } else {
      answer(response, 404, {{"message", "Not Found"}});
    }
  }

  void handle(const Request& request, Response& response) {
    std::unique_lock lock(mutex);
    const std::string line = request.method + " " + request.path;
    state.requests.push_back(line);
    const auto found = std::ranges::find_if(state.faults, [&](const Fault& fault) {
      return fault.times > 0 && glob_matches(fault.request, line);
    });
    if (found == state.faults.end()) return work(request, response);
    --found->times;
    const Fault fault = *found;
    if (fault.after_work) work(request, response);
    lock.unlock();
    answer_with(fault, response);
  }
};

StandIn::StandIn(Forge forge) : server_(std::make_unique<Server>()) {
  Server& server = *server_;
  server.forge = forge;
  const httplib::Server::Handler handler = [&server](const Request& request, Response& response) {
    server.handle(request, response);
  };
  server.http.Get(".*", handler)
      .Post(".*", handler)
      .Put(".*", handler)
      .Patch(".*", handler)
      .Delete(".*", handler);
  const int port = server.http.bind_to_any_port("127.0.0.1");
  if (port < 0) throw std::runtime_error("cannot listen on loopback");
  server.url = "http://127.0.0.1:" + std::to_string(port);
  server.thread = std::thread([&server] { server.http.listen_after_bind(); });
  // Stopping a server that is not yet running does nothing.
  while (!server.http.is_running()) std::this_thread::yield();
}

StandIn::~StandIn() {
  server_->http.stop();
  server_->thread.join();
}

std::string StandIn::url() const { return server_->url; }

forge::PullRequest StandIn::pull_request() const {
  return {.forge = server_->forge, .api_url = url(), .repository = "acme/shop", .number = 7};
}

StandIn::Locked StandIn::operator->() { return {std::unique_lock(server_->mutex), &server_->state}; }

void StandIn::add_comment(const std::string& author, const std::string& body) {
  const std::lock_guard lock(server_->mutex);
  server_->state.comments.push_back({author, body, ++server_->last_id});
}

std::vector<std::string> StandIn::bodies() {
  const std::lock_guard lock(server_->mutex);
  std::vector<std::string> all;
  for (const StoredComment& comment : server_->state.comments) all.push_back(comment.body);
  return all;
}

int StandIn::count(const std::string& request_glob) {
  const std::lock_guard lock(server_->mutex);
  return static_cast<int>(std::ranges::count_if(
      server_->state.requests, [&](const std::string& line) { return glob_matches(request_glob, line); }));
}

}  // namespace gitapi::test
