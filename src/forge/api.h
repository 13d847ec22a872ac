#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "forge/http.h"
#include "forge/json_fields.h"
#include "gitapi/forge/client.h"

namespace gitapi::forge {

inline bool succeeded(const Response& response) { return response.status >= 200 && response.status < 300; }

// Whether the same request may work later: throttling, a server's fault, or no reply.
bool is_passing_fault(const Response& response);

// A forge's REST API. The token goes to its origin and nowhere else.
class Api {
 public:
  Api(Forge forge, const std::string& url, Access access);

  // `path` follows the API's address. `send` tries once; `call` outwaits passing faults.
  Response send(const std::string& method, const std::string& path, const Json& body = {});
  Response call(const std::string& method, const std::string& path, const Json& body = {});

  // Visits each item of each page. Gives the last reply, which is a failed one where it stopped early.
  Response list(const std::string& path, const std::function<void(const Json&)>& visit);

  // Waits as long as a passing fault asks. False where the tries or the patience are used up.
  bool wait_after(const Response& response, int tries);
  void pause() const { access_.wait(std::chrono::seconds(1)); }

  // Throws the Error, or Denied, for a failed reply.
  [[noreturn]] void fail(const Response& response, std::string_view doing) const;

 private:
  Response send_to(const std::string& method, std::string url, const Json& body);
  Response call_at(const std::string& method, const std::string& url, const Json& body);
  std::string own_url(const std::string& base, const std::string& reference, std::string_view what) const;
  std::string without_token(const std::string& text) const;

  Forge forge_;
  Url root_;
  Access access_;
  std::chrono::seconds waited_{};
};

}  // namespace gitapi::forge
