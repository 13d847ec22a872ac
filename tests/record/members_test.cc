// What is recorded of functions and classes, and that it is the same everywhere.
#include <array>

#include "gitapi/model/text.h"
#include "package.h"

namespace gitapi::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kEveryKind = R"(
import abc, collections, dataclasses, enum, functools, io, os, pathlib, re, sys, time, typing

def plain(a, /, b=1, *rest, z, c="None", **more): ...
async def fetch(): ...
async def stream(): yield
def old(): ...
old.__deprecated__ = "use plain"
same = plain

def _passes(f):
    @functools.wraps(f)
    def wrapper(*args, retries=3, **kwargs): ...
    return wrapper
def _supplies(f):
    @functools.wraps(f)
    def wrapper(query): ...
    return wrapper
@_passes
def passed(x): ...
@_supplies
def supplied(session, query): ...
@functools.lru_cache
def cached(x): ...
partly = functools.partial(plain, 1, z=2)

class Color(enum.IntEnum):
    RED = 1
    ROUGE = 1
class Mode(enum.Flag):
    A = 1
    B = 2
class Word(str, enum.Enum):
    YES = "yes"

HERE = os.path.dirname(__file__)
def unstable(a=object(), b=lambda: 0, c=pathlib.Path.cwd(), d=sys.stdout, e=sys.maxsize, f={"x", "y", 3},
             g=Mode.B | Mode.A, h=Color.RED, i=os.getcwd(), j=time.time(), k=[HERE], l=os.cpu_count(),
             m=typing.Optional[int], n=re.compile("a"), o=1.5, p=(1,), q="a\"\n\\"): ...

class Shape(abc.ABC):
    sides = 0
    label: str
    def __init__(this, size): this.size = size
    def __len__(self): ...
    def __getitem__(self, index): ...
    def __repr__(self): ...
    @abc.abstractmethod
    def area(self): ...
    @classmethod
    def make(klass, size): ...
    @staticmethod
    def check(cls): ...
    @property
    def fixed(self): ...
    @property
    def free(self): ...
    @free.setter
    def free(self, value): ...
    @functools.cached_property
    def slow(self): ...
    class Meta: ...
class Square(Shape):
    def area(self): ...

@dataclasses.dataclass(frozen=True)
class Point:
    x: int
    tags: list = dataclasses.field(default_factory=list)
class Pair(typing.NamedTuple):
    left: int
    right: int = 0
Row = collections.namedtuple("Row", "a b")
class Options(typing.TypedDict):
    depth: int
class Sized(typing.Protocol[typing.AnyStr]):
    def size(self): ...
class Failure(KeyError): ...
class Name(str): ...
class Raw(io.RawIOBase): ...
class Place(pathlib.PosixPath): ...
class Made:
    def __new__(cls, seed): ...
Maybe = typing.Optional[int]
Numbers = list[int]
Either = typing.Union[int, str]
UserId = typing.NewType("UserId", int)
ROOT = pathlib.Path("/")
)";

Sources every_kind() { return {{"lib/__init__.py", kEveryKind}}; }

TEST_P(EachPython, RecordsHowFunctionsAreCalled) {
  const Package package(every_kind(), GetParam());
  package.must_record();
  EXPECT_EQ(package.member("lib", "plain"),
            R"(argspec: "args=['a', 'b'], varargs=rest, keywords=more, defaults=['1']" positional_only: 1 )"
            R"(keyword_only: "c='None'" keyword_only: "z" inferred: "None")");
  EXPECT_EQ(package.member("lib", "same"), package.member("lib", "plain") + " origin: \"lib.plain\"");
  const std::vector<std::pair<const char*, const char*>> expected = {
      {"fetch", "async: COROUTINE"},
      {"stream", "async: GENERATOR"},
      {"old", "deprecated: \"use plain\""},
      {"passed", R"(args=['x'], varargs=None, keywords=None, defaults=None" keyword_only: "retries=3")"},
      {"supplied", "args=['query']"},
      {"cached", "args=['x']"},
      {"partly", "args=['b']"},
      {"Maybe", "type alias"},
      {"Numbers", "type alias"},
      {"UserId", "type alias"},
      {"ROOT", "<class 'pathlib.Path'>"}};
  for (const auto& [name, part] : expected) EXPECT_THAT(package.member("lib", name), HasSubstr(part));
}

