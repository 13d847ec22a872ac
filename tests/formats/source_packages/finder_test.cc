#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <map>
#include <set>

#include "gitapi/formats/source/packages.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::source {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Files = std::map<std::string, std::string>;

// Gives equal content equal ids, as git does.
class TreesInMemory : public Folders {
 public:
  ObjectId add(const Files& files) {
    std::map<std::string, Files> inner;
    std::vector<TreeEntry> entries;
    for (const auto& [path, text] : files) {
      const std::size_t slash = path.find('/');
      if (slash == std::string::npos) {
        entries.push_back({*names_.insert(path).first, id_of("file " + text)});
        blobs_[entries.back().id] = text;
      } else {
        inner[path.substr(0, slash)][path.substr(slash + 1)] = text;
      }
    }
    for (const auto& [name, more] : inner)
      entries.push_back({*names_.insert(name).first, add(more), TreeEntry::Type::kFolder});
    std::string content;
    for (const TreeEntry& entry : entries) content += std::string(entry.name) + entry.id.hex();
    folders_[id_of(content)] = entries;
    return id_of(content);
  }

  FolderEntries list(const ObjectId& folder) const override {
    ++lists;
    return {nullptr, folders_.at(folder)};
  }
  Blob read(const ObjectId& file) const override {
    ++reads;
    return {{nullptr, blobs_.at(file)},
            blobs_.at(file) == "missing" ? Blob::State::kMissing : Blob::State::kRead};
  }
  void expect(std::span<const ObjectId> /*files*/) const override {}

  mutable int lists = 0;
  mutable int reads = 0;

 private:
  ObjectId id_of(const std::string& content) {
    const std::size_t number = numbers_.try_emplace(content, numbers_.size() + 1).first->second;
    ObjectId id;
    std::memcpy(id.bytes.data(), &number, sizeof number);
    return id;
  }

  std::set<std::string> names_;
  std::map<std::string, std::size_t> numbers_;
  std::map<ObjectId, std::string> blobs_;
  std::map<ObjectId, std::vector<TreeEntry>> folders_;
};

// A word that ends in a slash is a folder with an __init__.py.
Files with_empty(Files files, std::string_view paths) {
  for (const std::string_view path : split(paths, ' '))
    files.emplace(std::string(path) + (path.ends_with('/') ? "__init__.py" : ""), "");
  return files;
}

std::string wanted_in(const Packages& found) {
  std::vector<std::string> words;
  for (const Package& package : found.all) {
    if (package.is_wanted) words.push_back(package.name + "=" + package.path);
  }
  return join(words, " ");
}

Packages found_in(const Files& files, const PythonScope& scope = {}) {
  TreesInMemory trees;
  return PackageFinder(scope).in_repository(trees, trees.add(files));
}

struct LayoutCase {
  std::string name;
  Files projects;
  std::string paths;
  std::string expected;
};

void PrintTo(const LayoutCase& layout, std::ostream* out) { *out << layout.name; }

Files toml(const std::string& text) { return {{"pyproject.toml", text + "\n[project]\nname = 'My-Lib'\n"}}; }
Files cfg(const std::string& text) { return {{"setup.cfg", text}}; }
Files script(const std::string& text) { return {{"setup.py", text}}; }

