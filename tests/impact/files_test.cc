// Which files are read, and that --fix changes no other byte of them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "gitapi/model/text.h"
#include "upgrade.h"

namespace gitapi::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kBroken = "import lib\nlib.audio.gone(1)\n";

TEST(ImpactFiles, LeaveOutEnvironmentsAndWhatGitIgnores) {
  const Upgrade upgrade;
  for (const char* path :
       {"app.py", "env/lib.py", "conda/x.py", "build/made.py", "build/tracked.py", "notes.txt"})
    upgrade.write(std::string("code/") + path, kBroken);
  upgrade.write("code/tool", std::string("#!/usr/bin/env python3\n") + kBroken);
  upgrade.write("code/env/pyvenv.cfg", "");
  upgrade.write("code/conda/conda-meta/history", "");
  upgrade.write("code/.gitignore", "build/\n");
  output_of({"git", "init", "--quiet", upgrade.path("code")});
  output_of({"git", "-C", upgrade.path("code"), "add", "--force", "build/tracked.py"});
  EXPECT_THAT(upgrade.places(), ElementsAre("code/app.py:2 breaking", "code/build/tracked.py:2 breaking",
                                            "code/tool:3 breaking"));
  EXPECT_THAT(upgrade.places({"code/build/made.py", "code/app.py"}), testing::SizeIs(4));
}

TEST(ImpactFiles, AreNeverRun) {
  const Upgrade upgrade;
  const std::string program = "import lib\nopen('" + upgrade.path("ran") + "', 'w')\n";
  for (const char* path : {"code/app.py", "ast.py", "json.py", "sitecustomize.py"})
    upgrade.write(path, program);
  const RunResult result = run_gitapi({"impact", "--no-index", "old", "new", "--code", "."},
                                      {.cwd = upgrade.path(), .env = {{"PYTHONPATH", upgrade.path()}}});
  EXPECT_EQ(result.exit_code, 0) << result.err;
  EXPECT_FALSE(upgrade.exists("ran"));
}

TEST(ImpactFiles, ThatCannotBeReadAreNoAllClear) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {"import lib\nif x\n", "cannot be parsed"},
      {"import lib\n\n'\xe9'\n", "not utf-8"},
      {std::string("\xff\xfel\0i\0b\0", 8), "UTF-16"},
      {"import lib\n" + std::string(5000, '(') + std::string(5000, ')'), "parse"}};
  for (const auto& [bytes, reason] : files) {
    const Upgrade upgrade;
    upgrade.write("code/app.py", bytes);
    const RunResult result = upgrade.impact({"--fix"});
    EXPECT_EQ(result.exit_code, 2) << reason;
    EXPECT_THAT(result.out, testing::AllOf(HasSubstr(reason), HasSubstr("1 place could not be judged")));
    EXPECT_EQ(upgrade.read("code/app.py"), bytes);
  }
}

TEST(ImpactFiles, KeepEveryOtherByte) {
  const std::string program =
      "from lib import audio, image\nx = '%'; image.scale(1, scaleFactor=2)\n\f\naudio.decode(1)";
  const std::string fixed =
      "from lib import audio, image\nfrom lib import text\nx = '%'; image.scale(1, "
      "scale_factor=2)\n\f\ntext.decode(1)";
  struct Style {
    std::string start, newline, letter;
  };
  for (const Style& style : std::vector<Style>{{"", "\r\n", "é\u2028"},
                                               {"", "\r", "x"},
                                               {"\xef\xbb\xbf", "\n", "😀"},
                                               {"# coding: latin-1\n", "\n", "\xe9\x85"},
                                               {"# coding: shift_jis\n", "\n", "\x83\x5c"}}) {
    const auto saved = [&](const std::string& text) {
      return style.start + replaced(replaced(text, "\n", style.newline), "%", style.letter);
    };
    const Upgrade upgrade;
    upgrade.write("code/app.py", saved(program));
    const auto mode = std::filesystem::perms(0751);
    std::filesystem::permissions(upgrade.path("code/app.py"), mode);
    EXPECT_EQ(upgrade.impact({"--fix"}).exit_code, 0);
    EXPECT_EQ(upgrade.read("code/app.py"), saved(fixed));
    EXPECT_EQ(std::filesystem::status(upgrade.path("code/app.py")).permissions(), mode);
  }
}

TEST(ImpactFiles, BehindALinkAreReadAndNotRewritten) {
  const Upgrade upgrade;
  const std::string program = "import lib\nlib.image.scale(1, scaleFactor=2)\n";
  upgrade.write("outside.py", program);
  upgrade.write("code/app.py", "");
  std::filesystem::create_symlink(upgrade.path("outside.py"), upgrade.path("code/link.py"));
  std::filesystem::create_directory_symlink(upgrade.path(), upgrade.path("code/up"));
  EXPECT_THAT(upgrade.places({"--fix"}), ElementsAre("code/link.py:2 breaking"));
  EXPECT_EQ(upgrade.read("outside.py"), program);
}

