#include "checkout.h"

namespace gitapi::test {
namespace {

using Histories = Checkout;

TEST_F(Histories, RevisionSyntax) {
  source_.git({"tag", "-m", "again", "v1-again", "v1"});
  TestRepo clone(source_, {});
  write_module(clone, {"a", "b", "c", "d"});
  clone.commit("Add d");
  const std::string b = "function.added net.b";
  const std::string c = "function.added net.c";
  const std::string d = "function.added net.d";
  const std::vector<std::pair<Words, Words>> cases = {
      {{"log", "HEAD", "^v1"}, {d, c}}, {{"log", "v1^!"}, {b}},        {{"log", "@^@", "^v1"}, {c}},
      {{"log", "@{u}...HEAD"}, {d}},    {{"log", "@~2.."}, {d, c}},    {{"show", "origin"}, {c}},
      {{"show", "v1-again"}, {b}},      {{"diff", "v1-again^!"}, {b}}, {{"diff", "origin/main..."}, {d}}};
  for (const auto& [command, expected] : cases) EXPECT_EQ(said(clone, command), expected) << command[1];
}

TEST_F(Histories, OctopusMerge) {
  for (const std::string name : {"x", "y"}) {
    source_.branch(name, "main");
    source_.write("api/base_api/api_def_" + name + ".pbtxt", api_def("Op" + name, "Does " + name));
    source_.commit("Add an op");
  }
  source_.checkout("main");
  source_.git({"merge", "--quiet", "--no-ff", "-m", "Merge two", "x", "y"});
  EXPECT_EQ(said(source_, {"show"}), (Words{"op.added Opx", "op.added Opy"}));
  EXPECT_EQ(said(source_, {"show", "--parent=3"}), Words{"op.added Opx"});
  EXPECT_EQ(said(source_, {"log", "--full-history", "HEAD^-"}), (Words{"op.added Opy", "op.added Opx"}));
}

TEST_F(Histories, RootCommit) {
  EXPECT_EQ(said(source_, {"show", "v1^"}), (Words{"function.added net.a", "module.added net"}));
}

TEST_F(Histories, UnrelatedHistories) {
  source_.git({"checkout", "--quiet", "--orphan", "fresh"});
  write_module(source_, {"a", "b"});
  source_.commit("Start again");
  EXPECT_EQ(said(source_, {"diff", "main..fresh"}), Words{"function.removed net.c"});
  EXPECT_EQ(said(source_, {"log", "--all", "^fresh"}), history_);
  expect_refusal(source_.gitapi({"diff", "main...fresh"}), {"unrelated"});
  expect_refusal(source_.gitapi({"check", "main"}), {"unrelated"});
}

TEST_F(Histories, ReplaceRefs) {
  source_.git({"replace", "--graft", "HEAD", "v1^"});
  EXPECT_EQ(said(source_, {"show"}), (Words{"function.added net.b", "function.added net.c"}));
  EXPECT_EQ(said({source_.path(), {{"GIT_NO_REPLACE_OBJECTS", "1"}}}, {"show"}),
            Words{"function.added net.c"});
}

TEST_F(Histories, MessageInADeclaredEncoding) {
  source_.git({"config", "i18n.commitEncoding", "ISO-8859-1"});
  write_module(source_, {"a"});
  source_.commit("Caf\xe9 cr\xe8me");
  EXPECT_THAT(source_.gitapi({"log", "-n1"}).out, HasSubstr("Café crème"));
  EXPECT_THAT(source_.gitapi({"show", "--format=json"}).out, HasSubstr(R"(Caf\u00e9 cr\u00e8me)"));
}

TEST_F(Histories, AMergeInProgressIsNoRemoval) {
  source_.branch("side", "v1");
  write_module(source_, {"a", "b", "d"});
  source_.commit("Add d");
  ASSERT_EQ(source_.try_git({"merge", "main"}).exit_code, 1);
  for (const Words& command : {Words{"diff"}, {"diff", "--staged"}}) {
    EXPECT_THAT(said(source_, command), testing::ElementsAre(testing::ContainsRegex("^error .*conflict")));
  }
}

}  // namespace
}  // namespace gitapi::test
