#include <gmock/gmock.h>

#include "project.h"
#include "support/api_text.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> commits(const Project& project, const std::string& symbol) {
  return lines_of(project.out({"history", symbol, "--oneline"}));
}

TEST(History, FollowsRenamesBothWays) {
  Project project;
  const std::vector<std::pair<std::string, std::string>> steps = {
      {"first_name(alpha, beta, gamma)", "Start"},
      {"second_name(alpha, beta, gamma)", "Rename first_name to second_name"},
      {"second_name(alpha, beta, gamma, delta=0)", "Extend"},
      {"third_name(alpha, beta, gamma, delta=0)", "Rename second_name to third_name"},
      {"third_name(alpha, beta, gamma, delta=1)", "Change the default"}};
  for (const auto& [member, message] : steps) {
    project.module("tensorflow", {member, "bystander()"});
    project.commit(message);
  }
  const std::string life = project.out({"history", "tensorflow.third_name"});
  EXPECT_THAT(life, AllOf(HasSubstr("Start"), HasSubstr("Change the default"), Not(HasSubstr("bystander"))));
  for (const char* name : {"tensorflow.first_name", "second_name", "tf.third_name", "*.first_*"}) {
    EXPECT_EQ(project.out({"history", name}), life) << name;
  }
}

TEST(History, SkippingCommitsByFileNameChangesNoByte) {
  Story story;
  story.module("tensorflow.audio", {"encode(samples, rate)"});
  story.module("tensorflow.sound", {"decode(contents, channels=1)"});
  story.commit("Move decode");
  story.module("tensorflow.sound", {"decode(contents, channels=2)"});
  story.commit("Default to stereo");
  story.git({"mv", "golden/v1/tensorflow.sound.pbtxt", "golden/v1/noise.pbtxt"});
  story.commit("Misname a file");
  story.write("golden/v1/noise.pbtxt", module_golden("tensorflow.sound", {"decode(contents)"}));
  story.commit("Drop channels");
  EXPECT_EQ(commits(story, "tf.audio.decode").size(), 4U);
  for (const char* name :
       {"tf.audio.decode", "tf.sound.decode", "tf.layers", "Pool.build", "RiskyMod", "tensorflow"}) {
    EXPECT_EQ(story.out({"history", name, "--format=json"}),
              story.out({"history", name, "--format=json", "--discover=all"}))
        << name;
  }
}

TEST(History, NorDoesSkippingTheTypesOfADump) {
  Project project;
  const auto dump = [&](const std::string& path, const std::string& text) {
    project.write(path, text);
    project.commit("Change " + path);
  };
  const std::string other = "public final class a/b/Other {\n}\n";
  const std::string inner = "public final class a/b/Box$Lid {\n\tpublic final fun open ()V\n";
  const std::string klib = "// Klib ABI Dump\n// Targets: [js, wasmJs]\n";
  const std::string read = "final fun a.b/read() // a.b/read|read(){}[0]\n";
  dump("m/api/m.api", other);
  dump("m/api/m.api", inner + "}\n" + other);
  dump("m/api/m.api", inner + "\tpublic final fun open (I)V\n}\n");
  dump("m/api/m.api", inner + "\tno member\n}\n");
  dump("m/api/m.api", other);
  dump("k/api/k.klib.api", klib + read);
  dump("k/api/k.klib.api", klib + "// Targets: [js]\n" + read);
  dump("n/PublicAPI.Unshipped.txt", "N.M.List<T>\nN.M.List<T>.Add(T item) -> void\n");
  dump("n/PublicAPI.Unshipped.txt", "N.M.List<T>\nN.M.List<T>.Add(T value) -> void\n");
  for (const char* name : {"a.b.Box.Lid.open", "a.b.Box.Lid", "a.b.Other", "a.b.read", "N.M.List.Add"}) {
    const std::string life = project.out({"history", name, "--format=json"});
    EXPECT_THAT(life, HasSubstr(name));
    EXPECT_EQ(life, project.out({"history", name, "--format=json", "--discover=all"})) << name;
  }
}