TEST(ImpactFiles, GetTheSameFromThePatchAsFromTheFix) {
  const Upgrade patched;
  const Upgrade fixed;
  const std::string program = "import lib.audio\r\n\r\nlib.audio.decode(1)";
  for (const char* path : {"code/my app.py", "code/a\"b.py"}) {
    patched.write(path, program);
    fixed.write(path, program);
  }
  const RunResult patch = patched.impact({"--diff"});
  EXPECT_EQ(patch.exit_code, 1);
  EXPECT_EQ(patched.read("code/my app.py"), program);
  output_of({"git", "apply"}, {.cwd = patched.path(), .input = patch.out});
  fixed.impact({"--fix"});
  for (const char* path : {"code/my app.py", "code/a\"b.py"}) {
    EXPECT_NE(fixed.read(path), program);
    EXPECT_EQ(patched.read(path), fixed.read(path));
  }
  EXPECT_THAT(fixed.impact({"--diff"}).out, IsEmpty());
}

constexpr const char* kNotebook = R"json({"cells": [
 {"cell_type": "markdown", "source": ["lib.audio.gone(1)"]},
 {"cell_type": "code", "outputs": [{"text": "image.scale(1, scaleFactor=2)"}], "source": [
  "%matplotlib inline\n",
  "files = !ls\n",
  "from lib import audio, image"
 ]},
 {"cell_type": "code", "source": ["%%bash\n", "audio.gone(1)"]},
 {"cell_type": "code", "source": [
  "image.scale?\n",
  "%time image.scale(\"\u00e9\ud83d\ude00\", scaleFactor=2)\n",
  "audio.decode(1)"
 ]},
 {"cell_type": "code", "source": "x = (\n"},
 {"cell_type": "code", "source": "await x\nimage.pad(1, 2)"}
], "nbformat": 4}
)json";

TEST(ImpactFiles, IncludeNotebooks) {
  const Upgrade upgrade;
  upgrade.write("code/demo.ipynb", kNotebook);
  EXPECT_THAT(upgrade.places(), ElementsAre("code/demo.ipynb:11 breaking", "code/demo.ipynb:12 breaking",
                                            "code/demo.ipynb:14 unjudged", "code/demo.ipynb:15 breaking"));
  EXPECT_THAT(upgrade.impact({"--fix"}).out, HasSubstr("code/demo.ipynb:11 (cell 4): %time image.scale("));
  std::string fixed = replaced(kNotebook, "\", scaleFactor=2)", "\", scale_factor=2)");
  fixed = replaced(replaced(fixed, "audio.decode", "text.decode"), "pad(1, 2)", "pad(1, width=2)");
  EXPECT_EQ(upgrade.read("code/demo.ipynb"),
            replaced(fixed, "audio, image", R"(audio, image\nfrom lib import text)"));
  upgrade.write("code/demo.ipynb", "{\n<<<<<<< HEAD\n");
  EXPECT_THAT(upgrade.impact().out, testing::AllOf(HasSubstr("not JSON"), Not(HasSubstr("no use breaks"))));
}

TEST(ImpactFiles, MayHaveTheirExtensionInCapitals) {
  const Upgrade upgrade;
  upgrade.write("code/APP.PY", "import lib\nlib.audio.gone(1)\n");
  upgrade.write("code/DEMO.IPYNB", kNotebook);
  EXPECT_THAT(upgrade.places(),
              testing::IsSupersetOf({"code/APP.PY:2 breaking", "code/DEMO.IPYNB:11 breaking"}));
}

TEST(ImpactFiles, WithAnUnknownTypeOfCellAreNoAllClear) {
  const Upgrade upgrade;
  upgrade.write("code/demo.ipynb", replaced(kNotebook, "\"code\"", "\"Code\""));
  EXPECT_THAT(upgrade.places(), ElementsAre("code/demo.ipynb:1 unjudged"));
}

TEST(ImpactFiles, GiveTheSameOnAnyNumberOfThreads) {
  const Upgrade upgrade;
  for (int file = 0; file < 6; ++file)
    upgrade.write("code/app" + std::to_string(file) + ".py",
                  kBroken + ("#" + std::string(100'000 + file, 'x')));
  EXPECT_THAT(upgrade.places({"-j3"}), testing::SizeIs(6));
  EXPECT_EQ(upgrade.impact({"-j1"}).out, upgrade.impact({"-j3"}).out);
}

}  // namespace
}  // namespace gitapi::test
