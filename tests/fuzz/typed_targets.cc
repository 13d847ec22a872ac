#include <algorithm>
#include <deque>

#include "formats/dotnet/format.h"
#include "formats/jvm/format.h"
#include "formats/klib/format.h"
#include "formats/metalava/format.h"
#include "formats/shared/source_text.h"
#include "formats/typed/compare.h"
#include "formats/typed/format.h"
#include "fuzz/targets.h"
#include "gitapi/model/error.h"

namespace gitapi::fuzz {
namespace {

using namespace formats::typed;

// Reads two versions of one file and compares them, so the rules see whatever the parser lets through.
void read_and_compare(const ApiFormat& any_format, std::string_view path, std::string_view bytes) {
  const auto& format = static_cast<const TypedFormat&>(any_format);
  const auto [old_text, new_text] = two_sides(bytes);
  const SharedFile before = format.read(old_text);
  const SharedFile after = format.read(new_text);
  if (before == nullptr || after == nullptr || before->error || after->error) {
    require(format.filing().explain_unread(new_text) != nullptr,
            "a file that is not read has an explanation");
    return;
  }
  const auto changes = [&](const SharedFile& from, const SharedFile& to) {
    std::deque<ModulePair> modules(1);
    const TypedFormat::Files old_files = {loaded_as<Listing>({path, from.get()})};
    const TypedFormat::Files new_files = {loaded_as<Listing>({path, to.get()})};
    modules[0].before = format.assemble(old_files, "m", new_files);
    modules[0].after = format.assemble(new_files, "m", old_files);
    modules[0].having = [](Side /*side*/, std::string_view /*key*/) { return std::vector<const Api*>(); };
    try {
      return compare_modules(format.language, modules, {}).changes;
    } catch (const Error&) {
      // A class with too many supertypes is refused.
      return std::vector<Change>();
    }
  };
  require(changes(after, after).empty(), "a file against itself is silent");
  std::string storage;
  const int lines = 1 + std::max(formats::count_lines(formats::clean_text(old_text, storage)),
                                 formats::count_lines(formats::clean_text(new_text, storage)));
  for (const Problem& gap : after->gaps) require(gap.line >= 1 && gap.line <= lines, "a problem has a line");
  for (const Change& change : changes(before, after)) {
    require(!change.place.symbol.empty() && change.place.line <= lines, "a change has a symbol and a line");
    require(change.edit.affects.any() == (change.edit.severity > Severity::kCompatible),
            "exactly the breaking and risky changes say whom they affect");
  }
}

void require_lines(const source::Outline& outline, std::string_view bytes) {
  std::string storage;
  const int lines = 1 + formats::count_lines(formats::clean_text(bytes, storage));
  for (const auto& [symbol, declared] : outline.index()) {
    require(declared->line >= 1 && declared->line <= lines, "a declaration has a line");
    for (const source::Annotation& annotation : declared->annotations)
      require(first_text_of(annotation).find('\n') == std::string::npos, "a message is one line");
  }
}

}  // namespace

void kotlin(std::string_view bytes) {
  static const auto format = formats::jvm::make_format(true);
  read_and_compare(*format, "api/m.api", bytes);
}

void klib(std::string_view bytes) {
  static const auto format = formats::klib::make_format(true);
  read_and_compare(*format, "api/m.klib.api", bytes);
}

void metalava(std::string_view bytes) {
  static const auto format = formats::metalava::make_format(true);
  read_and_compare(*format, "api/current.txt", bytes);
}

void kotlin_source(std::string_view bytes) { require_lines(*source::outline_kotlin(bytes), bytes); }
void csharp_source(std::string_view bytes) { require_lines(*source::outline_csharp(bytes), bytes); }

void dotnet(std::string_view bytes) {
  static const auto format = formats::dotnet::make_format(true);
  read_and_compare(*format, "m/PublicAPI.Shipped.txt", bytes);
}

}  // namespace gitapi::fuzz
