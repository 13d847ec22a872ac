// "Unreleased" must be proven: which tags count, and what a release had.
#include "library.h"

namespace gitapi::test {
namespace {

// v1.0.0 lacks `extra`, the commit HEAD~2 has it, and the last commit removes it.
class Proof : public testing::Test {
 protected:
  Proof() {
    lib.dump("core", {"pay"});
    lib.tag("v1.0.0");
    lib.dump("core", {"extra", "pay"});
    lib.commit("Other work");
    lib.dump("core", {"pay"});
  }

  Library lib{kWithBaseline};
};

TEST_F(Proof, ALaterTagThatMayBeAReleaseCountsHoweverItIsSpelt) {
  for (const char* tag : {"v1.1.0-jre", "rel_1_1_0", "1!0.1", "v.1.1", "1.1.0-native-mt", "2020-01-03",
                          "release-7", "R2020a", "v2", "bundle-3.1"}) {
    SCOPED_TRACE(tag);
    lib.git({"tag", tag, "HEAD~2"});
    lib.check(1);
    lib.git({"tag", "-d", tag});
  }
}

TEST_F(Proof, APreReleaseOrABookmarkDoesNot) {
  for (const char* tag :
       {"v1.1.0-rc1", "1.0.post1.dev0", "v2.0.0-release-candidate.1", "nightly-2020-01-03", "build-7", "wip"})
    lib.git({"tag", tag, "HEAD~2"});
  lib.check(0);
}

TEST_F(Proof, AReleaseThatWasCutAfterTheChangeWasMadeCounts) {
  const std::string head = lib.id();
  lib.branch("r1.1", "HEAD~1");
  lib.release("v1.1.0");
  lib.checkout(head);
  EXPECT_THAT(lib.check(1), HasSubstr("the later tag v1.1.0 has core.Main.extra"));
}

TEST_F(Proof, SoDoesAPatchToAnOlderSeriesButOnlyIfItHasTheSymbol) {
  const std::string head = lib.id();
  lib.git({"tag", "v1.1.0", "v1.0.0^{}"});
  lib.branch("fixes", "v1.0.0");
  lib.release("v1.0.1");
  exits(0, lib.gitapi({"check", head + "~1.." + head}));
  lib.dump("core", {"extra", "pay"});
  lib.tag("v1.0.2");
  exits(1, lib.gitapi({"check", head + "~1.." + head}));
}

TEST_F(Proof, ATagThatHasTheChangeIsNoWitness) {
  const std::string head = lib.id();
  lib.dump("core", {"extra", "pay"});
  lib.tag("v1.1.0");
  exits(0, lib.gitapi({"check", head + "~1.." + head}));
}

TEST(Families, EachModuleGoesByTheTagsThatAreNamedAfterIt) {
  for (const auto& [own, other] : {std::pair("cart-v", "post-v"), {"@shop/cart@", "v"}, {"Cart/", "post_"}}) {
    SCOPED_TRACE(own);
    Library lib(kWithBaseline);
    lib.dump("post", {"send"});
    lib.dump("cart", {"add"});
    for (const std::string prefix : {other, own}) lib.tag(prefix + "1.0.0");
    lib.dump("cart", {"add", "drop"});
    lib.release(std::string(own) + "1.1.0");
    lib.dump("cart", {"add", "drop", "sort"});
    for (const char* version : {"1.0.1", "1.0.2", "1.0.3"}) lib.release(other + std::string(version));
    lib.dump("cart", {"add", "drop"});
    EXPECT_THAT(lib.check(0), HasSubstr(std::string(own) + "1.1.0"));
    lib.dump("cart", {"add"});
    lib.check(1);
  }
}

TEST(Families, SoDoItsNotes) {
  Library lib;
  lib.dump("post", {"send"});
  lib.dump("cart", {"add", "drop"});
  lib.tag("cart-1.0.0");
  for (const char* tag : {"post-1.0.0", "post-1.0.1"}) lib.release(tag);
  lib.dump("post", {"send", "track"});
  lib.dump("cart", {"add"});
  EXPECT_THAT(exits(0, lib.gitapi({"notes"})), AllOf(HasSubstr("is post-1.1.0"), Not(HasSubstr("drop"))));
  EXPECT_THAT(exits(0, lib.gitapi({"notes", "--", "cart"})), HasSubstr("is cart-2.0.0"));
  EXPECT_THAT(exits(0, lib.gitapi({"notes", "HEAD~2"})), HasSubstr("drop"));
}

TEST(Families, AModuleWithoutTagsOfItsOwnMayGoWithAnothers) {
  Library lib(kWithBaseline);
  lib.dump("core", {"pay"});
  lib.dump("extra", {"ship"});
  lib.tag("core-1.0.0");
  lib.dump("extra", {});
  lib.check(1);
}

TEST(Families, AStrayOldTagDoesNotSwitchTheBaselineOff) {
  for (const char* stray : {"1.3.0", "core-0.1", "v9.0"}) {
    SCOPED_TRACE(stray);
    Library lib(kWithBaseline);
    lib.release(stray);
    lib.dump("core", {"pay"});
    for (const char* tag : {"parent-2.0.0", "parent-2.1.0"}) lib.release(tag);
    lib.dump("core", {"extra", "pay"});
    lib.dump("core", {"pay"});
    lib.check(0);
  }
}

TEST(LateFiles, AModuleThatTheReleaseHadWithoutThemIsNotUnreleased) {
  for (const char* source : {"ext/src/Main.kt", "libs/ext/src/Other.kt", "old-name/src/Ship.kt"}) {
    SCOPED_TRACE(source);
    Library lib(kWithBaseline);
    lib.write(source, "fun ship() {}\n");
    lib.dump("core", {"pay"});
    lib.tag("v1.0.0");
    lib.remove(source);
    lib.write("ext/src/Ship.kt", "fun ship() {}\n");
    lib.dump("ext", {"pack", "ship"});
    EXPECT_THAT(exits(0, lib.gitapi({"notes"})),
                AllOf(HasSubstr("v1.0.0 has no API files for ext"), Not(HasSubstr("suggested"))));
    exits(2, lib.gitapi({"check", "--for-version", "1.1.0"}));
    exits(0, lib.gitapi({"check", "--for-version", "2.0.0"}));
    lib.dump("ext", {"pack"});
    EXPECT_THAT(lib.check(1), HasSubstr("v1.0.0 has no API files for ext"));
  }
}

TEST(LateFiles, NorIsOneWhoseFileWasEmpty) {
  Library lib(kWithBaseline);
  lib.write("ext/src/Main.kt", "class Main\n");
  lib.write("ext/api/ext.api", "");
  lib.dump("core", {"pay"});
  lib.tag("v1.0.0");
  lib.dump("ext", {"pack", "ship"});
  lib.dump("ext", {"pack"});
  lib.check(1);
}

TEST(LateFiles, NorAreTheOtherTargetsOfOneThatHadOnlyTheJvms) {
  for (const std::string module : {"core", "native"}) {
    SCOPED_TRACE(module);
    Library lib(kWithBaseline);
    lib.write(module + "/src/Main.kt", "");
    lib.dump("core", {"pay"});
    lib.tag("v1.0.0");
    const std::string start =
        "// Klib ABI Dump\n// Targets: [js]\n\n// Library unique name: <shop:" + module +
        ">\nfinal fun p/pack() // p/pack|pack(){}[0]\n";
    const std::string path = (module + "/api/").append(module).append(".klib.api");
    lib.change(path, start + "final fun p/ship() // p/ship|ship(){}[0]\n");
    EXPECT_THAT(exits(0, lib.gitapi({"notes"})), HasSubstr("v1.0.0 has no API files for"));
    lib.change(path, start);
    lib.check(1);
  }
}

TEST(LateFiles, AModuleThatIsReallyNewIs) {
  Library lib(kWithBaseline);
  lib.write("core/build.gradle", "");
  lib.dump("core", {"pay"});
  lib.tag("v1.0.0");
  lib.write("ext/build.gradle", "");
  lib.write("ext/src/Main.kt", "class Main\n");
  lib.dump("ext", {"pack", "ship"});
  EXPECT_THAT(exits(0, lib.gitapi({"notes"})), HasSubstr("suggested version is v1.1.0"));
  lib.dump("ext", {"pack"});
  lib.check(0);
}

TEST(LateFiles, AndSoIsANewClassInAFolderThatHasMoved) {
  Library lib(kWithBaseline);
  lib.write("api/README", "");
  lib.change("api/golden/shop.pbtxt", module_golden("shop", {kPrice}));
  lib.tag("v1.0.0");
  lib.git({"mv", "api/golden", "api/v1"});
  lib.write(kGolden, module_golden("shop", {kPrice, "Till: type"}));
  for (const std::string method : {"open(self, key)", "open(self)"})
    lib.change("api/v1/shop.-till.pbtxt", class_golden("shop.Till", {"shop.impl.Till"}, {method}));
  lib.check(0);
}

TEST(LateFiles, APythonModuleCountsByItsPath) {
  for (const char* module : {"cart", "post"}) {
    Library lib(kWithBaseline);
    lib.write("python/shop/cart.py", "");
    lib.change(kGolden, module_golden("shop", {kPrice}));
    lib.tag("v1.0.0");
    const std::string name = std::string("shop.") + module;
    lib.write(kGolden, module_golden("shop", {kPrice, std::string(module) + ": module"}));
    lib.change("api/v1/" + name + ".pbtxt", module_golden(name, {"add(item)", "drop(item)"}));
    lib.change("api/v1/" + name + ".pbtxt", module_golden(name, {"add(item)"}));
    lib.check(name == "shop.cart" ? 1 : 0);
  }
}

TEST(Epoch, NotesStartFromItAndWriteItSoThatItCanBeCopied) {
  Library lib;
  lib.dump("core", {"pay"});
  lib.tag("2023.1");
  lib.release("1!1.0");
  lib.dump("core", {"pay", "ship"});
  EXPECT_THAT(exits(0, lib.gitapi({"notes"})), AllOf(HasSubstr("since 1!1.0"), HasSubstr("is 1!1.1.0")));
}

}  // namespace
}  // namespace gitapi::test
