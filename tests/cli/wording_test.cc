// What reports say of a finding: its name, its counts and its advice.
#include <gmock/gmock.h>

#include "project.h"
#include "support/api_text.h"

namespace gitapi::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Wording : public testing::Test, public Project {
 protected:
  // Commits what `write_api` writes for the old side, and then for the new one.
  template <typename Write>
  void change(const Write& write_api) {
    for (const bool is_new : {false, true}) {
      write_api(is_new);
      commit("Edit");
    }
  }
  std::string notes() const { return out({"notes", "HEAD~1..HEAD"}); }
};

TEST_F(Wording, MoreCountsNamesAndNotSurfaces) {
  change([&](bool is_new) {
    const std::vector<std::string> members = {is_new ? "go(self)" : "go(self, far)"};
    klass("lib.Base", {"core.Base"}, members);
    for (const std::string name : {"Left", "Right"})
      klass("lib." + name, {"core." + name, "core.Base"}, members);
  });
  EXPECT_THAT(out({"show"}), HasSubstr("and 2 more\n"));
}

TEST_F(Wording, APackageIsNoTagAndAReexportedClassIsNamedOnce) {
  change([&](bool is_new) {
    write("shop/__init__.py", "from .core import Cart as Cart\n");
    write("shop/core.py",
          is_new ? "class Cart:\n  def pay(self, x, *args, **kwargs): ...\n"
                 : "class Cart:\n  def pay(self, x, *args, tip=0, **kwargs): ...\n  def empty(self): ...\n");
  });
  EXPECT_THAT(lines_of(out({"show"})),
              ElementsAre(HasSubstr("Edit"), testing::EndsWith("method shop.Cart.empty removed"),
                          HasSubstr("risky"), HasSubstr("kwargs")));
}

TEST_F(Wording, NotesGiveTheDeprecationsMessageOrElseTheReason) {
  change([&](bool is_new) {
    write("shop/__init__.py", is_new ? "def pay(): ...\n"
                                     : "from warnings import deprecated\ndef pay(): ...\n@deprecated('Use "
                                       "pay')\ndef settle(x, y): ...\n");
  });
  EXPECT_THAT(notes(), AllOf(HasSubstr("It was deprecated: Use pay."), Not(HasSubstr("Stop using"))));
  write(".gitapi.toml", "[[accept]]\nsymbol = 'shop.settle'\nreason = 'Call *pay* twice'\n");
  EXPECT_THAT(notes(), AllOf(HasSubstr("Call \\*pay\\* twice."), Not(HasSubstr("It was deprecated"))));
}

TEST_F(Wording, ARepeatedTypeIsShownWhereItCame) {
  change([&](bool is_new) {
    write("lib/api/lib.api", std::string("public final class lib/A {\n\tpublic final fun f "
                                         "(Llib/AVeryLongNameOfAType;Llib/AnotherVeryLongName;ZZ") +
                                 (is_new ? "Z" : "") + ")V\n}\n");
  });
  EXPECT_THAT(out({"show"}), HasSubstr("now (..., Boolean, Boolean)"));
}

TEST_F(Wording, AStableBreakIsHeadedByAStableClassAndKeepsItsFingerprint) {
  change([&](bool is_new) {
    klass("lib.__internal__.Tool", {"core.Tool"}, {is_new ? "cut(self, wood)" : "cut(self, wood, angle)"});
    klass("lib.Saw", {"core.Saw", "core.Tool"}, {is_new ? "cut(self, log)" : "cut(self, log, angle)"});
  });
  EXPECT_THAT(out({"show"}),
              AllOf(HasSubstr("lib.Saw.cut: parameter angle removed"), HasSubstr("was (log, angle)")));
  EXPECT_THAT(out({"show", "--symbol", "lib.__internal__"}), HasSubstr("was (wood, angle)"));
}

TEST_F(Wording, TheNumbersOfAGroupAddUp) {
  change([&](bool is_new) {
    std::vector<std::string> members;
    for (char name = 'a'; name < 'm'; ++name)
      members.push_back(name + std::string(is_new ? "(x)" : "(x, y, z)"));
    module("lib", members);
  });
  EXPECT_THAT(
      out({"show"}),
      HasSubstr("with 23 related changes: z, b (2), c (2), d (2), e (2), f (2), g (2), h (2) and 8 more"));
}

TEST_F(Wording, AnEndpointThatMovesTakesOneLine) {
  change([&](bool is_new) {
    op("Sift", "Sifts.", is_new ? "endpoint { name: \"cook.Sift\" }" : "endpoint { name: \"raw.Sift\" }");
  });
  EXPECT_THAT(lines_of(out({"show"})),
              ElementsAre(HasSubstr("Edit"), HasSubstr("endpoint raw.Sift moved to cook.Sift")));
  EXPECT_THAT(out({"show", "--format=json"}), HasSubstr("endpoint.added"));
  EXPECT_THAT(notes(), AllOf(HasSubstr("moved to `cook.Sift`"), Not(HasSubstr("related"))));
}

