#include "formats/metalava/reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/metalava/grammar.h"
#include "formats/typed/declaration.h"
#include "formats/typed/kotlin/filing.h"
#include "formats/typed/lines/listing.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::metalava {
namespace {

using typed::Line;
using typed::Listing;

class SignatureReader {
 public:
  explicit SignatureReader(Listing& file) : file_(file) {}

  void run() {
    const std::vector<Line> lines = file_.lines();
    for (const Line& line : lines) read(line);
    if (package_)
      file_.skip(lines.back(), "it ends inside a package, so it is truncated or lacks a closing brace");
    file_.index_blocks();
  }

 private:
  void read(const Line& line) {
    if (line.text.starts_with("//")) return read_setting(trimmed(line.text.substr(2)));
    if (line.text == "}" && package_) return close();
    if (std::optional<std::string> package = parse_package(line.text)) {
      if (package_) file_.skip(line, "the package before this one lacks a closing brace");
      package_ = std::move(package);
      is_in_type_ = false;
      return;
    }
    const std::optional<Entry> entry = parse_entry(line.text);
    const bool is_type = entry && entry->form == Entry::Form::kType;
    if (!entry || !package_ || (!is_type && !is_in_type_)) {
      file_.skip(line, !package_     ? "expected a package, such as 'package a.b {'"
                       : is_in_type_ ? "expected a member, such as 'method public int size();', or '}'"
                                     : "expected a type, such as 'public final class A {', or '}'");
    } else if (entry->params.size() > kMaxParameters ||
               typed::count_type_parameters(entry->type_parameters) > kMaxParameters) {
      file_.skip(line, fmt::format("it has more than {} parameters", kMaxParameters));
    } else if (is_type) {
      if (is_in_type_) file_.skip(line, "the type before this one lacks its closing brace");
      file_.blocks.push_back(
          {(package_->empty() ? "" : *package_ + ".") + replaced(entry->name, ".", "$"), {line}});
      is_in_type_ = line.text.ends_with('{');
      is_file_class_ = entry->name.ends_with("Kt") && (entry->traits & typed::kFinal) != 0;
    } else if (!is_file_class_ || entry->form != Entry::Form::kConstructor || !entry->params.empty()) {
      file_.blocks.back().lines.push_back(line);
    }
  }

  // Older versions list the class of a file that has nothing public.
  void close() {
    if (!is_in_type_) package_.reset();
    if (std::exchange(is_in_type_, false) && is_file_class_ && file_.blocks.back().lines.size() == 1)
      file_.blocks.pop_back();
  }

  // From format 3.0, a type without a mark is not null.
  void read_setting(std::string_view text) {
    constexpr std::string_view kVersion = "Signature format:";
    if (text.starts_with(kVersion)) file_.annotated = trimmed(text.substr(kVersion.size())) >= "3";
    if (text == "- style=java" || text == "- language=java" || text == "- kotlin-style-nulls=no")
      file_.annotated = false;
    if (text == "- style=kotlin" || text == "- language=kotlin" || text == "- kotlin-style-nulls=yes")
      file_.annotated = true;
  }

  Listing& file_;
  std::optional<std::string> package_;
  bool is_in_type_ = false;
  bool is_file_class_ = false;
};

}  // namespace

SharedFile read_signatures(std::string_view bytes) {
  using typed::kotlin::kSignatureFile;
  if (&typed::kotlin::type_by_opening(bytes) != &kSignatureFile) return nullptr;
  auto file = std::make_shared<Listing>(kSignatureFile, bytes);
  SignatureReader(*file).run();
  return file;
}

}  // namespace gitapi::formats::metalava
