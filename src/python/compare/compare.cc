#include "formats/python/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <future>
#include <map>
#include <unordered_set>

#include "formats/python/rules/rules.h"

namespace gitapi::formats::python {
namespace {

// Of two goldens for one symbol, the one with the generator's file name counts. Without it, nothing tells.
void drop_second_copies(GoldenSide& files, Side side, std::vector<Diagnostic>& diagnostics) {
  std::map<std::string_view, std::string_view> otherwise_named;
  std::erase_if(files.changed, [&](const LoadedGolden& file) {
    const Golden& golden = file.content->golden;
    if (file.name == golden_file_name(golden.path)) return false;
    const LoadedGolden usual = files.folder->golden(golden.path);
    const bool has_usual = usual.content != nullptr;
    const std::string_view first =
        has_usual ? usual.name : otherwise_named.try_emplace(golden.path, file.name).first->second;
    if (first == file.name) return false;
    if (side == Side::kAfter || !has_usual) {
      diagnostics.push_back(
          {has_usual ? Diagnostic::Level::kWarning : Diagnostic::Level::kError,
           files.folder->path_of(file.name), golden.line, side,
           fmt::format("it is ignored, since {} also records {}; delete one of them", first, golden.path)});
    }
    return true;
  });
}

// The goldens that only one side has. Those under an added class have no change of their own.
void add_one_sided(const GoldenSide& side, const GoldenSide& other, std::set<std::string>& paths) {
  std::unordered_set<std::string_view> there;
  for (const LoadedGolden& file : other.changed) there.insert(file.content->golden.path);
  for (const LoadedGolden& file : side.changed) {
    if (!there.contains(file.content->golden.path)) paths.insert(side.folder->path_of(file.name));
  }
}

// An argspec that was never readable is only compared as text. One that changes and is unreadable may hide a
// break.
void report_unread_call(const Pair& pair, const GoldenFolder& folder, std::vector<Diagnostic>& diagnostics) {
  if (!pair.before || !pair.after || pair.before->member == nullptr || pair.after->member == nullptr) return;
  const std::string& argspec = pair.after->member->facts().bad_argspec;
  if (argspec.empty() || argspec == pair.before->member->facts().bad_argspec) return;
  diagnostics.push_back(
      {Diagnostic::Level::kError, folder.path_of(pair.after->listed_in.name), pair.after->listed_at,
       Side::kAfter,
       fmt::format("the argspec of {} has changed, and its parameters cannot be read; mend it",
                   pair.after->name)});
}

Judgement judge_surface(Context& context, const Hints& hints) {
  const GoldenSurface& surface = context.surface();
  const std::vector<Pair> pairs = pair_symbols(surface, hints);
  Judgement judged{.diagnostics = find_stale_subclasses(pairs, surface)};
  judged.changes.reserve(pairs.size());
  std::unordered_set<const char*> noted;
  const auto note = [&](const std::optional<Symbol>& symbol, const GoldenFolder& folder) {
    if (!symbol) return;
    for (const LoadedGolden& file : {symbol->listed_in, symbol->own_file}) {
      if (file.content != nullptr && noted.insert(file.name.data()).second)
        judged.material.insert(folder.path_of(file.name));
    }
  };
  for (const Pair& pair : pairs) {
    report_unread_call(pair, *surface.after.folder, judged.diagnostics);
    const std::size_t known = judged.changes.size();
    judge(pair, context, judged.changes);
    if (judged.changes.size() == known) continue;
    note(pair.before, *surface.before.folder);
    note(pair.after, *surface.after.folder);
  }
  add_one_sided(surface.before, surface.after, judged.material);
  add_one_sided(surface.after, surface.before, judged.material);
  return judged;
}

// The surfaces of one comparison. Its changes go on borrowing from this.
class GoldenJudge {
 public:
  Judgement run(const Differences& differences) {
    Judgement all;
    for (const Surface& surface : differences.surfaces) {
      surfaces_.push_back({surface.name, side_of(surface.before, Side::kBefore, all.diagnostics),
                           side_of(surface.after, Side::kAfter, all.diagnostics), surface.standing});
    }
    // A folder is not thread-safe, and two surfaces share one where it split.
    const bool in_parallel = differences.may_use_thread && folders_.size() == 2 * surfaces_.size();
    std::vector<std::future<Judgement>> results;
    for (const GoldenSurface& surface : surfaces_) {
      Context& context = contexts_.emplace_back(surface, differences.keyword_only, is_private_base_);
      const bool aside = in_parallel && results.size() == 1;
      results.push_back(std::async(aside ? std::launch::async : std::launch::deferred, judge_surface,
                                   std::ref(context), std::cref(differences.hints)));
    }
    for (std::future<Judgement>& result : results) all.take(result.get());
    return all;
  }

 private:
  GoldenSide side_of(const SurfaceSide& files, Side side, std::vector<Diagnostic>& diagnostics) {
    GoldenSide goldens{&folders_.try_emplace(files.files, *files.files).first->second};
    for (const LoadedFile& file : files.changed) goldens.changed.push_back(loaded_as<GoldenFile>(file));
    std::erase_if(goldens.changed, [](const LoadedGolden& file) { return file.content->golden.unlisted; });
    drop_second_copies(goldens, side, diagnostics);
    return goldens;
  }

  std::map<const FileSet*, GoldenFolder> folders_;
  std::deque<GoldenSurface> surfaces_;
  std::deque<Context> contexts_;
  const std::function<bool(std::string_view)> is_private_base_ = [this](std::string_view base) {
    const bool from_python =
        base.find('.') == std::string_view::npos || base.starts_with("abc.") || base.starts_with("pybind11");
    return !from_python && std::ranges::none_of(contexts_, [&](Context& context) {
      return context.classes.exports(Side::kAfter, base);
    });
  };
};

}  // namespace

Judgement compare_goldens(const Differences& differences) {
  const auto goldens = std::make_shared<GoldenJudge>();
  Judgement judgement = goldens->run(differences);
  judgement.borrowed.push_back(goldens);
  return judgement;
}

}  // namespace gitapi::formats::python
