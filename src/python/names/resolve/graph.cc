#include "python/names/resolve/graph.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace gitapi::python::names {

Node Graph::add(Computation* computation) {
  changed_at_.push_back(computation != nullptr ? kStale : 0);
  read_in_.push_back(0);
  links_.push_back({.computation = computation});
  return {static_cast<std::uint32_t>(links_.size() - 1)};
}

void Graph::change(Node input) {
  if (input.number == 0) return;
  changed_at_[input.number] = ++now_;
  mark_readers(input.number);
}

void Graph::mark_readers(std::uint32_t node) {
  for (const std::uint32_t reader : links_[node].readers) {
    if (is_stale({reader})) continue;
    changed_at_[reader] |= kStale;
    mark_readers(reader);
  }
}

void Graph::refresh(std::uint32_t node) {
  changed_at_[node] &= ~kStale;
  if (!has_same_sources(node)) recompute(node);
  links_[node].checked_at = now_;
}

bool Graph::has_same_sources(std::uint32_t node) {
  const std::uint32_t checked_at = links_[node].checked_at;
  // In order, since what was read later may not be wanted once something earlier has changed.
  return checked_at != 0 && std::ranges::all_of(links_[node].reads, [&](std::uint32_t source) {
           if (is_stale({source})) refresh(source);
           return changed_at_[source] <= checked_at;
         });
}

void Graph::recompute(std::uint32_t node) {
  const std::uint32_t outer = std::exchange(running_, ++computations_);
  const auto start = static_cast<std::ptrdiff_t>(reads_.size());
  if (links_[node].computation->compute()) changed_at_[node] = now_;
  running_ = outer;
  const Numbers& known = links_[node].reads;
  if (!std::equal(reads_.begin() + start, reads_.end(), known.begin(), known.end()))
    relink(node, {reads_.begin() + start, reads_.end()});
  reads_.erase(reads_.begin() + start, reads_.end());
}

void Graph::relink(std::uint32_t node, Numbers reads) {
  Numbers before = std::exchange(links_[node].reads, reads);
  if (!before.empty()) {
    // Most of the two lists is the same at either end.
    const auto [old_end, new_end] =
        std::mismatch(before.rbegin(), before.rend(), reads.rbegin(), reads.rend());
    before.erase(old_end.base(), before.end());
    reads.erase(new_end.base(), reads.end());
    const auto [old_start, new_start] = std::ranges::mismatch(before, reads);
    before.erase(before.begin(), old_start);
    reads.erase(reads.begin(), new_start);
    std::ranges::sort(before);
    std::ranges::sort(reads);
    Numbers dropped;
    Numbers added;
    std::ranges::set_difference(before, reads, std::back_inserter(dropped));
    std::ranges::set_difference(reads, before, std::back_inserter(added));
    for (const std::uint32_t source : dropped) {
      Numbers& readers = links_[source].readers;
      *std::ranges::find(readers, node) = readers.back();
      readers.pop_back();
    }
    reads = std::move(added);
  }
  for (const std::uint32_t source : reads) links_[source].readers.push_back(node);
}

}  // namespace gitapi::python::names
