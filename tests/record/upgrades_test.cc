// From two versions of a package's source to the findings.
#include "package.h"

namespace gitapi::test {
namespace {

struct Upgrade {
  const char* name;
  Sources before;
  Sources after;
  std::vector<std::string> findings;
  std::vector<std::string> flags;  // for the second recording
};

void PrintTo(const Upgrade& upgrade, std::ostream* out) { *out << upgrade.name; }

Sources in_m(const char* source) { return {{"lib/m.py", source}}; }

std::vector<Upgrade> upgrades() {
  return {
      {"AMovedFunctionThatIsStillImportedHasItsCallsCompared",
       in_m("def f(a, b): ..."),
       {{"lib/m.py", "from ._new import f"}, {"lib/_new.py", "def f(a): ..."}},
       {"breaking param.removed lib.m.f", "risky symbol.unlisted lib.m.f"}},
      {"AMovedClassThatIsStillImportedHasItsMembersCompared",
       in_m("class C:\n def kept(self): ...\n def lost(self): ..."),
       {{"lib/m.py", "from ._new import C"}, {"lib/_new.py", "class C:\n def kept(self): ..."}},
       {"breaking method.removed lib.m.C.lost", "risky symbol.unlisted lib.m.C"}},
      {"AShimIsADeprecation",
       in_m("def old(): ..."),
       in_m(
           "import warnings\ndef _f(): ...\ndef __getattr__(name):\n if name != 'old': raise AttributeError\n"
           " warnings.warn('going', DeprecationWarning)\n return _f"),
       {"compatible symbol.deprecated lib.m.old"}},
      {"AShimThatGoesIsARemoval",
       in_m("def __getattr__(name):\n if name != 'old': raise AttributeError\n return 1"),
       in_m(""),
       {"breaking attribute.removed lib.m.old"}},
      {"IncidentalImportsComeAndGo",
       in_m("import os\nfrom json import loads"),
       in_m("from re import Pattern"),
       {}},
      {"AnOverrideThatGoesIsStillInherited",
       in_m("class C(list):\n def append(self, item, /): ...\n def __len__(self): ...\n def pop(self, "
            "index=-1): ..."),
       in_m("class C(list): ..."),
       {"breaking param.passing_changed lib.m.C.pop"}},
      {"ARemovedModuleIsNotSavedByAnImportOfItsName",
       {{"lib/json.py", "def own(): ..."}},
       {{"lib/__init__.py", "import json"}},
       {"breaking function.removed lib.json.own", "breaking module.removed lib.json"}},
      {"AModuleThatBecomesAnAliasHasItsContentsCompared",
       {{"lib/old.py", "def a(): ...\ndef b(x): ..."}, {"lib/new.py", "def a(): ..."}},
       {{"lib/__init__.py", "from . import new as old"}, {"lib/new.py", "def a(): ..."}},
       {"breaking function.removed lib.old.b", "risky symbol.unlisted lib.old"}},
      {"AnExcludedModuleIsNotRemoved",
       {{"lib/gui/part.py", "class C: ..."}},
       {{"lib/gui/part.py", "class C: ..."}},
       {"risky symbol.unlisted lib.gui"},
       {"--exclude", "lib.gui"}},
      {"AliasesAreOneFinding",
       {{"lib/__init__.py", "from .m import f, f as g"}, {"lib/m.py", "def f(a): ..."}},
       {{"lib/__init__.py", "from .m import f, f as g"}, {"lib/m.py", "def f(): ..."}},
       {"breaking param.removed lib.f"}},
      {"AFunctionThatBecomesAClassIsCalledAsBefore",
       in_m("def make(a, b): ..."),
       in_m("class make:\n def __init__(self, a): ..."),
       {"breaking param.removed lib.m.make", "risky member.kind_changed lib.m.make"}},
      {"AClassThatBecomesATypeAliasKeepsOnlyWhatThatHas",
       in_m("import typing\nclass Box(typing.Generic[typing.AnyStr]):\n def kept(self): ...\n"
            "class Text(Box):\n def lost(self): ...\nclass Size(int):\n least = 0"),
       in_m("import typing\nclass Box(typing.Generic[typing.AnyStr]):\n def kept(self): ...\n"
            "Text = typing.Annotated[Box[str], 1]\nSize = typing.Annotated[int, 0]"),
       {"breaking attribute.removed lib.m.Size.least", "breaking method.removed lib.m.Text.lost",
        "risky member.kind_changed lib.m.Size", "risky member.kind_changed lib.m.Text"}},
      {"AClassThatIsNowAnothersHasItsMembersCompared",
       in_m("class Queue:\n def clear(self): ...\n def lost(self): ..."),
       in_m("import threading\nQueue = threading.Event"),
       {"breaking method.removed lib.m.Queue.lost"}},
      {"TheMembersOfAnothersClassAreNotJudged",
       in_m("Table = dict"),
       in_m("import collections\nTable = collections.OrderedDict"),
       {}},
      {"KeywordOnlyParametersHaveNoOrder",
       in_m("def f(a, *rest, x=1, y=2): ..."),
       in_m("def f(a, *rest, y=2, new=0, x=1): ..."),
       {"compatible param.added lib.m.f"}},
      {"PositionalOnlyParametersHaveNoName",
       in_m("def f(a, /): ...\nclass C:\n def __getitem__(self, i): ..."),
       in_m("def f(b, /): ...\nclass C:\n def __getitem__(this, key): ..."),
       {}},
      {"APlaceForAKeywordOnlyParameterCanPushOthers",
       in_m("def f(a=1, *, k=0): ...\ndef g(a=1, *, k=0): ..."),
       in_m("def f(k=0, a=1): ...\ndef g(a=1, k=0): ..."),
       {"breaking param.passing_changed lib.m.f", "compatible param.passing_changed lib.m.g"}},
      {"NoneIsNotTheStringNone",
       in_m("def f(a=None): ..."),
       in_m("def f(a='None'): ..."),
       {"risky param.default_changed lib.m.f"}},
      {"APropertyMayBecomeAnInstanceAttribute",
       in_m("class C:\n def __init__(self): ...\n @property\n def x(self): ..."),
       in_m("class C:\n def __init__(self): self.x = 1"),
       {"compatible attribute.access_changed lib.m.C.x"}},
      {"TheFilesCannotTellWhatAHookAnswers",
       in_m("class C:\n x = 1\n def __getattr__(self, name): ..."),
       in_m("class C:\n def __getattr__(self, name): ..."),
       {"risky attribute.removed lib.m.C.x"}},
      {"AnAnnotationIsNoValue",
       in_m("class C:\n x = None"),
       in_m("class C:\n x: str"),
       {"breaking member.kind_changed lib.m.C.x"}},
      {"ANewAbstractMethodBreaksSubclasses",
       in_m("import abc\nclass C(abc.ABC): ..."),
       in_m("import abc\nclass C(abc.ABC):\n @abc.abstractmethod\n def run(self): ..."),
       {"breaking method.added lib.m.C.run"}},
      {"AnExceptionsFirstConstructorMayTakeLess",
       in_m("class A(Exception): ...\nclass B(Exception): ...\nclass C(Exception): ..."),
       in_m("class A(Exception):\n def __init__(self, text, code): ...\n"
            "class B(Exception):\n def __init__(self, text=''): ...\n"
            "class C(Exception):\n def __init__(self, *args, code=0): ..."),
       {"breaking signature.revealed lib.m.A.__init__", "compatible signature.revealed lib.m.C.__init__",
        "risky signature.revealed lib.m.B.__init__"}},
      {"EqualityTakesHashingAway",
       in_m("class A: ...\nclass B:\n __hash__ = None\nclass C(dict): ...\nclass D: ..."),
       in_m("class A:\n def __eq__(self, other): ...\nclass B: ...\n"
            "class C(dict):\n def __eq__(self, other): ...\n"
            "class D:\n def __eq__(self, other): ...\n def __hash__(self): ..."),
       {"breaking attribute.added lib.m.A.__hash__", "compatible attribute.removed lib.m.B.__hash__",
        "compatible method.added lib.m.A.__eq__", "compatible method.added lib.m.C.__eq__",
        "compatible method.added lib.m.D.__eq__"}},
      {"AnExceptionKeepsTheBasesOfItsBase",
       in_m("class A(LookupError): ...\nclass B(KeyError): ..."),
       in_m("class A(KeyError): ...\nclass B(LookupError): ..."),
       {"breaking base.removed lib.m.B", "compatible base.added lib.m.A"}},
  };
}

class Upgrades : public testing::TestWithParam<Upgrade> {};

TEST_P(Upgrades, Finds) {
  const Package before(GetParam().before, pythons().front());
  const Package after(GetParam().after, pythons().back());
  before.must_record();
  after.must_record(GetParam().flags);
  const RunResult result =
      run_gitapi({"diff", "--no-index", before.path("api"), after.path("api"), "--format", "json"});
  EXPECT_EQ(findings_in(result.out), GetParam().findings);
}

INSTANTIATE_TEST_SUITE_P(Record, Upgrades, testing::ValuesIn(upgrades()), testing::PrintToStringParamName());

}  // namespace
}  // namespace gitapi::test
