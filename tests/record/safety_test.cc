// Modules that misbehave, and what happens to the folder.
#include <filesystem>

#include "gitapi/model/text.h"
#include "package.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

TEST_P(EachPython, AModuleThatMisbehavesIsNamedAndNothingIsWritten) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"import no_such_module", "cannot import lib.a: ModuleNotFoundError: No module named 'no_such_module'"},
      {"\nraise ValueError('no\\x1b[2J')", "ValueError: no\\x1b[2J (in lib.a, line 2)"},
      {"def (", "cannot import lib.a: SyntaxError"},
      {"import sys; sys.exit(0)", "cannot import lib.a: it exits when imported"},
      {"import os; os._exit(0)", "cannot import lib.a: Python exited with code 0"},
      {"import os; os.kill(os.getpid(), 9)", "cannot import lib.a: Python was ended by a signal"},
      {"input()", "cannot import lib.a: EOFError"},
      {"print('hello')", "lib.a prints when it is imported (\"hello\")"},
      {"import os; os.write(1, b'from C')", "lib.a prints when it is imported (\"from C\")"}};
  const Package package({{"lib/a.py", "def f(): ..."}}, GetParam());
  package.must_record();
  const Sources before = package.goldens();
  package.write("lib/new.py", "");
  for (const auto& [source, words] : cases) {
    package.write("lib/a.py", source);
    const RunResult result = package.record();
    EXPECT_EQ(result.exit_code, 2) << source;
    EXPECT_THAT(result.err, HasSubstr(words));
    EXPECT_EQ(package.goldens(), before);
  }
}

TEST(Misbehaviour, AHangIsBlamedOnTheInnermostModule) {
  const Package package({{"lib/__init__.py", "from . import _slow"}, {"lib/_slow.py", "while True: pass"}});
  const RunResult result = package.record({"--timeout", "3"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("lib._slow hangs"));
  EXPECT_FALSE(package.exists("api"));
}

TEST(Misbehaviour, EveryFailureIsNamedAtOnceAndIsNoStaleness) {
  const Package package({{"lib/a.py", "1 / 0"}, {"lib/b.py", "import nothing_here"}});
  const RunResult result = package.record({"--check"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("lib.a: ZeroDivisionError"), HasSubstr("lib.b: "), HasSubstr("--exclude")));
}

TEST(Misbehaviour, ALazyNameWhoseModuleFailsIsNotCalledRemoved) {
  const Package package({{"lib/__init__.py",
                          "__all__ = ['Plot']\ndef __getattr__(name):\n"
                          " if name == 'Plot': import lib._plot\n raise AttributeError(name)"},
                         {"lib/_plot.py", "import no_such_toolkit"}});
  EXPECT_THAT(package.record().err, HasSubstr("cannot import lib.Plot: ModuleNotFoundError"));
  EXPECT_FALSE(package.exists("api"));
}

TEST(Misbehaviour, WhatIsHarmlessIsTolerated) {
  const Package package({{"lib/banner.py", "print('v1')"},
                         {"dependency.py", "print('mine')"},
                         {"inspect.py", "raise SystemExit('not the standard one')"},
                         {"lib/a.py",
                          "import atexit, dependency, os, sys, threading, time\n"
                          "threading.Thread(target=time.sleep, args=[600]).start()\n"
                          "atexit.register(time.sleep, 600)\nprint('note', file=sys.stderr)\n"
                          "os.chdir('/')\nsys.stdout = None"}});
  const RunResult result = package.record({"--may-print", "lib.banner"});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_EQ(result.out, "");
  EXPECT_TRUE(package.exists("api/lib.banner.pbtxt"));
}

TEST(Mistakes, AreNamedWithTheirRemedy) {
  const Package package;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"record", "my-lib"}, "is not a package's name"},
      {{"record", "nowhere", "--python", package.python}, "finds no package nowhere"},
      {{"record", "lib", "--python", "nowhere"}, "neither a program nor"},
      {{"record", "lib", "--python", "true"}, "did not run the recorder"},
      {{"record", "lib", "--timeout", "0"}, "at least 1"},
      {{"record", "lib", "--format", "json"}, "goes with --check"},
      {{"record", "lib", "--python", package.python, "--output", "lib/__init__.py"}, "lib/__init__.py"}};
  for (const auto& [arguments, words] : cases) {
    const RunResult result = run_gitapi(arguments, {.cwd = package.path()});
    EXPECT_EQ(result.exit_code, 2) << words;
    EXPECT_THAT(result.err, HasSubstr(words));
  }
}

TEST(Interpreter, TheActiveEnvironmentsIsTheDefault) {
  const Package package({{"env/bin/python", "#!/bin/sh\necho this one >&2; exit 7"}});
  std::filesystem::permissions(package.path("env/bin/python"), std::filesystem::perms::owner_all);
  for (const char* variable : {"VIRTUAL_ENV", "CONDA_PREFIX"}) {
    EXPECT_THAT(
        run_gitapi({"record", "lib"}, {.cwd = package.path(), .env = {{variable, package.path("env")}}}).err,
        HasSubstr("exited with code 7: this one"));
  }
}

