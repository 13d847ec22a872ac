#include "gate/own_policy.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "gate/own_changes.h"
#include "gate/release/since_release.h"
#include "gate/release/spent.h"
#include "gitapi/engine/context.h"
#include "gitapi/engine/policy_file.h"
#include "gitapi/formats/table.h"
#include "gitapi/git/snapshot.h"
#include "gitapi/model/error.h"
#include "gitapi/model/presence.h"
#include "gitapi/model/text.h"
#include "gitapi/releases/deprecations.h"

namespace gitapi::gate {
namespace {

engine::Settings settings_under(const engine::Engine& engine, const policy::Policy& policy) {
  engine::Settings settings = engine.settings();
  settings.policy = policy;
  return settings;
}

engine::Listing public_symbols(engine::Engine& engine, const ObjectId& tree) {
  engine::Listing listing = engine.list(tree);
  std::erase_if(listing.symbols, [](const ListedSymbol& listed) { return listed.unlisted; });
  return listing;
}

// The packages that the new policy takes from another folder, though the old one still holds them.
std::vector<std::string> packages_taken_elsewhere(engine::Engine& before, engine::Engine& after,
                                                  const ObjectId& tree) {
  const auto were = before.context().sources.side(tree);
  const auto are = after.context().sources.side(tree);
  std::vector<std::string> found;
  for (const SourceRoot& root : were->roots.all) {
    if (root.is_api && std::ranges::count(are->packages, root.package) > 0 &&
        std::ranges::count(are->roots.all, root.path, &SourceRoot::path) == 0) {
      found.push_back(root.package);
    }
  }
  return found;
}

std::string output_of(const policy::Policy& policy) {
  const std::string& output = policy.record.output;
  return output.empty() ? std::string(policy::kUsualOutput) : output == "." ? "" : output;
}

bool is_among(const std::vector<std::string>& globs, const std::string& module) {
  return std::ranges::any_of(globs, [&](const std::string& glob) { return glob_matches(glob, module); });
}

// The outermost of the symbols that are no longer read.
class Untracked {
 public:
  explicit Untracked(const Review& review) {
    for (const Finding& finding : review.findings) {
      const bool is_gone = ends_name(*finding.rule) && finding.severity == Severity::kBreaking;
      if (!is_gone && !ends_tracking(*finding.rule)) continue;
      for (const Occurrence& place : finding.occurrences)
        told_.add(place.from.empty() ? place.symbol : place.from);
    }
  }

  // Call in the order of the names.
  void add(const ListedSymbol& listed, Side side) {
    // Where a format has no modules, the surface is what stops being read.
    const bool is_module = listed.subject == Subject::kModule;
    if (told_.covers(listed.symbol)) return;
    if (is_module) told_.add(listed.symbol);
    const std::string& name = is_module ? listed.symbol : listed.surface;
    Occurrence& place = places_
                            .try_emplace(name, Occurrence{.symbol = name,
                                                          .surface = listed.surface,
                                                          .stability = listed.stability,
                                                          .side = side,
                                                          .file = listed.file,
                                                          .line = listed.line})
                            .first->second;
    place.stability = std::max(place.stability, listed.stability);
  }

  Review as_review(const policy::Policy& policy) const {
    const RuleInfo* rule = &formats::untracked_rule();
    Review review;
    for (const auto& [name, place] : places_) {
      Change change{.edit = {.rule = rule,
                             .severity = rule->severity,
                             .evidence = {"the change's policy leaves it out"}},
                    .place = place};
      if (!policy::judge(policy, change)) continue;
      Finding& finding = review.findings.emplace_back();
      static_cast<Edit&>(finding) = std::move(change.edit);
      finding.occurrences = {std::move(change.place)};
      derive_from_occurrences(finding);
    }
    return review;
  }

