#include <map>

#include "formats/typed/kotlin/rules/linking.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::typed::kotlin {
namespace {

// The supertypes that most libraries have. Knowing them turns "the file cannot tell" into a verdict.
//
// A row is `SORT NAMES [: SUPERTYPES]`. The rows under it are the keys of the methods that a subclass can
// override, and `...` stands for methods that are not listed.
constexpr std::string_view kPlatform = R"(
class java.lang.Object
 protected clone():java.lang.Object
 equals(java.lang.Object):boolean
 protected finalize():void
 hashCode():int
 toString():java.lang.String
class java.lang.Enum : java.lang.Comparable java.io.Serializable
 final compareTo(java.lang.Object):int
class java.lang.Throwable : java.io.Serializable
 fillInStackTrace():java.lang.Throwable
 getCause():java.lang.Throwable
 getLocalizedMessage():java.lang.String
 getMessage():java.lang.String
 getStackTrace():java.lang.StackTraceElement[]
 initCause(java.lang.Throwable):java.lang.Throwable
 printStackTrace():void
 printStackTrace(java.io.PrintStream):void
 printStackTrace(java.io.PrintWriter):void
 setStackTrace(java.lang.StackTraceElement[]):void
class java.lang.Error java.lang.Exception : java.lang.Throwable
class java.lang.AssertionError java.lang.LinkageError : java.lang.Error
class java.io.IOException java.lang.RuntimeException java.lang.InterruptedException : java.lang.Exception
class java.lang.CloneNotSupportedException java.lang.ReflectiveOperationException : java.lang.Exception
class java.security.GeneralSecurityException java.util.concurrent.TimeoutException : java.lang.Exception
class java.util.concurrent.ExecutionException java.text.ParseException java.sql.SQLException : java.lang.Exception
class java.security.cert.CertificateException java.security.KeyException : java.security.GeneralSecurityException
class java.io.EOFException java.io.FileNotFoundException java.io.InterruptedIOException : java.io.IOException
class java.net.ProtocolException java.net.SocketException java.net.UnknownHostException : java.io.IOException
class java.net.MalformedURLException javax.net.ssl.SSLException java.util.zip.ZipException : java.io.IOException
class java.nio.charset.CharacterCodingException java.nio.channels.ClosedChannelException : java.io.IOException
class java.nio.charset.MalformedInputException : java.nio.charset.CharacterCodingException
class java.net.ConnectException java.net.BindException : java.net.SocketException
class java.net.SocketTimeoutException : java.io.InterruptedIOException
class java.lang.IllegalArgumentException java.lang.IllegalStateException : java.lang.RuntimeException
class java.lang.UnsupportedOperationException java.lang.IndexOutOfBoundsException : java.lang.RuntimeException
class java.lang.ArithmeticException java.lang.ClassCastException : java.lang.RuntimeException
class java.lang.NullPointerException java.lang.SecurityException : java.lang.RuntimeException
class java.util.NoSuchElementException java.util.ConcurrentModificationException : java.lang.RuntimeException
class java.io.UncheckedIOException java.time.DateTimeException : java.lang.RuntimeException
class java.lang.NumberFormatException : java.lang.IllegalArgumentException
class java.util.concurrent.CancellationException : java.lang.IllegalStateException
interface java.lang.AutoCloseable
 abstract close():void
interface java.io.Closeable : java.lang.AutoCloseable
 abstract close():void
interface java.io.Flushable
 abstract flush():void
interface java.lang.Comparable
 abstract compareTo(java.lang.Object):int
interface java.lang.Iterable
 forEach(java.util.function.Consumer):void
 abstract iterator():java.util.Iterator
 spliterator():java.util.Spliterator
interface java.util.Iterator
 forEachRemaining(java.util.function.Consumer):void
 abstract hasNext():boolean
 abstract next():java.lang.Object
 remove():void
interface android.os.Parcelable
 abstract describeContents():int
 abstract writeToParcel(android.os.Parcel,int):void
interface java.lang.Runnable
 abstract run():void
interface java.util.concurrent.Callable
 abstract call():java.lang.Object
interface java.util.concurrent.Executor
 abstract execute(java.lang.Runnable):void
interface java.io.Serializable java.lang.Cloneable java.lang.annotation.Annotation java.util.RandomAccess
interface kotlin.jvm.internal.markers.KMappedMarker
class java.io.InputStream : java.io.Closeable
 available():int
 close():void
 mark(int):void
 markSupported():boolean
 abstract read():int
 read(byte[]):int
 read(byte[],int,int):int
 reset():void
 skip(long):long
 ...
class java.io.OutputStream : java.io.Closeable java.io.Flushable
 close():void
 flush():void
 abstract write(int):void
 write(byte[]):void
 write(byte[],int,int):void
class java.io.FilterInputStream java.io.ByteArrayInputStream java.io.FileInputStream : java.io.InputStream
 ...
class java.io.FilterOutputStream java.io.ByteArrayOutputStream java.io.FileOutputStream : java.io.OutputStream
 ...
class java.io.Reader : java.lang.Readable java.io.Closeable
 ...
class java.io.Writer : java.lang.Appendable java.io.Closeable java.io.Flushable
 ...
class java.lang.Thread : java.lang.Runnable
 interrupt():void
 run():void
 start():void
 ...
class java.lang.Number : java.io.Serializable
 ...
interface java.lang.Readable java.lang.Appendable java.lang.CharSequence java.util.Map java.util.Comparator
 ...
interface java.util.Collection : java.lang.Iterable
 ...
interface java.util.List java.util.Set java.util.Queue : java.util.Collection
 ...
interface java.util.Deque : java.util.Queue
 ...
interface java.util.SortedSet : java.util.Set
 ...
interface java.util.SortedMap java.util.concurrent.ConcurrentMap : java.util.Map
 ...
interface java.util.ListIterator : java.util.Iterator
 ...
class java.util.AbstractCollection : java.util.Collection
 ...
class java.util.AbstractList : java.util.AbstractCollection java.util.List
 ...
class java.util.AbstractSet : java.util.AbstractCollection java.util.Set
 ...
class java.util.AbstractMap : java.util.Map
 ...
class java.util.ArrayList : java.util.AbstractList java.util.RandomAccess java.lang.Cloneable java.io.Serializable
 ...
class java.util.HashSet : java.util.AbstractSet java.lang.Cloneable java.io.Serializable
 ...
class java.util.HashMap : java.util.AbstractMap java.lang.Cloneable java.io.Serializable
 ...
class java.util.LinkedHashMap : java.util.HashMap
 ...
class kotlin.Any
 equals(kotlin.Any?)
 hashCode()
 toString()
class kotlin.Throwable
 cause().get
 message().get
class kotlin.Error kotlin.Exception : kotlin.Throwable
class kotlin.RuntimeException kotlinx.io.IOException okio.IOException : kotlin.Exception
class kotlinx.io.EOFException : kotlinx.io.IOException
class kotlin.IllegalArgumentException kotlin.IllegalStateException kotlin.NoSuchElementException : kotlin.RuntimeException
class kotlin.UnsupportedOperationException kotlin.IndexOutOfBoundsException : kotlin.RuntimeException
class kotlin.coroutines.cancellation.CancellationException : kotlin.IllegalStateException
class kotlin.Enum : kotlin.Comparable
interface kotlin.Annotation
interface kotlin.AutoCloseable
 abstract close()
interface kotlin.Comparable kotlin.collections.Iterable kotlin.collections.Map
 ...
interface kotlin.collections.Collection : kotlin.collections.Iterable
 ...
interface kotlin.collections.List kotlin.collections.Set kotlin.collections.MutableCollection : kotlin.collections.Collection
 ...
interface kotlin.collections.MutableList : kotlin.collections.List kotlin.collections.MutableCollection
 ...
interface kotlin.collections.MutableSet : kotlin.collections.Set kotlin.collections.MutableCollection
 ...
interface kotlin.collections.MutableMap : kotlin.collections.Map
 ...
)";

