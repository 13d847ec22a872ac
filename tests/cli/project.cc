#include "project.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "support/api_text.h"

namespace gitapi::test {
namespace {

std::string op_file(const std::string& name) { return "core/api_def/base_api/api_def_" + name + ".pbtxt"; }

void write_golden(const Project& project, const std::string& path, const std::string& text) {
  project.write("golden/v1/" + path + ".pbtxt", text);
  project.write("golden/v2/" + path + ".pbtxt", text);
}

void write_layers(Project& project, const std::string& build) {
  project.klass("tensorflow.layers.Layer", {"core.Layer"}, {build});
  for (const std::string name : {"Conv", "Dense", "Pool"}) {
    project.klass("tensorflow.layers." + name, {"core." + name, "core.Layer"}, {build});
  }
}

}  // namespace

void Project::module(const std::string& path, const std::vector<std::string>& members) {
  write_golden(*this, path, module_golden(path, members));
}

void Project::klass(const std::string& path, const std::vector<std::string>& classes,
                    const std::vector<std::string>& members) {
  write_golden(*this, path, class_golden(path, classes, members));
}

void Project::op(const std::string& name, const std::string& summary, const std::string& fields) {
  write(op_file(name), api_def(name, summary, fields));
}

void Project::remove_op(const std::string& name) { remove(op_file(name)); }

std::string Project::out(const std::vector<std::string>& arguments) const {
  const RunResult result = gitapi(arguments);
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.err, "");
  return result.out;
}

Story::Story() {
  std::vector<std::string> top = {"resize(images, size, method=0, name=None)", "clip(x, low=0, high=1)",
                                  "experimental_trace(fn)"};
  module("tensorflow", top);
  write_layers(*this, "build(self, shape)");
  op("RiskyMod", "Gives the remainder of x over y, or zero where y is zero.");
  commit("Start");
  tag("v1.0.0");

  branch("safe-mod");
  remove_op("RiskyMod");
  op("SafeMod", "Gives the remainder of x over y, or zero where y is zero.");
  top.emplace_back("safe_mod(x, y, name=None)");
  module("tensorflow", top);
  commit("Call it SafeMod");
  checkout("main");
  merge("safe-mod", "Merge pull request #7 from someone/safe-mod");
  tag("pull");

  module("tensorflow.audio", {"decode(contents, channels=1)", "encode(samples, rate)"});
  commit("Add audio (#8)");
  branch("r1.1");
  write("VERSION", "1.1.0\n");
  commit("Set the version");
  tag("v1.1.0");
  checkout("main");

  top[0] = "resize(images, size, align=False, method=0, name=None)";
  top[1] = "clip(x, low=-1, high=1)";
  top.erase(top.begin() + 2);
  module("tensorflow", top);
  commit("Tidy the top level");
  write_layers(*this, "build(self, input_shape)");
  commit("Name the shape");
  tag("v2.0.0");

  top.emplace_back("norm(x, axis=None)");
  module("tensorflow", top);
  commit("Add norm");
}

void expect_snapshot(const std::string& name, const std::string& actual) {
  const std::string path = GITAPI_SOURCE_DIR "/tests/cli/snapshots/" + name;
  if (std::getenv("GITAPI_UPDATE_SNAPSHOTS") != nullptr) write_file(path, actual);
  EXPECT_EQ(actual, read_file(path)) << name
                                     << ": if the change is meant, run with GITAPI_UPDATE_SNAPSHOTS=1";
}

void expect_refusal(const RunResult& result, const std::string& words) {
  EXPECT_EQ(result.exit_code, 2) << words;
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(lines_of(result.err), testing::ElementsAre(testing::HasSubstr(words)));
}

}  // namespace gitapi::test