TEST(Folder, OnlyStaleGoldensOfItsOwnAreDeleted) {
  const Package package({{"lib/a.py", ""}, {"other.py", ""}});
  package.must_record({"other"});
  package.write("api/copy.pbtxt", package.read("api/lib.a.pbtxt"));
  package.write("api/lib.by_hand.pbtxt", "path: \"lib.by_hand\"\ntf_module {}\n");
  package.write("api/notes.txt", "");
  package.write("api/old/lib.a.pbtxt", package.read("api/lib.a.pbtxt"));
  package.remove("lib/a.py");
  package.must_record();
  EXPECT_THAT(package.goldens(), ElementsAre(Key("copy.pbtxt"), Key("lib.by_hand.pbtxt"), Key("lib.pbtxt"),
                                             Key("notes.txt"), Key("old"), Key("other.pbtxt")));
}

TEST(Folder, AnotherFileIsNeverOverwritten) {
  const Package package({{"lib/a.py", ""}, {"api/lib.pbtxt", "mine"}});
  EXPECT_THAT(package.record().err, HasSubstr("'api/lib.pbtxt' is in the way"));
  EXPECT_EQ(package.goldens(), (Sources{{"lib.pbtxt", "mine"}}));
  package.write("api/lib.pbtxt", "path: \"lib\"\nrecorded: 99\n");
  EXPECT_THAT(package.record().err, HasSubstr("newer gitapi"));
}

TEST(Folder, AFailedWriteLeavesNothing) {
  const Package package({{"lib/m7.py", ""}, {"lib/other.py", ""}});
  package.write("api/lib.m7.pbtxt/kept", "");
  EXPECT_EQ(package.record().exit_code, 2);
  EXPECT_THAT(package.goldens(), ElementsAre(Key("lib.m7.pbtxt")));
}

TEST(Folder, ANameTooLongForAFileIsRecorded) {
  const std::string name(200, 'A');
  const Package package({{"lib/__init__.py", "class " + name + "1: ...\nclass " + name + "2: ..."}});
  package.must_record();
  EXPECT_EQ(package.goldens().size(), 3);
  package.write("lib/__init__.py", "class " + name + "1: ...");
  EXPECT_THAT(findings_in(package.record({"--check", "--format", "json"}).out),
              ElementsAre("breaking class.removed lib." + name + "2"));
}

TEST(Folder, AReplacedGoldenKeepsItsPermissions) {
  const Package package;
  package.must_record();
  const auto unusual = std::filesystem::perms::owner_read | std::filesystem::perms::group_write;
  std::filesystem::permissions(package.path("api/lib.pbtxt"), unusual);
  package.write("lib/__init__.py", "def f(): ...");
  package.must_record();
  EXPECT_EQ(std::filesystem::status(package.path("api/lib.pbtxt")).permissions(), unusual);
}

TEST(Check, ShowsWhatIsStaleAndTheCommandThatMendsIt) {
  const Package package({{"lib/__init__.py", "def f(): ...\nclass C: ..."}});
  EXPECT_EQ(package.record({"--check"}).exit_code, 1);
  EXPECT_FALSE(package.exists("api"));
  package.must_record();
  EXPECT_EQ(package.record({"--check"}).exit_code, 0);
  const Sources before = package.goldens();

  package.write("lib/__init__.py", "def f(x): ...");
  const RunResult result = package.record({"--check", "--format", "json", "--exclude", "lib.x*"});
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(findings_in(result.out),
              ElementsAre("breaking class.removed lib.C", "breaking param.added lib.f"));
  EXPECT_THAT(result.err, AllOf(HasSubstr("run: gitapi record lib --output api "),
                                HasSubstr("--exclude 'lib.x*'"), Not(HasSubstr("--check"))));
  EXPECT_EQ(package.goldens(), before);
}

TEST(Check, IsNotQuietedByThePolicyOrTheFoldersName) {
  const Package package({{".gitapi.toml", "[symbols]\nignored = [\"lib.*\"]"}});
  const auto record = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"record", "lib", "--output", "tests/testdata", "--python", package.python});
    return run_gitapi(words, {.cwd = package.path()});
  };
  ASSERT_EQ(record({}).exit_code, 0);
  package.write("lib/__init__.py", "def f(): ...");
  EXPECT_THAT(record({"--check"}).out, HasSubstr("lib.f"));
}

TEST(Check, AConflictIsStaleAndCrlfIsNot) {
  const Package package;
  package.must_record();
  const std::string clean = package.read("api/lib.pbtxt");
  package.write("api/lib.pbtxt", "\xEF\xBB\xBF" + replaced(clean, "\n", "\r\n"));
  EXPECT_EQ(package.record({"--check"}).exit_code, 0);
  package.write("api/lib.pbtxt", clean + "<<<<<<< ours\n=======\n>>>>>>> theirs\n");
  EXPECT_EQ(package.record({"--check"}).exit_code, 1);
  package.must_record();
  EXPECT_EQ(package.read("api/lib.pbtxt"), clean);
}

}  // namespace
}  // namespace gitapi::test
