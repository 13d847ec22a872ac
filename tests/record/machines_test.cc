// Goldens depend on the package alone, and recording suits the machine that it runs on.
#include <csignal>
#include <filesystem>
#include <fstream>

#include "package.h"

namespace gitapi::test {
namespace {

using testing::HasSubstr;

TEST_P(EachPython, TheEnvironmentMakesNoGoldenStale) {
  const Package package({{"lib/__init__.py", R"(
import dataclasses, os
BLOCK = 512
URL = os.getenv("LIB_URL")
def read(size=BLOCK * 2, url=URL): ...
@dataclasses.dataclass
class Config:
    url: str = os.getenv("LIB_URL")
)"}},
                        GetParam());
  ASSERT_EQ(package.record({}, {{"LIB_URL", "x"}}).exit_code, 0);
  const Sources with_url = package.goldens();
  package.must_record();
  EXPECT_EQ(package.goldens(), with_url);
}

TEST(Machines, AnOptionalDependencyMakesNoGoldenStale) {
  const Package package({{"site/extra.py", ""}, {"lib/__init__.py", R"(
try:
    import extra
except ImportError:
    draw = None
else:
    def draw(shape): ...
    def plot(): ...
    class Figure:
        def save(self): ...
)"}});
  const Environment with_extra = {{"PYTHONPATH", package.path("site")}};
  ASSERT_EQ(package.record({}, with_extra).exit_code, 0);
  EXPECT_EQ(package.record({"--check"}).out, "");
  package.must_record();
  EXPECT_EQ(package.record({"--check"}, with_extra).out, "");
}

TEST(Machines, ADependencyMayChangeItsOwnBases) {
  const Package package({{"lib/__init__.py", "import dep\nclass Cli(dep.Group): ..."},
                         {"site/dep.py", "class Base: ...\nclass Group(Base): ..."}});
  const Environment env = {{"PYTHONPATH", package.path("site")}};
  ASSERT_EQ(package.record({}, env).exit_code, 0);
  package.write("site/dep.py", "class Group: ...\nclass Other: ...");
  EXPECT_EQ(package.record({"--check"}, env).out, "");
  package.write("lib/__init__.py", "import dep\nclass Cli(dep.Other): ...");
  EXPECT_THAT(findings_in(package.record({"--check", "--format", "json"}, env).out),
              testing::Contains("breaking base.removed lib.Cli"));
}

TEST(Machines, AnotherForeignFunctionUnderAnExportedNameIsCompared) {
  const Package package({{"lib/__init__.py", "from json import dumps\n__all__ = ['dumps']"}});
  package.must_record();
  package.write("lib/__init__.py", "from pickle import dumps\n__all__ = ['dumps']");
  EXPECT_THAT(findings_in(package.record({"--check", "--format", "json"}).out),
              testing::Contains("breaking param.removed lib.dumps"));
}

TEST_P(EachPython, ALazyImportIsRecordedAsWhatItGives) {
  const Package package(
      {{"lib/_impl.py", "def price(item): ...\nglobals()['made'] = lambda a: 0"},
       {"lib/__init__.py", "__lazy_modules__ = ['lib._impl']\nfrom ._impl import price, made"}},
      GetParam());
  package.must_record();
  EXPECT_THAT(package.member("lib", "price"), HasSubstr("args=['item']"));
  EXPECT_THAT(package.member("lib", "made"), HasSubstr("args=['a']"));
}

TEST(Machines, ACompiledModuleGetsItsTypesFromItsStub) {
  const Package package({{"lib/_lsprof.pyi", "class Profiler:\n def clear(self) -> None: ..."},
                         {"lib/__init__.py", "from ._lsprof import Profiler"}});
  package.write("lib/_lsprof.so",
                read_file(output_of({package.python, "-c", "import _lsprof as m; print(m.__file__)"})));
  package.must_record();
  EXPECT_THAT(package.member("lib.-profiler", "clear"), HasSubstr("returns: \"None\""));
}

TEST(Machines, SetupCodeRunsFirst) {
  const Package package({{"lib/__init__.py", "import os\nos.environ['READY']"}});
  EXPECT_THAT(package.record({"--setup", "1 / 0"}).err,
              HasSubstr("the setup code failed: ZeroDivisionError"));
  package.write(".gitapi.toml", "[record]\nsetup = \"import os; os.environ['READY'] = '1'\"\n");
  EXPECT_EQ(package.record().exit_code, 0);
}

TEST(Machines, TheProjectsVenvNeedsNoActivation) {
  const Package package({{".venv/bin/python", "#!/bin/sh\necho this one >&2; exit 7"}});
  std::filesystem::permissions(package.path(".venv/bin/python"), std::filesystem::perms::owner_all);
  EXPECT_THAT(run_gitapi({"record", "lib"}, {.cwd = package.path()}).err, HasSubstr("this one"));
}

TEST(Machines, TheInterpreterEndsWithGitapi) {
  const Package package({{"lib/__init__.py",
                          "import time\nheld = open('pipe', 'w')\nprint('in', file=held, flush=True)\n"
                          "time.sleep(120)\nprint('outlived', file=held, flush=True)"}});
  output_of({"mkfifo", package.path("pipe")});
  Process gitapi({GITAPI_BINARY, "record", "lib", "--python", package.python}, {.cwd = package.path()});
  std::ifstream pipe(package.path("pipe"));
  std::string word;
  ASSERT_TRUE(pipe >> word);
  kill(gitapi.id(), SIGKILL);
  gitapi.wait();
  EXPECT_FALSE(pipe >> word) << word;
}

}  // namespace
}  // namespace gitapi::test
