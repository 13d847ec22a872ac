#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "gitapi/forge/job.h"
#include "gitapi/model/error.h"

namespace gitapi::forge {

// Opens the comment. Later releases find earlier comments by it, so it never changes.
inline constexpr std::string_view kMarker = "<!-- gitapi:review -->";
// The same for the comment on a dependency update, which stands beside the gate's. It is no longer than that.
inline constexpr std::string_view kImpactMarker = "<!-- gitapi:impact -->";

// The token is valid but may not do this.
class Denied : public Error {
 public:
  using Error::Error;
};

struct Access {
  std::string token;
  std::string author;  // the token's account; asked of the forge where empty
  std::chrono::milliseconds timeout = std::chrono::seconds(30);  // for each request
  std::function<void(std::chrono::seconds)> wait = [](auto time) { std::this_thread::sleep_for(time); };
};

enum class Posted { kCreated, kEdited, kUnchanged, kNotNeeded };

// How many bytes of text fit in a comment, beside the marker.
std::size_t comment_room(Forge forge);
std::string marked(std::string_view text, std::string_view marker = kMarker);

// One pull request on a forge. Failures throw Error, whose text never holds the token.
class Client {
 public:
  Client(const PullRequest& pull_request, Access access);
  ~Client();

  // As they are now, which a re-run job's event is not. Nothing where the token may not see them.
  std::optional<std::vector<std::string>> labels();

  // Leaves one comment of ours that says `text`; without `create`, only where there already is one.
  Posted keep_comment(std::string_view text, bool create, std::string_view marker = kMarker);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace gitapi::forge