 private:
  NameSet told_;
  std::map<std::string, Occurrence> places_;
};

}  // namespace

std::optional<PolicyEdit> find_policy_edit(git::Repository& repository, const Proposal& proposal, bool fetch,
                                           const Remark& remark) {
  if (proposal.bases.empty()) return std::nullopt;
  const ObjectId& base = proposal.bases.front();
  const auto is_policy = [](std::string_view path) { return path == policy::kFileName; };
  const ObjectId blob = engine::policy_blob(
      repository, proposal.head ? proposal.tree : git::snapshot_index(repository, is_policy));
  if (blob == engine::policy_blob(repository, repository.commit(base).tree)) return std::nullopt;
  PolicyEdit edit;
  try {
    edit.before = engine::committed_policy(repository, base, fetch);
  } catch (const Error&) {
    // The change may be its repair.
  }
  try {
    if (proposal.head) {
      edit.after = engine::committed_policy(repository, *proposal.head, fetch);
    } else if (const std::optional<git::Object> staged =
                   blob.is_zero() ? std::nullopt : repository.find(blob)) {
      edit.after = engine::parse_policy(staged->bytes, policy::kFileName);
    }
  } catch (const Error& error) {
    remark(fmt::format("once this is merged, every check will stop at {}", error.what()));
    return std::nullopt;
  }
  return edit;
}

std::vector<policy::Entry> added_entries(const PolicyEdit& edit) {
  std::vector<policy::Entry> added = policy::entries_of(edit.after);
  const std::vector<policy::Entry> old = policy::entries_of(edit.before);
  std::erase_if(added, [&](const policy::Entry& entry) { return has_entry(old, entry); });
  return added;
}

ObjectId without_stale_goldens(engine::Engine& engine, const Proposal& proposal, const PolicyEdit& edit,
                               const Remark& remark) {
  const std::string folder = output_of(edit.before);
  if (folder == output_of(edit.after)) return proposal.tree;
  std::set<std::string, std::less<>> stale;
  const std::vector<std::string>& packages = edit.before.record.packages;
  for (const ListedSymbol& listed : engine.list(proposal.tree).symbols) {
    // The package's own source may lie in that folder too.
    const std::string_view file_name = last_part(listed.file, '/');
    const auto has_it = [&](const std::string& package) { return is_within(listed.symbol, package); };
    if (parent_of(listed.file, '/') == folder && formats::filing_of(listed.file) != nullptr &&
        (packages.empty() ? listed.alias_is_exact : std::ranges::any_of(packages, has_it))) {
      stale.emplace(file_name);
    }
  }
  if (stale.empty()) return proposal.tree;
  remark(fmt::format(
      "the goldens in '{}' count as gone, since they are no longer recorded; delete them in this change",
      folder.empty() ? "." : folder));
  return git::snapshot_without(engine.repository(), proposal.tree, folder, stale);
}

std::optional<engine::Settings> settings_that_find_moved(engine::Engine& engine, const Proposal& proposal,
                                                         const PolicyEdit& edit) {
  const auto& paths = edit.after.python.paths;
  if (!paths || paths == edit.before.python.paths) return std::nullopt;
  engine::Sources& sources = engine.context().sources;
  const auto were = sources.side(engine.repository().commit(proposal.bases.front()).tree);
  if (std::ranges::includes(sources.side(proposal.tree)->packages, were->packages)) return std::nullopt;
  engine::Settings settings = engine.settings();
  std::vector<std::string> all = settings.policy.python.paths.value_or(std::vector<std::string>());
  std::ranges::copy_if(*paths, std::back_inserter(all), [known = all](const std::string& path) {
    return std::ranges::count(known, path) == 0;
  });
  settings.policy.python.paths = std::move(all);
  return settings;
}

void add_untracked(engine::Engine& engine, const Proposal& proposal, const PolicyEdit& edit, Review& review) {
  const auto& [before, after] = edit;
  if (before.python == after.python && before.pinned_folders == after.pinned_folders &&
      before.excluded_folders == after.excluded_folders) {
    return;
  }
  Untracked untracked(review);
  const ObjectId base = engine.repository().commit(proposal.bases.front()).tree;
  engine::Engine as_before(engine.repository(), settings_under(engine, before));
  engine::Engine as_after(engine.repository(), settings_under(engine, after));
  as_before.decide_source_by(base);
  as_after.decide_source_by(proposal.tree);
  const engine::Listing read = public_symbols(as_after, proposal.tree);
  for (const std::string& package : packages_taken_elsewhere(as_before, as_after, proposal.tree)) {
    for (const ListedSymbol& listed : releases::listed_as(read, package)) untracked.add(listed, Side::kAfter);
  }
  const auto is_read = [&](const ListedSymbol& listed, bool from_its_file) {
    return std::ranges::any_of(releases::listed_as(read, listed.symbol), [&](const ListedSymbol& each) {
      return !from_its_file || each.file == listed.file;
    });
  };
  // A recording follows the policy, so only the base shows what the new one leaves out.
  for (const ListedSymbol& listed : public_symbols(as_before, base).symbols) {
    if (listed.subject != Subject::kModule) continue;
    const auto is_only_in = [&](const std::vector<std::string>& globs,
                                const std::vector<std::string>& others) {
      return is_among(globs, listed.symbol) && !is_among(others, listed.symbol);
    };
    if (is_only_in(after.python.exclude, before.python.exclude) ||
        (is_only_in(before.python.include, after.python.include) && !is_read(listed, false))) {
      untracked.add(listed, Side::kBefore);
    }
  }
  for (const ListedSymbol& listed : public_symbols(as_before, proposal.tree).symbols) {
    if (!is_read(listed, true)) untracked.add(listed, Side::kAfter);
  }
  if (Review further = untracked.as_review(engine.settings().policy); !further.findings.empty())
    add_findings(review, std::move(further));
}

}  // namespace gitapi::gate
