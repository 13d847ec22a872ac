#include "page/browser.h"

#include <chrono>
#include <stdexcept>
#include <thread>

#include "support/browser.h"

namespace gitapi::test {

Browser::Browser() {
  output_of({"mkfifo", "requests", "replies"}, {.cwd = folder_.path()});
  std::vector<std::string> command = browser_command(folder_.path("profile"));
  command.insert(command.begin(),
                 {"sh", "-c", "exec \"$@\" --remote-debugging-pipe 3<requests 4>replies", "sh"});
  process_.emplace(command, RunOptions{.cwd = folder_.path()});
  requests_.open(folder_.path("requests"));
  replies_.open(folder_.path("replies"));
  const Json target = call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).at("sessionId");
  resize(1280, 800);
}

Browser::~Browser() {
  // Chromium leaves by itself when the pipe closes, and takes its helpers along.
  requests_.close();
  if (process_) process_->wait();
}

Browser::Json Browser::call(const std::string& method, const Json& parameters) {
  Json request = {{"id", ++last_id_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  requests_ << request.dump() << '\0' << std::flush;
  for (std::string text; std::getline(replies_, text, '\0');) {
    const Json reply = Json::parse(text);
    if (reply.value("id", 0) != last_id_) continue;
    if (reply.contains("error") || reply.at("result").contains("exceptionDetails")) {
      throw std::runtime_error(request.dump() + " gave " + text);
    }
    return reply.at("result");
  }
  throw std::runtime_error("Chromium ended before it answered " + method);
}

Browser::Json Browser::value(const std::string& expression) {
  // After a click, frames go before queued events such as `toggle`, and a timer goes behind those.
  const std::string drawn =
      "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(go))))";
  const Json result = call("Runtime.evaluate", {{"expression", drawn + ".then(() => " + expression + ")"},
                                                {"awaitPromise", true},
                                                {"returnByValue", true}});
  return result.at("result").value("value", Json());
}

void Browser::wait_for(const std::string& address) {
  const std::string loaded =
      "document.readyState === 'complete' && location.href === " + Json(address).dump();
  std::string problem;
  for (int tries = 0; tries < 1200; ++tries) {
    try {
      if (value(loaded) == true) return;
    } catch (const std::runtime_error& error) {
      problem = error.what();  // the old page went away under the question
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  throw std::runtime_error(address + " did not load. " + problem);
}

void Browser::open(const std::string& address) {
  call("Page.navigate", {{"url", address}});
  wait_for(address);
}

void Browser::back() {
  const Json history = call("Page.getNavigationHistory");
  const Json& entry = history.at("entries").at(history.at("currentIndex").get<std::size_t>() - 1);
  call("Page.navigateToHistoryEntry", {{"entryId", entry.at("id")}});
  wait_for(entry.at("url"));
}

void Browser::resize(int width, int height) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

void Browser::click(const std::string& selector) {
  const std::string element = "document.querySelector(" + Json(selector).dump() + ")";
  value(element + ".scrollIntoView({block: 'center'})");
  const Json box = value(element + ".getBoundingClientRect().toJSON()");
  const auto middle = [&](const char* start, const char* size) {
    return box.at(start).get<double>() + box.at(size).get<double>() / 2;
  };
  for (const char* event : {"mousePressed", "mouseReleased"}) {
    call("Input.dispatchMouseEvent", {{"type", event},
                                      {"x", middle("x", "width")},
                                      {"y", middle("y", "height")},
                                      {"button", "left"},
                                      {"clickCount", 1}});
  }
}

void Browser::type(const std::string& text) { call("Input.insertText", {{"text", text}}); }

void Browser::press(const std::string& key) {
  const bool is_enter = key == "Enter";
  Json event = {
      {"type", "keyDown"}, {"key", key}, {"code", key}, {"windowsVirtualKeyCode", is_enter ? 13 : 9}};
  if (is_enter) event["text"] = "\r";
  call("Input.dispatchKeyEvent", event);
  event["type"] = "keyUp";
  call("Input.dispatchKeyEvent", event);
}

}  // namespace gitapi::test
