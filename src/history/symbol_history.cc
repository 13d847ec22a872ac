#include "gitapi/history/symbol_history.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "gitapi/engine/names.h"
#include "gitapi/history/symbol_names.h"
#include "gitapi/model/error.h"
#include "gitapi/model/filter.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/credits.h"
#include "gitapi/releases/releases.h"
#include "history/parameter.h"
#include "history/trail.h"

namespace gitapi::history {
namespace {

// One walk from the newest commit to the oldest, which follows renames backwards as it meets them.
struct Pass {
  Trail trail;
  std::vector<Review> reviews;
  std::vector<std::pair<std::string, std::string>> renames;  // all that it met, as old and new name
  std::set<std::string> names_met;                           // only while the name is unknown
  std::map<std::string, std::string> went_with;  // likewise: the fingerprint of the finding that removed each
  walk::WalkEnd end;
};

// Of a symbol, a definition, a field or an enum value.
bool gives_new_name(const Finding& finding) {
  return finding.rule->event == Event::kRenamed && !finding.from.empty();
}

bool is_silent(const Review& review) { return review.findings.empty() && review.diagnostics.empty(); }

bool is_about(const Trail& trail, const Finding& finding, const Occurrence& place) {
  return trail.covers(place.symbol) || trail.covers(place.from) || trail.covers(finding.story);
}

void keep_relevant(const Trail& trail, Review& review) {
  std::unordered_map<std::string, std::string> causes;
  for (const Finding& finding : review.findings) {
    if (finding.occurrences.size() > 1) causes.emplace(finding.fingerprint, finding.symbol);
  }
  keep_occurrences(review, [&](const Finding& finding, const Occurrence& place) {
    return is_about(trail, finding, place) ||
           (carries_members(finding) && !trail.members_of(place.symbol).empty());
  });
  std::set<std::string_view> files;
  for (Finding& finding : review.findings) {
    const auto cause = causes.find(finding.fingerprint);
    if (cause != causes.end() && cause->second != finding.symbol) {
      finding.aside = fmt::format(" (along with {})", shown_name(review.naming, cause->second));
      finding.headline += finding.aside;
    }
    finding.occurrences.shrink_to_fit();
    for (const Occurrence& place : finding.occurrences) files.insert(place.file);
  }
  std::erase_if(review.files, [&](const ChangedFile& file) { return !files.contains(file.path); });
  std::erase_if(review.diagnostics, [&](const Diagnostic& diagnostic) {
    return diagnostic.level != Diagnostic::Level::kError || !trail.is_named_by(diagnostic.file);
  });
}

void take(Pass& pass, Review&& review, bool note_names) {
  for (const Finding& finding : review.findings) {
    if (!note_names && !gives_new_name(finding)) continue;
    for (const Occurrence& place : finding.occurrences) {
      if (note_names) pass.names_met.insert(place.symbol);
      if (note_names && finding.rule->event == Event::kRemoved && finding.param.empty())
        pass.went_with.emplace(place.symbol, finding.fingerprint);
      if (!gives_new_name(finding)) continue;
      if (note_names) pass.names_met.insert(place.from);
      pass.renames.emplace_back(place.from, place.symbol);
      pass.trail.follow(place.symbol, place.from);
    }
  }
  keep_relevant(pass.trail, review);
  if (is_silent(review)) return;
  review.findings.shrink_to_fit();
  review.files.shrink_to_fit();
  pass.reviews.push_back(std::move(review));
}

bool is_near(const Trail& trail, const std::string& symbol) {
  return trail.covers(symbol) || !trail.members_of(symbol).empty();
}

NameSearch::Wanted near(const Trail& trail) {
  return [&trail](std::string_view owner, std::string_view /*file*/) {
    return is_near(trail, std::string(owner));
  };
}

// A class may have come before the member that was asked for, or outlived it.
void drop_classes_without_the_member(engine::Engine& engine, Pass& pass) {
  for (Review& review : pass.reviews) {
    std::optional<std::vector<std::string>> symbols;
    const auto has = [&](const std::string& member) { return std::ranges::binary_search(*symbols, member); };
    for (const bool removed : {false, true}) {
      symbols.reset();
      keep_occurrences(review, [&](const Finding& finding, const Occurrence& place) {
        if (releases::is_removal(finding) != removed || is_about(pass.trail, finding, place)) return true;
        if (!symbols)
          symbols = some_symbols_at(engine, (removed ? review.base : review.head).value_or(ObjectId{}),
                                    near(pass.trail));
        return std::ranges::any_of(pass.trail.members_of(place.symbol), has);
      });
    }
  }
  std::erase_if(pass.reviews, is_silent);
}

engine::Focus focus_on(const Trail& trail) {
  return {.file_matters = [&trail](const Filing& filing,
                                   std::string_view file_name) { return trail.may_be_in(filing, file_name); },
          .change_matters =
              [&trail](const Change& change) {
                return is_near(trail, change.place.symbol) || is_near(trail, change.place.from) ||
                       trail.covers(change.edit.story);
              }};
}

class Tracer {
 public:
  Tracer(engine::Engine& engine, const git::Range& range, const std::function<void(std::size_t)>& progress)
      : engine_(engine), walk_{.commits = {.range = range}, .progress = progress} {}

