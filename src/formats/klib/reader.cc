#include "formats/klib/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <limits>
#include <map>

#include "formats/klib/grammar.h"
#include "formats/typed/kotlin/filing.h"
#include "formats/typed/lines/brackets.h"
#include "gitapi/model/limits.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::klib {
namespace {

using typed::Line;

constexpr std::size_t kMostTargets = std::numeric_limits<TargetSet>::digits;

// A single target's dump writes linux_x64 and wasm-js. A target that its build renames is linuxX64.mine.
std::string target_name(std::string_view written) {
  std::string name;
  bool is_capital = false;
  for (const char c : written.substr(0, written.find('.'))) {
    if (c != '_' && c != '-')
      name += is_capital ? static_cast<char>(std::toupper(static_cast<unsigned char>(c))) : c;
    is_capital = c == '_' || c == '-';
  }
  return written.starts_with("android_") ? name.insert(7, "Native") : name;
}

class KlibReader {
 public:
  explicit KlibReader(Dump& dump) : dump_(dump) {}

  void run() {
    const std::vector<Line> lines = dump_.lines();
    dump_.targets_by_line.resize(static_cast<std::size_t>(lines.back().number) + 1);
    for (const Line& line : lines) {
      if (line.text.starts_with("//")) {
        read_comment(line);
      } else if (line.text == "}" && !open_.empty()) {
        open_.pop_back();
      } else {
        read_declaration(line);
      }
    }
    if (!open_.empty())
      dump_.skip(lines.back(), "it ends inside a class, so it is truncated or lacks a closing brace");
    std::vector<TargetSet>& sets = dump_.target_sets;
    std::ranges::sort(sets);
    sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
    dump_.index_blocks();
  }

 private:
  struct Scope {
    std::string key;
    TargetSet targets = 0;
  };

  void read_comment(const Line& line) {
    const std::string_view text = trimmed(line.text.substr(2));
    const std::string_view label = text.substr(0, text.find(':'));
    const std::string_view value = trimmed(text.substr(std::min(label.size() + 1, text.size())));
    const bool is_header = dump_.targets.empty() && dump_.blocks.empty();
    if (label == "Targets" && !is_header) {
      next_targets_ = set_of(line, value);
    } else if (label == "Targets") {
      name_targets(line, typed::items_in(value));
    } else if (is_header && (label == "Native targets" || label == "WASM targets")) {
      name_targets(line, typed::split_outside(value, ','));
    } else if (is_header && label == "Platform" && value == "JS") {
      name_targets(line, {"js"});
    } else if (const std::size_t arrow = value.find("=>"); label == "Alias" && arrow != value.npos) {
      const TargetSet set = set_of(line, trimmed(value.substr(arrow + 2)));
      sets_[std::string(trimmed(value.substr(0, arrow)))] = set;
    }
  }

  void name_targets(const Line& line, const std::vector<std::string_view>& names) {
    for (const std::string_view name : names) {
      if (dump_.targets.size() == kMostTargets)
        return dump_.skip(line, fmt::format("it has more than {} targets", kMostTargets));
      if (sets_.emplace(target_name(name), TargetSet{1} << dump_.targets.size()).second)
        dump_.targets.push_back(target_name(name));
    }
  }

  TargetSet set_of(const Line& line, std::string_view list) {
    TargetSet set = 0;
    bool is_known = list.starts_with('[') && list.ends_with(']');
    for (const std::string_view name : typed::items_in(list)) {
      const auto known = sets_.find(target_name(name));
      is_known &= known != sets_.end();
      if (known != sets_.end()) set |= known->second;
    }
    if (!is_known || set == 0)
      dump_.skip(line, "expected a list of targets that the header names, such as '[js]'");
    return set;
  }

  void read_declaration(const Line& line) {
    const TargetSet own = std::exchange(next_targets_, 0);
    const std::optional<Entry> entry = parse_entry(line.text);
    if (!entry)
      return dump_.skip(line,
                        "expected a declaration and its signature, such as 'final val a/b // a/b|{}b[0]'");
    if (line.text.size() > kMaxParameters && std::ranges::count(line.text.substr(0, line.text.find(" // ")),
                                                                ',') >= std::ptrdiff_t{kMaxParameters})
      return dump_.skip(line, fmt::format("it has more than {} parameters", kMaxParameters));
    if (dump_.targets.empty()) name_targets(line, {"klib"});

    const bool is_accessor = entry->form == Form::kGetter || entry->form == Form::kSetter;
    const bool is_nested =
        (is_accessor ? parent_of(entry->path) : entry->path).find('.') != std::string_view::npos;
    if (is_nested == open_.empty()) {
      dump_.skip(line,
                 is_nested ? "it lies outside its class" : "the class before it lacks its closing brace");
      if (is_nested) return;
      open_.clear();
    }
    const TargetSet around = is_accessor && property_targets_ != 0 ? property_targets_
                             : open_.empty()                       ? ~TargetSet{0}
                                                                   : open_.back().targets;
    const TargetSet targets = own != 0 ? own : around;
    if (!is_accessor) property_targets_ = entry->form == Form::kProperty ? targets : 0;
    dump_.targets_by_line[static_cast<std::size_t>(line.number)] = targets;
    if (dump_.target_sets.empty() || dump_.target_sets.back() != targets)
      dump_.target_sets.push_back(targets);

    if (entry->form == Form::kType) {
      dump_.blocks.push_back({key_of_class(entry->package, entry->path), {line}});
      if (entry->opens) open_.push_back({dump_.blocks.back().key, targets});
    } else if (open_.empty()) {
      (package_key_ = entry->package) += "./";
      file(package_key_, line);
    } else {
      file(open_.back().key, line);
    }
  }

  void file(const std::string& key, const Line& line) {
    if (dump_.blocks.empty() || dump_.blocks.back().key != key) dump_.blocks.push_back({key});
    dump_.blocks.back().lines.push_back(line);
  }

  Dump& dump_;
  std::map<std::string, TargetSet> sets_;  // by the name of a target or an alias
  std::vector<Scope> open_;
  TargetSet next_targets_ = 0;
  TargetSet property_targets_ = 0;
  std::string package_key_;
};

}  // namespace

std::string key_of_class(std::string_view package, std::string_view path) {
  std::string key(package);
  if (!key.empty()) key += '.';
  std::ranges::replace_copy(path, std::back_inserter(key), '.', '$');
  return key;
}

SharedFile read_dump(std::string_view bytes) {
  using typed::kotlin::kKlibDump;
  if (&typed::kotlin::type_by_opening(bytes) != &kKlibDump) return nullptr;
  auto dump = std::make_shared<Dump>(kKlibDump, bytes);
  KlibReader(*dump).run();
  return dump;
}

}  // namespace gitapi::formats::klib
