#include "upgrade.h"

#include <fmt/format.h>

#include <set>

#include "gitapi/model/text.h"
#include "support/api_text.h"

namespace gitapi::test {

namespace {

// As `record` writes it, which tells the names of one object.
std::string recorded(std::string golden) {
  const auto add = [&](const std::string& name, const std::string& fact) {
    golden =
        replaced(golden, fmt::format("name: \"{}\"\n", name), fmt::format("name: \"{}\"\n{}\n", name, fact));
  };
  for (const char* name : {"load_file", "file_load"}) add(name, "origin: \"lib._core.load\"");
  for (const char* name : {"get_value", "value_get"}) add(name, "origin: \"lib._core.get\"");
  for (const char* name : {"tokenize", "mix", "trim"})
    add(name, fmt::format("origin: \"lib._core.{}\"", name));
  add("make", "binding: CLASS");
  return golden + "recorded: 1\n";
}

}  // namespace

void write_library(const TempFolder& folder, const std::string& path, bool is_new) {
  using Members = std::vector<std::string>;
  const auto either = [&](Members both, const Members& before, const Members& after) {
    both.insert(both.end(), (is_new ? after : before).begin(), (is_new ? after : before).end());
    return both;
  };
  const auto write_module = [&](const std::string& name, const Members& members) {
    folder.write(fmt::format("{}/{}.pbtxt", path, name), recorded(module_golden(name, members)));
  };
  write_module("lib",
               either({"Box: type", "audio: module", "image: module", "text: module", "keep(x)"},
                      {"legacy: module", "tokenize(words, lower=False)", "LIMIT: int"}, {"modern: module"}));
  write_module("lib.audio", either({"play(sound)"},
                                   {"Reader: type", "gone(x)", "decode(data, rate=1)", "mix(a, b, gain=1)",
                                    "trim(sound, start=0, stop=0)", "load_file(name, cache=True)"},
                                   {"file_load(name, cache=True)"}));
  write_module("lib.text",
               either({"tokenize(words, lower=False)"}, {},
                      {"Reader: type", "decode(data, rate=1)", "mix(a, b)", "trim(sound, stop=0, start=0)"}));
  write_module("lib.image",
               either({},
                      {"scale(image, scaleFactor=1)", "crop(image, top=0, left=0)", "pad(image, width=1)",
                       "blur(image, radius=1, fast=False)", "flip(image, axis=0)", "save(image, path=None)",
                       "draw(image, *shapes, **style)", "fill(image, fillColor=None, **style)"},
                      {"scale(image, scale_factor=1)", "crop(image, left=0, top=0)",
                       "pad(image, mode=None, width=1)", "blur(image, radius=1)", "flip(image, axis=1)",
                       "save(image, path)", "draw(image)", "fill(image, **style)"}));
  write_module(is_new ? "lib.modern" : "lib.legacy", {"first(a)", "second(b, c)", "third(d, e, f)"});
  folder.write(
      path + "/lib.-box.pbtxt",
      recorded(class_golden(
          "lib.Box", {"lib.Box"},
          either({"keep(self)"},
                 {"__init__(self, size, fillColor=None)", "close(self)", "put(self, item, putWhere=None)",
                  "get_value(self, key)", "make(cls, count=1)", "__call__(self, x, training=None)"},
                 {"__init__(self, size, fill_color=None)", "put(self, item, put_where=None)",
                  "value_get(self, key)", "make(cls, number=1)", "__call__(self, x)"}))));
  const std::string home = is_new ? "lib.text" : "lib.audio";
  folder.write(fmt::format("{}/{}.-reader.pbtxt", path, home),
               recorded(class_golden(home + ".Reader", {"lib._io.Reader"},
                                     either({"__init__(self)", "seek(self, to)"},
                                            {"read(self, count, strict=None)"}, {"read(self, count)"}))));
}

Upgrade::Upgrade(const std::map<std::string, std::string>& library) {
  for (const auto& [name, text] : library) write(name, text);
  if (!library.empty()) return;
  write_library(*this, "old", false);
  write_library(*this, "new", true);
}

RunResult Upgrade::impact(const std::vector<std::string>& arguments) const {
  std::vector<std::string> all = {"impact", "--no-index", "old", "new", "--code", "code"};
  all.insert(all.end(), arguments.begin(), arguments.end());
  return run_gitapi(all, {.cwd = path()});
}

std::vector<std::string> Upgrade::places(std::vector<std::string> arguments) const {
  arguments.emplace_back("--format=json");
  const RunResult result = impact(arguments);
  return result.out.empty() ? std::vector{result.err} : places_in(nlohmann::json::parse(result.out));
}

std::vector<std::string> places_in(const nlohmann::json& review) {
  std::set<std::string> places;
  const auto add = [&](const nlohmann::json& uses, const std::string& what) {
    for (const nlohmann::json& use : uses)
      places.insert(fmt::format("{}:{} {}", use.value("file", ""), use.value("line", 0), what));
  };
  for (const nlohmann::json& finding : review["findings"])
    add(finding.value("uses", nlohmann::json::array()), finding["severity"]);
  add(review.value("unjudged", nlohmann::json::array()), "unjudged");
  return {places.begin(), places.end()};
}

}  // namespace gitapi::test