void add_platform_method(std::string_view row, Type& type) {
  if (row == "...") {
    type.traits |= kOpaque;
    return;
  }
  Member& member = type.members.emplace_back();
  member.key = last_part(row, ' ');
  member.name = member.key.substr(0, member.key.find('('));
  member.traits = row.starts_with("abstract ")    ? kAbstract
                  : row.starts_with("protected ") ? kProtected
                  : row.starts_with("final ")     ? kFinal
                                                  : 0U;
}

std::map<std::string_view, Type> read_platform() {
  std::map<std::string_view, Type> types;
  std::vector<Type*> open;
  for (const std::string_view row : split(trimmed(kPlatform.substr(1)), '\n')) {
    if (row.starts_with(' ')) {
      for (Type* type : open) add_platform_method(row.substr(1), *type);
      continue;
    }
    open.clear();
    const std::vector<std::string_view> words = split(row, ' ');
    const auto colon = std::ranges::find(words, ":");
    for (auto name = words.begin() + (words.empty() ? 0 : 1); name < colon; ++name) {
      Type& type = *open.emplace_back(&types[*name]);
      type.symbol = type.key = *name;
      type.traits = words[0] == "interface" ? kInterface | kAbstract : 0U;
      if (colon != words.end()) type.supertypes.assign(colon + 1, words.end());
    }
  }
  for (auto& [key, type] : types) type.sort_members();
  return types;
}

}  // namespace

const Type* platform_type(std::string_view key) {
  static const std::map<std::string_view, Type> types = read_platform();
  const auto found = types.find(key);
  return found == types.end() ? nullptr : &found->second;
}

}  // namespace gitapi::formats::typed::kotlin