TEST(History, IncludesWhatWasInheritedAndTheClassThatBroughtAMember) {
  const Story story;
  EXPECT_THAT(story.out({"history", "Dense.build"}),
              AllOf(HasSubstr("along with tensorflow.layers.Layer.build"),
                    HasSubstr("class tensorflow.layers.Dense"), Not(HasSubstr("Pool"))));
  EXPECT_THAT(commits(story, "Dense"), ElementsAre(HasSubstr("Name the shape"), HasSubstr("Start")));
}

TEST(History, LeavesOutAClassThatCameBeforeTheMember) {
  Project project;
  project.klass("tensorflow.Graph", {"core.Graph"}, {"run(self)"});
  project.commit("Start");
  project.klass("tensorflow.Graph", {"core.Graph"}, {"run(self)", "seal(self)"});
  project.commit("Add seal");
  EXPECT_THAT(commits(project, "seal"), ElementsAre(HasSubstr("Add seal")));
  expect_refusal(project.gitapi({"history", "tensorflow.Graph.sael"}), "did you mean tensorflow.Graph.seal");
}

TEST(History, FindsAMemberThatWentWithItsClassByAShortName) {
  Project project;
  project.module("tensorflow", {"f(a)"});
  project.klass("tensorflow.Graph", {"core.Graph"}, {"run(self)"});
  project.commit("Start");
  for (const std::string surface : {"v1", "v2"})
    project.remove("golden/" + surface + "/tensorflow.Graph.pbtxt");
  project.commit("Drop Graph");
  EXPECT_THAT(commits(project, "Graph.run"), ElementsAre(HasSubstr("Drop Graph"), HasSubstr("Start")));
  expect_refusal(project.gitapi({"history", "Graph.walk"}), "no symbol or op is called");
}

TEST(History, FindsTheFirstReleaseByAncestry) {
  Project project;
  project.module("tensorflow", {"f(a)"});
  project.commit("Start");
  project.branch("r1.0");
  project.checkout("main");
  project.module("tensorflow", {"f(a, b=1)"});
  project.commit("Add b");
  project.tag("v1.1.0-rc0");
  project.checkout("r1.0");
  project.commit("Release later, without b");
  project.tag("v1.0.0");
  project.checkout("main");
  project.set_time(1000000000);  // a wrong clock
  project.commit("Release with b");
  project.tag("v1.1.0-rc1");
  project.set_time(1600000000);
  project.commit("Finish");
  project.tag("v1.1.0");
  project.module("tensorflow", {"f(a, b=2)"});
  project.commit("Change b");
  project.tag("v1.2.0-rc0");
  project.module("tensorflow", {"f(a, b=3)"});
  project.commit("Change it again");
  EXPECT_THAT(commits(project, "f"), ElementsAre(Not(HasSubstr("(v")), HasSubstr("(v1.2.0-rc0) Change b"),
                                                 HasSubstr("(v1.1.0) Add b"), HasSubstr("(v1.0.0) Start")));
}

TEST(History, SuggestsNames) {
  const Story story;
  expect_refusal(story.gitapi({"history", "build"}),
                 "4 symbols end in 'build'; name one, such as tensorflow.layers.");
  expect_refusal(story.gitapi({"history", "SaveMod"}), "did you mean SafeMod?");
  expect_refusal(story.gitapi({"history", "tf.decode"}), "did you mean tensorflow.audio.decode?");
  expect_refusal(story.gitapi({"history", "*.nothing*"}), "no symbol or op matches");
}

TEST(History, KnowsARemovedSymbolAndAQuietRange) {
  const Story story;
  EXPECT_THAT(commits(story, "experimental_trace"),
              ElementsAre(HasSubstr("(v2.0.0) Tidy"), HasSubstr("Start")));
  const RunResult quiet = story.gitapi({"history", "clip", "v2.0.0.."});
  EXPECT_EQ(quiet.exit_code, 0);
  EXPECT_EQ(quiet.err, "gitapi: no commit in this range changed tensorflow.clip\n");
}

}  // namespace
}  // namespace gitapi::test