  // Judges only the commits that change the symbol. A rename is learnt too late for that
  // choice, and too late for the commits above it, so the walk is repeated with the other name.
  Pass trace(const std::string& name) {
    Trail start(name);
    Trail sought = start;
    while (true) {
      Pass pass = walk(start, is_glob(name) ? nullptr : &sought);
      bool renamed = false;
      for (auto step = pass.renames.rbegin(); step != pass.renames.rend(); ++step) {
        renamed |= start.follow(step->first, step->second);
      }
      sought.add(start);
      const bool missed_files = sought.add(pass.trail) && !is_glob(name);
      if (renamed || missed_files) continue;
      drop_classes_without_the_member(engine_, pass);
      return pass;
    }
  }

  // Every name that any commit changed.
  std::set<std::string> names_met(const std::string& name) {
    Pass pass = walk(Trail(name), nullptr, /*note_names=*/true);
    went_with_ = std::move(pass.went_with);
    return std::move(pass.names_met);
  }

  // Whether `names_met` saw one finding take all these names away.
  bool went_as_one(const std::vector<std::string>& names) const {
    const auto first = went_with_.find(names.front());
    return first != went_with_.end() && std::ranges::all_of(names, [&](const std::string& name) {
             const auto own = went_with_.find(name);
             return own != went_with_.end() && own->second == first->second;
           });
  }

 private:
  Pass walk(const Trail& start, const Trail* sought, bool note_names = false) {
    Pass pass{.trail = start};
    walk::Walk walk = walk_;
    if (sought) walk.focus = focus_on(*sought);
    walk.emit = [&](walk::Entry&& entry) {
      take(pass, std::move(entry.review), note_names);
      return true;
    };
    pass.end = walk::run(engine_, walk);
    return pass;
  }

  engine::Engine& engine_;
  const walk::Walk walk_;
  std::map<std::string, std::string> went_with_;
};

bool has_findings(const Pass& pass) {
  return std::ranges::any_of(pass.reviews, [](const Review& review) { return !review.findings.empty(); });
}

// Sets `name` to the full name.
Pass find_and_trace(engine::Engine& engine, Tracer& tracer, const ObjectId& tip, const std::string& typed,
                    std::string& name) {
  // Listing the API costs as much as a short walk, and a name that looks whole seldom needs it.
  const bool looks_whole =
      is_glob(name) || std::ranges::any_of(engine.naming().shorthands, [&](const Shorthand& start) {
        return name.starts_with(start.stands_for + ".");
      });
  if (looks_whole) {
    if (Pass pass = tracer.trace(name); has_findings(pass)) return pass;
  }
  // A long name is usually whole, and then the rest of the API need not be listed.
  if (!looks_whole && std::ranges::count(name, '.') > 2 &&
      std::ranges::binary_search(some_symbols_at(engine, tip, engine::owners_of({name})), name)) {
    return tracer.trace(name);
  }
  std::vector<std::string> known = engine.symbols_at(tip);
  if (is_glob(name)) {
    const Trail trail(name);
    if (std::ranges::any_of(known, [&](const std::string& each) { return trail.covers(each); }))
      return tracer.trace(name);
    throw Error(fmt::format("no symbol or {} matches '{}'; {}", name_of(Subject::kDefinition), name,
                            hint_for(name, known)));
  }
  const auto are_aliases = [&](const std::vector<std::string>& names) {
    return name_one_thing(engine.list(engine.repository().commit(tip).tree).symbols, names);
  };
  std::optional<std::string> full = unique_name(name, known, are_aliases);
  if (!full && std::ranges::binary_search(known, typed)) full = typed;
  if (!full) {
    // It may be the name of something that is gone.
    std::set<std::string> ever = tracer.names_met(name);
    ever.insert(known.begin(), known.end());
    known.assign(ever.begin(), ever.end());
    full = unique_name(name, known, [&](const auto& names) { return tracer.went_as_one(names); });
  }
  // A member that came and went with its class was never named.
  if (const std::string owner(parent_of(name)); !full && !looks_whole && !owner.empty()) {
    const std::string member =
        unique_name(owner, known, are_aliases).value_or(owner) + name.substr(owner.size());
    if (Pass pass = tracer.trace(member); has_findings(pass)) {
      name = member;
      return pass;
    }
  }
  if (!full)
    throw Error(fmt::format("no symbol or {} is called '{}'; {}", name_of(Subject::kDefinition), name,
                            hint_for(name, known)));
  name = *full;
  return tracer.trace(name);
}

}  // namespace

SymbolHistory symbol_history(engine::Engine& engine, const Question& question, const git::Range& range,
                             const std::function<void(std::size_t)>& progress) {
  if (question.symbol.empty() || range.include.empty())
    throw Error("history needs a symbol, and a range with commits in it");
  const TypedName typed = read_name(engine.naming(), question.symbol);
  SymbolHistory history{.name = typed.name};
  Tracer tracer(engine, range, progress);
  Pass pass = find_and_trace(engine, tracer, range.include.front(), question.symbol, history.name);
  history.reviews = std::move(pass.reviews);
  for (Review& review : history.reviews)
    keep_occurrences(review,
                     [&](const Finding&, const Occurrence& place) { return typed.reaches(place.surface); });
  if (!question.param.empty())
    keep_parameter(engine, pass.trail, question.param, range.include.front(), history);
  std::erase_if(history.reviews, is_silent);
  history.end = std::move(pass.end);

  std::vector<ObjectId> commits;
  for (const Review& review : history.reviews) commits.push_back(review.head.value_or(ObjectId{}));
  auto tags =
      releases::Releases(engine.repository(), engine.settings().policy.tag_prefix).first_with(commits);
  for (std::size_t at = 0; at < commits.size(); ++at) history.reviews[at].first_release = tags[commits[at]];
  return history;
}

}  // namespace gitapi::history