const std::vector<LayoutCase> kLayouts = {
    {"setuptools_list", toml("tool.setuptools = {packages = ['a', 'a.x', 'tests'], py-modules = ['m']}"),
     "a/ a/x/ b/ tests/ m.py m.pyi n.py", "a=a m=m.py m=m.pyi"},
    {"setuptools_folders",
     toml("tool.setuptools = {packages = ['a', 'b'], package-dir = {'' = 'code', b = 'x/y'}}"),
     "code/a/ x/y/ a/", "a=code/a b=x/y"},
    {"setuptools_find",
     toml("tool.setuptools.packages.find = {where = ['lib'], include = ['a*'], exclude = ['ab']}"),
     "lib/a/ lib/ab/ lib/ac/m.py lib/b/", "a=lib/a ac=lib/ac"},
    {"setuptools_find_at_the_top", toml("tool.setuptools.packages.find = {}"),
     "a/ notebooks/run.py ns/b/ tools/ docs/conf.py", "a=a ns=ns"},
    {"setuptools_find_in_a_namespace", toml("tool.setuptools.packages.find.include = ['corp.cloud.a*']"),
     "corp/cloud/a/ corp/other/", "corp.cloud.a=corp/cloud/a"},
    {"setuptools_find_all_of_a_namespace", toml("tool.setuptools.packages.find.include = ['ns.*']"),
     "ns/a/ ns/_b/ c/", "ns=ns"},
    {"setup_cfg_find",
     cfg("\xEF\xBB\xBF[options]\r\npackages = find:\r\npackage_dir =\r\n  "
         "=code\r\n[options.packages.find]\r\n"
         "where = code\r\nexclude =\r\n  # not yet\r\n  b\r\n"),
     "code/a/ code/b/ code/c/m.py", "a=code/a"},
    {"setup_cfg_lists", cfg("[options]\npackages = a, b\npy-modules: m\npackage_dir = = code"),
     "code/a/ code/b/ code/c/ code/m.py", "a=code/a b=code/b m=code/m.py"},
    {"setup_cfg_of_pbr", cfg("[metadata]\nname = x\n[files]\npackages =\n\ta"), "a/ b/", "a=a"},
    {"setup_py_find", script("setup(packages=setuptools.find_packages('code', exclude=('b',)))"),
     "code/a/ code/b/ c/", "a=code/a"},
    {"setup_py_variables",
     script(
         "names = ['a']\nif X:\n  names += ['b']\nnames.append('c')\nargs = dict(packages=names)\n"
         "args['package_dir'] = {'': os.path.join('x', 'y')}\ndef main():\n  print 'old'\n  setup(**args)\n"),
     "x/y/a/ x/y/b/ x/y/c/ x/y/d/", "a=x/y/a b=x/y/b c=x/y/c"},
    {"setup_py_that_computes", script("setup(packages=['a'] + more())"), "a/ b/ tests/", "a=a b=b"},
    {"setup_py_that_renames",
     script("setup(packages=['a'] + ['a.' + p for p in find_packages('src')], package_dir={'a': 'src'})"),
     "src/ src/x/", "a=src"},
    {"setup_py_in_a_circle", script("a = a + a\nk = dict(**k)\nsetup(name='M', packages=a, **k)"),
     "m.py n.py", "m=m.py"},
    {"setup_py_with_setup_cfg",
     {{"setup.py", "setup(package_dir={'': 'code'})"}, {"setup.cfg", "[options]\npackages = find:"}},
     "code/a/ b/",
     "a=code/a"},
    {"hatch_packages", toml("tool.hatch.build = {packages = ['x'], targets.wheel.packages = ['code/a']}"),
     "code/a/ code/b/ x/", "a=code/a"},
    {"hatch_sources",
     toml("tool.hatch.build = {only-include = ['code/a', 'old'], sources = {code = '', old = 'new'}}"),
     "code/a/ code/b/ old/", "a=code/a new=old"},
    {"hatch_sources_alone", toml("tool.hatch.build.sources = ['code']"), "code/a/ code/m.py",
     "a=code/a m=code/m.py"},
    {"flit", toml("tool.flit.module.name = 'ns.a'"), "src/ns/a/ src/my_lib/", "ns.a=src/ns/a"},
    {"poetry",
     toml("tool.poetry.packages = [{include = 'a', from = 'code'}, {include = 'b/**/*.py'}, {include = "
          "'m.py'},"
          " {include = 'c', format = 'sdist'}, {include = 'd', to = 'ns'}]"),
     "code/a/ b/ c/ d/ m.py", "a=code/a b=b m=m.py ns.d=d"},
    {"poetry_application", toml("tool.poetry.package-mode = false"), "src/run.py", ""},
    {"pdm", toml("tool.pdm.build.includes = ['src/a', 'b/']"), "src/a/ src/c/ b/", "a=src/a b=b"},
    {"pdm_folder", toml("tool.pdm.build.package-dir = 'code'"), "code/a/ b/", "a=code/a"},
    {"uv", toml("tool.uv.build-backend.module-name = ['a', 'ns.b']"), "src/a/ src/ns/b/ src/c/",
     "a=src/a ns.b=src/ns/b"},
    {"uv_root", toml("tool.uv.build-backend.module-root = ''"), "my_lib/ src/my_lib/", "my_lib=my_lib"},
    {"maturin", toml("tool.maturin = {module-name = 'a._core', python-source = 'py'}"), "py/a/ src/lib.rs",
     "a=py/a"},
    {"import_names",
     {{"pyproject.toml", "[project]\nname = 'b'\nimport-names = ['a', '_a; private']"}},
     "a/ _a.py b/",
     "_a=_a.py a=a"},
    {"name_of_a_module", toml(""), "my_lib.py deploy.py other/", "my_lib=my_lib.py"},
    {"name_in_lib", toml(""), "lib/My_Lib/ lib/other/", "My_Lib=lib/My_Lib"},
    {"name_in_a_namespace", toml(""), "my/lib/ my/other/", "my.lib=my/lib"},
    {"name_with_all_of_src", toml(""), "src/my_lib/ src/_impl/ helpers/",
     "_impl=src/_impl my_lib=src/my_lib"},
    {"name_alone", toml("build-system.build-backend = 'flit_core.buildapi'"), "src/my_lib/ src/x/",
     "my_lib=src/my_lib"},
    {"another_name", toml(""), "src/a/ src/m.py helpers/", "a=src/a m=src/m.py"},
    {"stubs", toml(""), "a-stubs/__init__.pyi", "a=a-stubs"},
    {"no_project",
     {},
     "src/a/ src/run.py src/ns/b/ lib/c/ d/ tests/ docs/ examples/ tools/ stuff/run.py",
     "a=src/a c=lib/c d=d ns=src/ns"},
    {"a_root_that_is_a_package", {}, "lib/ lib/a/", "lib=lib"},
    {"settings_are_no_project",
     {{"pyproject.toml", "[tool.black]"}, {"setup.cfg", "[flake8]"}},
     "src/run.py",
     ""},
    {"monorepo",
     {{"pyproject.toml", "[project]\nname = 'ns'"},
      {"api/pyproject.toml", "[project]\n[tool.hatch.build]\npackages = ['src/ns']"},
      {"plugins/tools/http/setup.py", "setup(packages=find_namespace_packages('src'))"},
      {"plugins/tools/http/tests/p/setup.py", "setup()"},
      {"examples/p/setup.py", "setup()"},
      {"tools/p/setup.py", "setup()"},
      {"py3/p/setup.py", "setup()"}},
     "api/src/ns/api/ plugins/tools/http/src/ns/x/y/z/ plugins/tools/http/tests/p/a/ examples/p/a/ "
     "tools/p/a/ "
     "py3/pyvenv.cfg py3/p/a/",
     "ns=api/src/ns ns=plugins/tools/http/src/ns"},
    {"workspace_with_a_namesake",
     {{"pyproject.toml", "project.name = 'a'"}, {"a/pyproject.toml", "project.name = 'a'"}},
     "a/src/a/",
     "a=a/src/a"},
};

