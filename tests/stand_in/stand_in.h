#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "gitapi/forge/job.h"

namespace gitapi::test {

inline constexpr const char* kToken = "s3cret-t0ken";

struct StoredComment {
  std::string author;
  std::string body;
  int id = 0;
};

// An answer given in place of the usual one.
struct Fault {
  std::string request;  // a glob, such as "POST *comments"
  int status = 500;     // 0 breaks the connection in mid-reply
  std::map<std::string, std::string> headers;
  std::string body;
  int times = 1;
  bool after_work = false;  // the request takes effect first
  int delay_ms = 0;
};

struct ForgeState {
  std::vector<StoredComment> comments;
  std::vector<std::string> labels;
  std::vector<Fault> faults;
  std::string account = "robot";  // the token's
  bool may_ask_account = true;
  std::vector<std::string> requests;  // "METHOD /path"
};

// A forge on loopback, with pull request 7 of acme/shop. It pages, orders, trims and limits comments
// as the real one does.
class StandIn {
 public:
  explicit StandIn(forge::Forge forge);
  ~StandIn();

  std::string url() const;
  forge::PullRequest pull_request() const;

  // The state, locked against the server's threads until the end of the expression.
  struct Locked {
    std::unique_lock<std::mutex> lock;
    ForgeState* state;
    ForgeState* operator->() const { return state; }
  };
  Locked operator->();

  void add_comment(const std::string& author, const std::string& body);
  std::vector<std::string> bodies();
  int count(const std::string& request_glob);

 private:
  struct Server;
  std::unique_ptr<Server> server_;
};

}  // namespace gitapi::test