TEST_P(EachPython, NamesADefaultThatWouldVary) {
  const Package package(every_kind(), GetParam());
  package.must_record();
  EXPECT_THAT(package.member("lib", "unstable"),
              HasSubstr(R"x(defaults=['<object object>', '<function lambda>', '<pathlib.Path.cwd()>', )x"
                        R"x('<sys.stdout>', '<sys.maxsize>', \"{'x', 'y', 3}\", '<Mode.B | Mode.A>', )x"
                        R"x('Color.RED', '<os.getcwd()>', '<time.time()>', '<[HERE]>', '<os.cpu_count()>', )x"
                        R"x('<typing.Optional[int]>', \"<re.compile('a')>\", '1.5', '(1,)', )x"));
}

TEST_P(EachPython, RecordsTheMembersOfClasses) {
  const Package package(every_kind(), GetParam());
  package.must_record();
  const std::vector<std::array<const char*, 3>> expected = {
      {"lib.-shape", "sides", "<class 'int'>"},
      {"lib.-shape", "label", "annotation"},
      {"lib.-shape", "size", "instance attribute"},
      {"lib.-shape", "__init__", "args=['self', 'size']"},
      {"lib.-shape", "__getitem__", "positional_only: 2"},
      {"lib.-shape", "area", "abstract: true"},
      {"lib.-shape", "make",
       "args=['cls', 'size'], varargs=None, keywords=None, defaults=None\" binding: CLASS"},
      {"lib.-shape", "check", "args=['cls'], varargs=None, keywords=None, defaults=None\" binding: STATIC"},
      {"lib.-shape", "fixed", "read_only: true"},
      {"lib.-shape.-meta", "__init__", "args=['self']"},
      {"lib.-square", "__len__", "origin: \"lib.Shape.__len__\""},
      {"lib.-color", "ROUGE", "mtype: \"<enum 'Color'>\" value: \"1\" origin: \"lib.Color.RED\""},
      {"lib.-color", "__init__", "absent"},
      {"lib.-point", "x", "mtype: \"field\" annotation: \"int\" read_only: true"},
      {"lib.-point", "__init__",
       "args=['self', 'x', 'tags'], varargs=None, keywords=None, defaults=['<factory>']"},
      {"lib.-pair", "right", "mtype: \"field\" annotation: \"int\" read_only: true"},
      {"lib.-row", "__init__", "args=['self', 'a', 'b']"},
      {"lib.-options", "depth", "annotation"},
      {"lib.-failure", "args", "foreign: true unlisted: true"},
      {"lib.-raw", "read", "foreign: true unlisted: true"},
      {"lib.-made", "__init__", "args=['self', 'seed']"}};
  for (const auto& [file, name, part] : expected)
    EXPECT_THAT(package.member(file, name), HasSubstr(part)) << file << " " << name;
  for (const char* name : {"free", "slow"})
    EXPECT_EQ(package.member("lib.-shape", name), "mtype: \"<class 'property'>\"");
  EXPECT_THAT(package.member("lib.-square", "area"), Not(HasSubstr("abstract")));
  EXPECT_THAT(package.read("api/lib.-raw.pbtxt"),
              testing::AllOf(HasSubstr("'io.RawIOBase'"), Not(HasSubstr("_io."))));
}

TEST_P(EachPython, DoesNotEvaluateAnnotations) {
  // Before Python 3.14 a module has to ask for that.
  const std::string lazy = output_of({GetParam(), "-c", "import sys; print(sys.version_info >= (3, 14))"});
  const std::string future = lazy == "True" ? "" : "from __future__ import annotations\n";
  const Package package(
      {{"lib/__init__.py", future + "import functools\ndef f(a, b: Unknown) -> Unknown: ...\n"
                                    "g = functools.partial(f, 1)\nclass C:\n x: Unknown"}},
      GetParam());
  package.must_record();
  EXPECT_THAT(package.member("lib", "f"), HasSubstr("args=['a', 'b']"));
  EXPECT_THAT(package.member("lib", "g"), HasSubstr("args=['b']"));
  EXPECT_THAT(package.member("lib.-c", "x"), HasSubstr("annotation"));
}

TEST_P(EachPython, TheBytesDependOnNeitherRunNorPlace) {
  const Package first(every_kind(), GetParam());
  const Package second({{"lib/__init__.py", replaced(kEveryKind, "\n", "\r\n")}}, GetParam());
  first.must_record();
  second.record({}, {{"PYTHONHASHSEED", "7"}, {"PYTHONOPTIMIZE", "2"}, {"LC_ALL", "C"}, {"HOME", "/"}});
  EXPECT_EQ(first.goldens(), second.goldens());
}

TEST_P(EachPython, AnotherVersionFindsNothingStale) {
  Package package(every_kind(), GetParam());
  package.must_record();
  for (const std::string& other : pythons()) {
    package.python = other;
    const RunResult result = package.record({"--check"});
    EXPECT_EQ(result.exit_code, 0) << other << result.out << result.err;
  }
}

}  // namespace
}  // namespace gitapi::test