class PythonLayout : public testing::TestWithParam<LayoutCase> {};

TEST_P(PythonLayout, IsFound) {
  const Packages found = found_in(with_empty(GetParam().projects, GetParam().paths));
  EXPECT_EQ(wanted_in(found), GetParam().expected);
  EXPECT_THAT(found.unread, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(PackageFinder, PythonLayout, testing::ValuesIn(kLayouts),
                         [](const auto& each) { return each.param.name; });

TEST(PackageFinder, SaysWhatAProjectDoesNotShip) {
  const Packages found =
      found_in(with_empty(script("setup(packages=find_packages(exclude=['a.dev*', 'b']))"), "a/"));
  EXPECT_THAT(found.all.at(0).left_out, ElementsAre("a.dev*"));
}

TEST(PackageFinder, GuessesAndSaysSoWhereAProjectFileIsUnreadable) {
  for (const Files& broken :
       {toml("\n<<<<<<< ours"), toml("\nx = " + std::string(99, '[')), script("\nsetup(]")}) {
    const Packages found = found_in(with_empty(broken, "a/"));
    EXPECT_EQ(wanted_in(found), "a=a");
    EXPECT_EQ(found.unread.at(0).problem.line, 2);
    EXPECT_FALSE(found.unread.at(0).is_missing);
  }
  const Packages partial = found_in({{"x/setup.py", "missing"}});
  EXPECT_EQ(partial.unread.at(0).path, "x/setup.py");
  EXPECT_TRUE(partial.unread.at(0).is_missing);
}

TEST(PackageFinder, FollowsThePolicyThroughEachLayoutOfAHistory) {
  const PythonScope scope{.packages = {{"a"}}, .paths = {{"code"}}};
  EXPECT_EQ(wanted_in(found_in(with_empty({}, "code/a/ a/ b/"), scope)), "a=code/a");
  EXPECT_EQ(wanted_in(found_in(with_empty({}, "src/a/ b/"), scope)), "a=src/a");
  EXPECT_EQ(wanted_in(found_in(with_empty({}, "a.py"), scope)), "a=a.py");
  EXPECT_THAT(advice_on_packages(found_in(with_empty({}, "b/"), scope)),
              HasSubstr("package a, which is not here"));
  EXPECT_EQ(found_in(with_empty({}, "a/ _b/"), scope).all.size(), 2);
  EXPECT_EQ(wanted_in(found_in(with_empty({}, "src/ns/a/ src/ns/b/"), {.packages = {{"ns.b"}}})),
            "ns.b=src/ns/b");
  EXPECT_THAT(found_in(with_empty({}, "a/"), {.packages = std::vector<std::string>()}).all, IsEmpty());
}

TEST(PackageFinder, TellsScriptsFromNoPython) {
  EXPECT_THAT(advice_on_packages(found_in({{"scripts/run.py", ""}})), HasSubstr("under [python]"));
  EXPECT_EQ(advice_on_packages(found_in({{"src/main.c", ""}})), "");
}

TEST(PackageFinder, TakesEachSortOfFolderThatAUserNames) {
  const auto in_folder = [](const Files& files) {
    TreesInMemory trees;
    return wanted_in(PackageFinder({}).in_folder(trees, trees.add(files), "given"));
  };
  EXPECT_EQ(in_folder(with_empty({}, "__init__.py a/")), "given=");
  EXPECT_EQ(in_folder(with_empty({}, "a/ ns/b/m.py six.py tasks/ a-1.dist-info/x.py")),
            "a=a ns=ns six=six.py tasks=tasks");
  EXPECT_EQ(in_folder(with_empty({}, "bin/x.py lib/python3.12/site-packages/a/")),
            "a=lib/python3.12/site-packages/a");
  EXPECT_EQ(in_folder(with_empty(toml(""), "my_lib/ run.py")), "my_lib=my_lib");
  EXPECT_EQ(in_folder(with_empty({}, "src/a/")), "a=src/a");
}

TEST(PackageFinder, SearchesAFolderOfOtherCodeOnce) {
  Files files;
  for (int number = 0; number < 100; ++number)
    files["src/native/p" + std::to_string(number) + "/a.c"] = std::to_string(number);
  TreesInMemory trees;
  const PackageFinder finder({});
  finder.in_repository(trees, trees.add(files));
  files["src/native/p7/a.c"] = "changed";
  trees.lists = 0;
  EXPECT_THAT(finder.in_repository(trees, trees.add(files)).all, IsEmpty());
  EXPECT_LT(trees.lists, 40);
}

TEST(PackageFinder, GivesUpOnAScriptThatWouldTakeLong) {
  std::string text;
  for (int line = 0; line < 2000; ++line) text += "names += ['a']\nsetup(packages=names)\n";
  EXPECT_THAT(found_in(script(text)).unread.at(0).problem.reason, HasSubstr("too tangled"));
}

TEST(PackageFinder, ACommitCostsTheFoldersThatItChanged) {
  Files files;
  for (int number = 0; number < 100; ++number) {
    const std::string name = "p" + std::to_string(number);
    files[name + "/pyproject.toml"] = "project.name = '" + name + "'";
    files[join({name, "src", name, "__init__.py"}, "/")] = "";
  }
  TreesInMemory trees;
  const PackageFinder finder({});
  const std::string before = wanted_in(finder.in_repository(trees, trees.add(files)));
  files["p7/src/p7/deep/er.py"] = "def f(): ...";
  trees.lists = trees.reads = 0;
  EXPECT_EQ(wanted_in(finder.in_repository(trees, trees.add(files))), before);
  EXPECT_EQ(trees.reads, 0);
  EXPECT_LT(trees.lists, 40);
}

}  // namespace
}  // namespace gitapi::formats::source
