#include <gmock/gmock.h>

#include <filesystem>

#include "support/process.h"

namespace gitapi::test {
namespace {

using testing::HasSubstr;

// Runs run.sh with stand-ins for the programs that install and build, which log their arguments.
class RunScript : public testing::Test {
 protected:
  RunScript() {
    for (const char* program : {"apt-get", "cmake", "sudo"}) stand_in(program, "echo noise");
    stand_in("id", "echo 0");
    stand_in("dpkg-query", "echo 'g++ installed'; echo 'cmake config-files'");
    std::filesystem::create_directory(folder_.path("build"));
    std::filesystem::create_symlink(GITAPI_BINARY, folder_.path("build/gitapi"));
  }

  void stand_in(const std::string& program, const std::string& body) const {
    folder_.write("bin/" + program, "#!/bin/sh\necho \"" + program + " $*\" >>\"$0.log\"\n" + body + "\n");
    std::filesystem::permissions(folder_.path("bin/" + program), std::filesystem::perms::owner_all);
  }

  RunResult run_script(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), GITAPI_SOURCE_DIR "/scripts/run.sh");
    const std::string path = folder_.path("bin:") + output_of({"printenv", "PATH"});
    return run(arguments, {folder_.path(), {{"PATH", path}, {"GITAPI_BUILD_DIR", folder_.path("build")}}});
  }

  TempFolder folder_;
};

TEST_F(RunScript, ShowsTheDemoAndNothingElseOnStandardOutput) {
  for (int round = 0; round < 2; ++round) {
    const RunResult result = run_script({});
    EXPECT_EQ(result.exit_code, 0) << result.err;
    for (const char* words :
         {"Merge pull request #7", "Clamp renamed to ClipByValue", "class tinynet.Dropout"}) {
      EXPECT_THAT(result.out, HasSubstr(words));
    }
    EXPECT_THAT(result.out, testing::Not(HasSubstr("noise")));
  }
}

TEST_F(RunScript, KeepsTheCallersFolder) {
  output_of({GITAPI_SOURCE_DIR "/scripts/demo.sh", folder_.path("mine")});
  EXPECT_THAT(run_script({"-C", "mine", "show"}).out, HasSubstr("Dropout"));
}

TEST_F(RunScript, InstallsOnlyWhatTheProductLacks) {
  run_script({"--version"});
  const std::string calls = folder_.read("bin/apt-get.log");
  EXPECT_THAT(calls, testing::AllOf(HasSubstr(" cmake "), HasSubstr(" libgit2-dev ")));
  EXPECT_THAT(calls, testing::Not(testing::AnyOf(HasSubstr("g++"), HasSubstr("gtest"))));
  EXPECT_THAT(folder_.read("bin/cmake.log"), HasSubstr("-DGITAPI_TESTS=OFF"));
  EXPECT_FALSE(folder_.exists("bin/sudo.log"));
}

TEST_F(RunScript, UsesSudoWhenNotRoot) {
  stand_in("id", "echo 1000");
  run_script({"--version"});
  EXPECT_THAT(folder_.read("bin/sudo.log"), HasSubstr("apt-get --quiet install"));
}

TEST_F(RunScript, AFailedBuildIsNotAFailedPolicy) {
  stand_in("cmake", "exit 1");
  EXPECT_EQ(run_script({"check"}).exit_code, 2);
}

}  // namespace
}  // namespace gitapi::test
