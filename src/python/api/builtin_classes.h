#pragma once

#include <array>
#include <string_view>

namespace gitapi::python {

// Classes that have the same bases and members. Each list is separated by spaces.
struct BuiltinClasses {
  std::string_view names;
  std::string_view bases;  // with the abstract ones that isinstance() accepts
  // A method is followed by the most parameters that it names, as in "count/1". Operators are apart.
  std::string_view members;
  std::string_view operators;
};

inline constexpr auto kBuiltinClasses = std::to_array<BuiltinClasses>({
    {"object", "",
     "__init__/0 __new__/0 __repr__/0 __str__/0 __hash__/0 __format__/1 __dir__/0 __sizeof__/0 __reduce__/0 "
     "__reduce_ex__/1 __getstate__/0 __getattribute__/1 __setattr__/2 __delattr__/1 __init_subclass__/0 "
     "__subclasshook__/1",
     "eq ne"},
    {"type", "", "mro/0 __call__/0 __instancecheck__/1 __subclasscheck__/1 __subclasses__/0 __prepare__/2",
     "or ror"},
    {"abc.ABCMeta", "type", "register/1"},
    {"typing.Generic typing.Protocol", "", "__class_getitem__/1"},

    {"BaseException", "", "args with_traceback/1 add_note/1 __setstate__/1"},
    {"Exception KeyboardInterrupt GeneratorExit", "BaseException"},
    {"SystemExit", "BaseException", "code"},
    {"BaseExceptionGroup", "BaseException", "message exceptions derive/1 split/1 subgroup/1"},
    {"ExceptionGroup", "BaseExceptionGroup Exception"},
    {"ArithmeticError AssertionError BufferError EOFError LookupError MemoryError ReferenceError "
     "RuntimeError StopAsyncIteration SystemError TypeError ValueError Warning",
     "Exception"},
    {"AttributeError", "Exception", "name obj"},
    {"ImportError", "Exception", "msg name name_from path"},
    {"NameError", "Exception", "name"},
    {"StopIteration", "Exception", "value"},
    {"SyntaxError", "Exception", "msg filename lineno offset text end_lineno end_offset print_file_and_line"},
    {"OSError", "Exception", "errno strerror filename filename2 characters_written"},
    {"FloatingPointError OverflowError ZeroDivisionError", "ArithmeticError"},
    {"IndexError KeyError", "LookupError"},
    {"ModuleNotFoundError", "ImportError"},
    {"UnboundLocalError", "NameError"},
    {"NotImplementedError RecursionError PythonFinalizationError", "RuntimeError"},
    {"IndentationError", "SyntaxError"},
    {"TabError", "IndentationError"},
    {"UnicodeError json.JSONDecodeError json.decoder.JSONDecodeError", "ValueError"},
    {"UnicodeDecodeError UnicodeEncodeError UnicodeTranslateError", "UnicodeError",
     "encoding object start end reason"},
    {"BlockingIOError ChildProcessError ConnectionError FileExistsError FileNotFoundError InterruptedError "
     "IsADirectoryError NotADirectoryError PermissionError ProcessLookupError TimeoutError",
     "OSError"},
    {"BrokenPipeError ConnectionAbortedError ConnectionRefusedError ConnectionResetError", "ConnectionError"},
    {"io.UnsupportedOperation", "OSError ValueError"},
    {"BytesWarning DeprecationWarning EncodingWarning FutureWarning ImportWarning PendingDeprecationWarning "
     "ResourceWarning RuntimeWarning SyntaxWarning UnicodeWarning UserWarning",
     "Warning"},

    {"collections.abc.Iterable collections.abc.Container collections.abc.AsyncIterable "
     "collections.abc.Awaitable collections.abc.Callable",
     "", "__class_getitem__/1"},
    {"collections.abc.Sized collections.abc.Hashable"},
    {"collections.abc.Iterator", "collections.abc.Iterable", "", "iter"},
    {"collections.abc.Generator", "collections.abc.Iterator", "close/0", "next"},
    {"collections.abc.AsyncIterator", "collections.abc.AsyncIterable", "", "aiter"},
    {"collections.abc.Reversible", "collections.abc.Iterable"},
    {"collections.abc.Collection",
     "collections.abc.Sized collections.abc.Iterable collections.abc.Container"},
    {"collections.abc.Sequence", "collections.abc.Collection collections.abc.Reversible", "count/1 index/3",
     "contains iter reversed"},
    {"collections.abc.MutableSequence", "collections.abc.Sequence",
     "append/1 clear/0 extend/1 pop/1 remove/1 reverse/0", "iadd"},
    {"collections.abc.Set", "collections.abc.Collection", "isdisjoint/1",
     "eq le lt ge gt and rand or ror sub rsub xor rxor"},
    {"collections.abc.MutableSet", "collections.abc.Set", "clear/0 pop/0 remove/1", "iand ior isub ixor"},
    {"collections.abc.Mapping", "collections.abc.Collection", "get/2 items/0 keys/0 values/0", "eq contains"},
    {"collections.abc.MutableMapping", "collections.abc.Mapping",
     "clear/0 pop/2 popitem/0 setdefault/2 update/1"},
    {"contextlib.AbstractContextManager", "", "__class_getitem__/1", "enter"},

    {"tuple", "collections.abc.Sequence", "__getnewargs__/0", "eq le lt ge gt add mul rmul getitem len"},
    {"list", "collections.abc.MutableSequence", "copy/0 insert/2 sort/2",
     "eq le lt ge gt add mul rmul imul getitem setitem delitem len"},
    {"dict", "collections.abc.MutableMapping", "copy/0 fromkeys/2",
     "getitem setitem delitem len iter reversed or ror ior"},
    {"collections.OrderedDict", "dict", "move_to_end/2 popitem/1"},
    {"collections.defaultdict", "dict", "default_factory"},
    {"collections.Counter", "dict", "elements/0 most_common/1 subtract/1 total/0"},
    {"frozenset", "collections.abc.Set",
     "copy/0 difference/0 intersection/0 issubset/1 issuperset/1 symmetric_difference/1 union/0",
     "contains iter len"},
    {"set", "collections.abc.MutableSet",
     "copy/0 difference/0 intersection/0 issubset/1 issuperset/1 symmetric_difference/1 union/0 add/1 "
     "discard/1 update/0 difference_update/0 intersection_update/0 symmetric_difference_update/1",
     "contains iter len"},
    {"str", "collections.abc.Sequence",
     "capitalize/0 casefold/0 center/2 count/3 encode/2 endswith/3 expandtabs/1 find/3 format/0 format_map/1 "
     "isalnum/0 isalpha/0 isascii/0 isdecimal/0 isdigit/0 isidentifier/0 islower/0 isnumeric/0 isprintable/0 "
     "isspace/0 istitle/0 isupper/0 join/1 ljust/2 lower/0 lstrip/1 maketrans/3 partition/1 removeprefix/1 "
     "removesuffix/1 replace/3 rfind/3 rindex/3 rjust/2 rpartition/1 rsplit/2 rstrip/1 split/2 splitlines/1 "
     "startswith/3 strip/1 swapcase/0 title/0 translate/1 upper/0 zfill/1 __getnewargs__/0",
     "eq le lt ge gt add mul rmul mod rmod getitem len"},
    {"bytes", "collections.abc.Sequence", "decode/2 fromhex/1 hex/2",
     "eq le lt ge gt add mul rmul mod rmod getitem len"},
    {"int", "",
     "real imag numerator denominator as_integer_ratio/0 bit_count/0 bit_length/0 conjugate/0 from_bytes/3 "
     "is_integer/0 to_bytes/3 __getnewargs__/0 __round__/1",
     "eq le lt ge gt add radd sub rsub mul rmul truediv rtruediv floordiv rfloordiv mod rmod divmod rdivmod "
     "pow rpow and rand or ror xor rxor lshift rlshift rshift rrshift neg pos abs invert bool int float "
     "index ceil floor trunc"},
    {"bool", "int"},
    {"float", "",
     "real imag as_integer_ratio/0 conjugate/0 fromhex/1 hex/0 is_integer/0 __getnewargs__/0 __round__/1",
     "eq le lt ge gt add radd sub rsub mul rmul truediv rtruediv floordiv rfloordiv mod rmod divmod rdivmod "
     "pow rpow neg pos abs bool int float ceil floor trunc"},
    {"property", "", "fget fset fdel getter/1 setter/1 deleter/1 __get__/2 __set__/2 __delete__/1"},

    // A class lists the operators of its metaclass too.
    {"enum.Enum", "", "name value __new__/1", "contains getitem iter len"},
    {"enum.ReprEnum", "enum.Enum"},
    {"enum.Flag", "enum.Enum", "", "and rand or ror xor rxor invert bool"},
    {"enum.IntEnum", "int enum.ReprEnum"},
    {"enum.StrEnum", "str enum.ReprEnum"},
    {"enum.IntFlag", "int enum.ReprEnum enum.Flag"},

    {"threading.Thread", "",
     "daemon ident name native_id getName/0 setName/1 isAlive/0 is_alive/0 isDaemon/0 setDaemon/1 join/1 "
     "run/0 start/0"},
    {"inspect.Signature", "",
     "parameters return_annotation empty bind/0 bind_partial/0 format/2 from_builtin/1 from_callable/6 "
     "from_function/1 replace/2 __replace__/2 __setstate__/1",
     "eq"},
    {"inspect.Parameter", "",
     "annotation default kind name empty POSITIONAL_ONLY POSITIONAL_OR_KEYWORD VAR_POSITIONAL KEYWORD_ONLY "
     "VAR_KEYWORD replace/4 __replace__/4 __setstate__/1",
     "eq"},
    {"io.IOBase", "collections.abc.Iterator contextlib.AbstractContextManager",
     "closed close/0 flush/0 isatty/0 readline/1 readlines/1 writelines/1"},
    {"io.RawIOBase io.BufferedIOBase io.TextIOBase", "io.IOBase"},
    {"io.FileIO", "io.RawIOBase"},
    {"io.BytesIO io.BufferedReader io.BufferedWriter", "io.BufferedIOBase"},
    {"io.StringIO io.TextIOWrapper", "io.TextIOBase"},
});

}  // namespace gitapi::python