TEST_F(Wording, ARemovedOpHasNoEndpointToGoTo) {
  change([&](bool is_new) {
    write(
        "defs/api/api_def_Sift.pbtxt",
        api_def("Sift", "", is_new ? "endpoint { name: \"cook.Sift\" }" : "endpoint { name: \"raw.Sift\" }"));
    write("res/ops.pbtxt", std::string(is_new ? "" : "op { name: \"Sift\" }\n") +
                               "op { name: \"Stir\" input_arg { name: \"x\" type: DT_FLOAT } }\n");
  });
  EXPECT_THAT(out({"show", "--format=json"}), AllOf(HasSubstr("op.removed"), Not(HasSubstr("cook.Sift"))));
}

TEST_F(Wording, NotesNameSurfacesOnlyWhereAnotherCouldHaveHadIt) {
  change([&](bool is_new) {
    write("golden/extras/lib.arrays.pbtxt", module_golden("lib.arrays", {"stack(x)"}));
    write("golden/v1/lib.pbtxt", module_golden("lib", {is_new ? "trim()" : "trim(x)", "pad(x)"}));
    write("golden/v2/lib.pbtxt",
          module_golden("lib", {is_new ? "trim()" : "trim(x)", is_new ? "pad(x, y)" : "pad(x)"}));
  });
  EXPECT_THAT(notes(), AllOf(HasSubstr("parameter `x` removed ("), HasSubstr("in v2 only")));
}

TEST_F(Wording, AdviceAsksToCheckWhatTheFilesDoNotShow) {
  change([&](bool is_new) {
    module("lib", {is_new ? "dropout(x, rate)" : "dropout(x, keep_prob)",
                   is_new ? "argmax(x, axis=None)" : "argmax(x, axis=None, dimension=None)"});
  });
  EXPECT_THAT(notes(), AllOf(HasSubstr("Check that the new parameter takes the same values"),
                             HasSubstr("Check whether another parameter takes its place")));
}

TEST_F(Wording, HistoryTakesTheAliasesOfAClassForOne) {
  change([&](bool is_new) {
    for (const char* name : {"lib.Kiln", "lib.ovens.Kiln"})
      klass(name, {"core.Kiln"}, {is_new ? "fire(self, heat)" : "fire(self)"});
    klass("lib.Gun", {"core.Gun"}, {"fire(self)"});
  });
  for (const char* name : {"Kiln.fire", "Kiln", "lib.ovens.Kiln.fire"})
    EXPECT_THAT(out({"history", name}), HasSubstr("parameter heat")) << name;
  expect_refusal(gitapi({"history", "fire"}), "3 symbols end in");
  for (const std::string surface : {"v1", "v2"}) {
    for (const char* name : {"/lib.Kiln.pbtxt", "/lib.ovens.Kiln.pbtxt"}) remove("golden/" + surface + name);
  }
  commit("Remove it");
  EXPECT_THAT(out({"history", "Kiln"}), HasSubstr("Remove it"));
}

TEST_F(Wording, HistoryReadsAGoldenThatIsNamedForAnotherSymbol) {
  change([&](bool is_new) {
    module("lib", {"f()"});
    write("golden/v1/lib.other.pbtxt",
          module_golden("lib.audio", {is_new ? "play(tune, loud)" : "play(tune)"}));
  });
  EXPECT_THAT(out({"history", "lib.audio.play"}), HasSubstr("parameter loud"));
}

TEST_F(Wording, AnOpThatIsHiddenIsNotCalledUndeprecated) {
  op("Whisk", "Whisks.");
  change([&](bool is_new) {
    write("core/api_def/python_api/api_def_Whisk.pbtxt",
          api_def("Whisk", "",
                  is_new ? "visibility: HIDDEN" : "endpoint { name: \"whisk\" deprecation_version: 2 }"));
  });
  EXPECT_THAT(out({"show", "--verbose"}), AllOf(HasSubstr("HIDDEN"), Not(HasSubstr("no longer deprecated"))));
}

TEST_F(Wording, HistoryFindsBothSidesOfASwap) {
  change([&](bool is_new) { module("lib", {is_new ? "mix(a, c=2, b=1, d=3)" : "mix(a, b=1, c=2, d=3)"}); });
  for (const char* param : {"b", "c"})
    EXPECT_THAT(out({"history", "mix", "--param", param}), HasSubstr("moved"));
  EXPECT_THAT(out({"history", "mix", "--param", "d"}), Not(HasSubstr("moved")));
}

}  // namespace
}  // namespace gitapi::test
