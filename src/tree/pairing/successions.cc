#include "tree/pairing/successions.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "gitapi/model/text.h"
#include "tree/pairing/holdings.h"

namespace gitapi::tree {
namespace {

// Breaking a tie reads both folders whole.
constexpr std::size_t kMostTies = 64;

// Names that left one path and arrived at another.
struct Flow {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t taken = 0;
  bool takes_most = false;
  Likeness likeness;
  std::size_t unlike_lines = 0;  // counted only to break a tie

  // Parallel versions have many equal files, so the path tells more than the content.
  auto strength() const {
    return std::tuple(takes_most, likeness.same_folder_names, likeness.same_blobs, taken);
  }
};

// A succession while it grows.
struct Line {
  Succession succession;
  NameSet before;
  NameSet after;
};

class SuccessionFinder {
 public:
  SuccessionFinder(const std::vector<SurfacePair>& pairs, const std::vector<std::optional<Twin>>& originals)
      : pairs_(pairs), originals_(originals), holdings_(pairs), lost_(pairs.size()), lines_(pairs.size()) {}

  std::vector<Succession> run() {
    for (const Flow& flow : find_flows()) follow(flow);
    std::vector<Succession> successions;
    for (std::size_t i = 0; i < lines_.size(); ++i) {
      if (lines_[i] == nullptr || lines_[i]->succession.members.size() < 2 ||
          lines_[i]->succession.members[0] != i)
        continue;
      successions.push_back(lines_[i]->succession);
    }
    return successions;
  }

 private:
  // The strongest first.
  std::vector<Flow> find_flows() {
    std::unordered_map<std::string_view, PathIndex> arrivals;
    for (std::size_t i = 0; i < pairs_.size(); ++i) {
      for (const std::string_view name : holdings_.only_on(Side::kAfter, pairs_[i]))
        arrivals[name].add(pairs_[i].after->path(), i);
    }
    std::vector<Flow> flows;
    for (std::size_t from = 0; from < pairs_.size(); ++from) {
      SurfaceFiles& origin = *pairs_[from].before;
      lost_[from] = holdings_.only_on(Side::kBefore, pairs_[from]);
      std::map<std::size_t, std::size_t> taken;
      for (const std::string_view name : lost_[from]) {
        const auto holders = arrivals.find(name);
        if (holders == arrivals.end()) continue;
        for (const std::size_t to : holders->second.near(origin.path())) ++taken[to];
      }
      for (const auto& [to, count] : taken) {
        const Flow flow{from, to, count, 2 * count > lost_[from].size(),
                        likeness_of(origin, *pairs_[to].after)};
        if (origin.exists() && is_plausible(flow)) flows.push_back(flow);
      }
    }
    std::ranges::stable_sort(flows, std::ranges::greater(), &Flow::strength);
    for (auto first = flows.begin(); first != flows.end();) {
      const auto last = std::find_if(first, flows.end(),
                                     [&](const Flow& flow) { return flow.strength() != first->strength(); });
      break_ties({first, last});
      first = last;
    }
    return flows;
  }

  // Parallel versions that are renamed and rewritten at once differ only in what their files say.
  void break_ties(std::span<Flow> flows) const {
    if (flows.size() > kMostTies) return;
    for (Flow& flow : flows) {
      if (std::ranges::count(flows, flow.from, &Flow::from) + std::ranges::count(flows, flow.to, &Flow::to) >
          2)
        flow.unlike_lines = unlike_lines(*pairs_[flow.from].before, *pairs_[flow.to].after);
    }
    std::ranges::stable_sort(flows, {}, &Flow::unlike_lines);
  }

  // Whether the target looks more like a copy of another version of the origin.
  bool may_come_from_a_parallel(const Flow& flow) const {
    SurfaceFiles& origin = *pairs_[flow.from].before;
    const std::optional<Twin>& original = originals_[flow.to];
    return original && original->set != &origin && original->likeness > flow.likeness &&
           original->likeness.same_folder_names >= flow.likeness.same_folder_names &&
           plainly_overlap(*original->set, origin);
  }

  bool is_plausible(const Flow& flow) const {
    const SurfacePair& origin = pairs_[flow.from];
    const SurfacePair& target = pairs_[flow.to];
    const bool vanished = !origin.after->exists();
    const bool is_new = !target.before->exists();
    // A format whose surfaces are not folders follows its types across surfaces itself.
    if (origin.before->filing().by_folder() == nullptr) return vanished && is_new && flow.takes_most;
    if (is_new) return true;
    return !plainly_overlap(*origin.before, *target.before) &&
           (vanished || !are_counterparts(*origin.before, *target.before));
  }

  std::shared_ptr<Line>& line_of(std::size_t member) {
    if (lines_[member] == nullptr) {
      lines_[member] = std::make_shared<Line>(Line{
          {.members = {member}}, holdings_.of(*pairs_[member].before), holdings_.of(*pairs_[member].after)});
    }
    return lines_[member];
  }

  // A merge can keep a few files alive in a folder that has moved. They are no API where the package that
  // held them has left.
  bool leaves_only_remains(const Flow& flow, const Line& line) const {
    return line.succession.members.size() == 1 && flow.taken > line.after.size() &&
           all_lie_under(line.after, lost_[flow.from]);
  }

  void follow(const Flow& flow) {
    // A target that has taken over from some folder is no mere copy.
    const bool is_successor = lines_[flow.to] != nullptr && lines_[flow.to]->succession.members.size() > 1;
    if (!is_successor && may_come_from_a_parallel(flow)) return;
    std::shared_ptr<Line> line = line_of(flow.from);
    std::shared_ptr<Line> other = line_of(flow.to);
    if (line == other || overlap(line->before, other->before)) return;
    const bool moves_whole = pairs_[flow.from].before->filing().by_folder() == nullptr;
    if (moves_whole && line->succession.members.size() + other->succession.members.size() > 2) return;
    if (overlap(line->after, other->after)) {
      if (!leaves_only_remains(flow, *line)) return;
      line->succession.left_behind.push_back(flow.from);
    }
    if (line->succession.members.size() < other->succession.members.size()) line.swap(other);
    line->before.merge(other->before);
    line->after.merge(other->after);
    std::ranges::copy(other->succession.left_behind, std::back_inserter(line->succession.left_behind));
    for (const std::size_t member : other->succession.members) {
      line->succession.members.push_back(member);
      lines_[member] = line;
    }
  }

  const std::vector<SurfacePair>& pairs_;
  const std::vector<std::optional<Twin>>& originals_;
  Holdings holdings_;
  std::vector<NameSet> lost_;
  std::vector<std::shared_ptr<Line>> lines_;
};

// Nearly every commit ends here, with no file read.
bool may_have_flows(const std::vector<SurfacePair>& pairs) {
  std::vector<const SurfacePair*> losing;
  std::vector<const SurfacePair*> gaining;
  for (const SurfacePair& pair : pairs) {
    if (std::ranges::any_of(pair.files, [](const auto& file) { return !file.after; }))
      losing.push_back(&pair);
    if (std::ranges::any_of(pair.files, [](const auto& file) { return !file.before; }))
      gaining.push_back(&pair);
  }
  return !losing.empty() && !gaining.empty() && (losing.size() > 1 || losing != gaining);
}

}  // namespace

std::vector<Succession> find_successions(const std::vector<SurfacePair>& pairs,
                                         const std::vector<std::optional<Twin>>& originals) {
  if (!may_have_flows(pairs)) return {};
  return SuccessionFinder(pairs, originals).run();
}

}  // namespace gitapi::tree
