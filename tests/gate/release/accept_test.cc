#include "library.h"

namespace gitapi::test {
namespace {

constexpr const char* kFromChange = "[gate]\naccept_from = 'change'\n";

class Accept : public testing::Test {
 protected:
  std::string accept(const std::string& reason = "Agreed") const {
    return exits(0, lib.gitapi({"accept", "HEAD~1", "--reason", reason}));
  }
  std::string policy() const { return read_file(lib.path(".gitapi.toml")); }
  void exports(const std::vector<std::string>& members, const std::string& surface = "v1") {
    lib.change("api/" + surface + "/shop.pbtxt", module_golden("shop", members));
  }
  // Puts the entries for the last commit in its place.
  void accept_ahead() {
    accept();
    lib.git({"reset", "--quiet", "HEAD~1"});
    lib.git({"checkout", "api"});
    lib.commit("Accept a break");
  }
  void amend() const {
    lib.git({"add", "."});
    lib.git({"commit", "--quiet", "--amend", "--no-edit"});
  }

  Library lib;
};

TEST_F(Accept, KeepsEveryOtherByteAndPruningGivesThemBack) {
  for (const std::string start : {"", "# Ours\n[gate]\nlabel = 'ok'\n", "\xef\xbb\xbf# é\r\n[gate]\r\n",
                                  "accept = [ # é\n  {symbol = 'é.*', reason = 'r'},\n]\n[gate]\n"}) {
    SCOPED_TRACE(start);
    Library repo;
    repo.write(".gitapi.toml", start);
    repo.dump("core", {"pay", "refund", "ship"});
    repo.tag("v1.0.0");
    repo.dump("core", {"pay"});
    const std::string reason = "Call \"pay\"\\ or\nnothing, é";
    exits(0, repo.gitapi({"accept", "HEAD~1", "--reason", reason}));
    const std::string written = read_file(repo.path(".gitapi.toml"));
    EXPECT_EQ(repo.json({"check", "HEAD~1", "--config", ".gitapi.toml"})["verdict"]["accepted"][1]["reason"],
              reason);
    EXPECT_THAT(exits(0, repo.gitapi({"accept", "HEAD~1", "--reason", "Again"})),
                HasSubstr("already accepts"));
    EXPECT_THAT(exits(0, repo.gitapi({"accept", "--prune"})), HasSubstr("no entry is spent"));
    EXPECT_EQ(read_file(repo.path(".gitapi.toml")), written);
    repo.release("v2.0.0");
    exits(0, repo.gitapi({"accept", "--prune"}));
    if (start.starts_with("accept")) {
      EXPECT_THAT(read_file(repo.path(".gitapi.toml")),
                  AllOf(HasSubstr("# é\n  {symbol = 'é.*'"), Not(HasSubstr("fingerprint"))));
    } else {
      EXPECT_EQ(read_file(repo.path(".gitapi.toml")), start);
    }
  }
}

TEST_F(Accept, WritesNothingWithoutAReasonAFailureOrAReadableFile) {
  exports({kPrice, kRefund});
  exports({kPrice, kRefund, "ship()"});
  EXPECT_THAT(accept(), HasSubstr("nothing to accept"));
  exports({kPrice});
  exits(2, lib.gitapi({"accept", "HEAD~1"}));
  exits(2, lib.gitapi({"accept", "HEAD~1", "--reason", "\xff"}));
  lib.change(kGolden, "path: \"shop\"\ntf_module {\n");
  exits(2, lib.gitapi({"accept", "HEAD~2", "--reason", "Agreed"}));
  EXPECT_EQ(lib.git({"status", "--porcelain"}), "");
}

TEST_F(Accept, AnEntryIsNotForAnotherSurface) {
  for (const char* surface : {"v1", "v2"}) exports({kPrice, kRefund}, surface);
  exports({kPrice}, "v2");
  accept_ahead();
  exports({kPrice}, "v2");
  lib.check(0);
  exports({kPrice}, "v1");
  lib.check(1);
  exits(1, lib.gitapi({"check", "HEAD~2"}));
}

TEST_F(Accept, NorForAWorseBreak) {
  lib.write(".gitapi.toml", "gate.fail_on = 'risky'\nseverity.'param.removed' = 'risky'\n");
  exports({"pay(sum, fee=0)"});
  exports({"pay(sum)"});
  accept_ahead();
  lib.change(".gitapi.toml", "gate.fail_on = 'risky'\n" + policy().substr(policy().find("[[accept]]")));
  exports({"pay(sum)"});
  lib.check(1);
}

TEST_F(Accept, NorForANamesakeThatReportsTellWithIt) {
  const auto write_get = [&](const std::string& module, const std::string& get) {
    lib.change("api/v1/" + module + ".pbtxt", module_golden(module, {get}));
  };
  for (const char* module : {"shop.cart", "shop.post"}) write_get(module, "get(key, fallback)");
  write_get("shop.cart", "get(key)");
  accept_ahead();
  for (const char* module : {"shop.cart", "shop.post"}) write_get(module, "get(key)");
  exits(1, lib.gitapi({"check", "HEAD~2"}));
}

TEST_F(Accept, AFingerprintIsNotForTheRestOfASweep) {
  std::vector<std::string> before;
  std::vector<std::string> after;
  for (char letter = 'a'; letter < 'n'; ++letter) {
    before.push_back(std::string(3, letter) + "(" + letter + ", verbose=0)");
    after.push_back(std::string(3, letter) + "(" + letter + ")");
  }
  exports(before);
  exports(after);
  const std::string leader = lib.json({"show"})["findings"][1]["part_of"];
  EXPECT_EQ(lib.json({"check", "HEAD~1", "--accept=" + leader})["verdict"]["failing"].size(),
            before.size() - 1);
}

TEST_F(Accept, TheChangesOwnEntriesCountOnlyWhereTheTargetSaysSo) {
  for (const bool is_allowed : {false, true}) {
    lib.write(".gitapi.toml", is_allowed ? kFromChange : "");
    exports({kPrice, kRefund, "ship(box)"});
    exports({kPrice, "ship(box)"});
    lib.write(".gitapi.toml", kFromChange);
    accept("Call undo");
    lib.git({"add", "."});
    exits(is_allowed ? 0 : 1, lib.gitapi({"check", "--staged", "HEAD~1"}));
    amend();
    EXPECT_THAT(lib.check(is_allowed ? 0 : 1),
                HasSubstr(is_allowed ? "Accepted by this change itself" : "accept_from"));
  }
  lib.write(".gitapi.toml", "severity.'function.removed' = 'docs'\n" + policy());
  exports({kPrice});
  EXPECT_THAT(exits(1, lib.gitapi({"review", "HEAD~2", "--dry-run"})),
              testing::ContainsRegex(
                  "Accepted by this change itself.*refund.*Call undo.*Failing.*ship.*gitapi accept"));
}

TEST_F(Accept, AnEntryIsSpentOnceAFinalReleaseHasItsChange) {
  exports({kPrice, kRefund, "ship(box)"});
  lib.tag("v1.0.0");
  exports({kPrice, "ship(box)"});
  accept_ahead();
  const auto list = [&] { return exits(0, lib.gitapi({"accept", "--list"})); };
  lib.release("v1.1.0");
  EXPECT_THAT(list(), HasSubstr("waiting  shop.refund: Agreed"));
  exports({kPrice, "ship(box)"});
  lib.release("v2.0.0-rc1");
  EXPECT_THAT(list(), HasSubstr("unreleased  function shop.refund removed"));
  for (const char* tag : {"v2.0.0", "v2.1.0"}) lib.release(tag);
  EXPECT_THAT(list(), HasSubstr("spent in v2.0.0"));
  exits(0, lib.gitapi({"accept", "--prune"}));
  EXPECT_EQ(policy(), "");
  EXPECT_THAT(exits(0, lib.gitapi({"notes", "v1.1.0..v2.0.0"})), HasSubstr("Agreed"));
}

TEST_F(Accept, ASpentEntryIsNotForANameThatALaterReleaseHasAgain) {
  lib.write(".gitapi.toml", kFromChange);
  exports({kPrice, kRefund});
  int major = 1;
  for (const std::string reason : {"First", "Second", "Third"}) {
    SCOPED_TRACE(reason);
    const std::string start = "v" + std::to_string(major) + ".1.0";
    lib.release(start);
    exports({kPrice});
    EXPECT_EQ(lib.check(1).find("was spent in") != std::string::npos, major > 1);
    accept(reason);
    amend();
    lib.check(0);
    const std::string end = "v" + std::to_string(++major) + ".0.0";
    lib.release(end);
    EXPECT_THAT(exits(0, lib.gitapi({"notes", std::string(start).append("..").append(end)})),
                HasSubstr(reason));
    exports({kPrice, kRefund});
  }
  // No release has brought it back this time.
  exports({kPrice});
  lib.check(0);
}

TEST_F(Accept, NorIsOneForASymbolButAPatternStands) {
  for (const bool is_pattern : {false, true}) {
    Library repo(is_pattern ? "[[accept]]\nsymbol = 'shop.re*'\nreason = 'r'\n"
                            : "[[accept]]\nsymbol = 'shop.refund'\nreason = 'r'\n");
    const char* both = "def pay(): pass\ndef refund(): pass\n";
    repo.python(both);
    for (const char* tag : {"v1.0.0", "v1.1.0"}) repo.release(tag);
    repo.python("def pay(): pass\n");
    repo.check(0);
    repo.release("v2.0.0");
    repo.python(both);
    for (const char* tag : {"v2.1.0", "v2.2.0"}) repo.release(tag);
    repo.python("def pay(): pass\n");
    repo.check(is_pattern ? 0 : 1);
  }
}

// A class and a function on these of three targets.
void dump_on(Library& lib, const std::string& targets) {
  const std::string mark = "// Targets: [" + targets + "]\n";
  lib.change("l/api/l.klib.api", "// Klib ABI Dump\n// Targets: [iosArm64, js, wasmJs]\n" + mark +
                                     "final class l/Box { // l/Box|null[0]\n}\n" + mark +
                                     "final fun l/read() // l/read|read(){}[0]\n" +
                                     "final fun l/stay() // l/stay|stay(){}[0]\n");
}

TEST_F(Accept, ALossOnOneTargetIsNotAcceptedOnAnother) {
  lib.write(".gitapi.toml", kFromChange);
  dump_on(lib, "iosArm64, js, wasmJs");
  dump_on(lib, "iosArm64, js");
  accept();
  amend();
  lib.check(0);
  dump_on(lib, "iosArm64");
  lib.check(1);
  exits(1, lib.gitapi({"check", "HEAD~2"}));
  accept();
  amend();
  lib.check(0);
  exits(0, lib.gitapi({"check", "HEAD~2"}));
}

TEST_F(Accept, AnEntryThatNamesNoTargetsIsForAll) {
  dump_on(lib, "iosArm64, js, wasmJs");
  dump_on(lib, "iosArm64, js");
  std::string entries;
  const nlohmann::json shown = lib.json({"show"});
  for (const auto& finding : shown["findings"])
    entries += "[[accept]]\nreason = 'r'\nfingerprint = " + finding["fingerprint"].dump() + "\n";
  lib.change(".gitapi.toml", entries);
  dump_on(lib, "iosArm64");
  lib.check(0);
}

TEST_F(Accept, NorDoesAnEarlierLossOnAnotherTargetExcuseIt) {
  lib.write(".gitapi.toml", kWithBaseline);
  dump_on(lib, "iosArm64, js, wasmJs");
  lib.tag("v1.0.0");
  lib.git({"branch", "topic"});
  dump_on(lib, "iosArm64, js");
  dump_on(lib, "iosArm64");
  EXPECT_EQ(lib.json({"check", "HEAD~1"})["verdict"]["failing"].size(), 2U);
  lib.git({"checkout", "--quiet", "topic"});
  dump_on(lib, "js, wasmJs");
  EXPECT_EQ(lib.json({"check", "main~1"})["verdict"]["failing"].size(), 2U);
}

}  // namespace
}  // namespace gitapi::test
