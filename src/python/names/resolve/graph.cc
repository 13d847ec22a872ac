#include "python/names/resolve/graph.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace gitapi::python::names {

void Graph::change(Node& input) {
  input.changed_at_ = ++now_;
  mark_readers(input);
}

void Graph::mark_readers(Node& node) {
  for (Node* reader : node.readers_) {
    if (!std::exchange(reader->is_stale_, true)) mark_readers(*reader);
  }
}

void Graph::refresh(Node& node) {
  node.is_stale_ = false;
  // In order, since what was read later may not be wanted once something earlier has changed.
  const bool is_current = node.checked_at_ != 0 && std::ranges::all_of(node.reads_, [&](Node* source) {
                            if (source->is_stale_) refresh(*source);
                            return source->changed_at_ <= node.checked_at_;
                          });
  if (!is_current) recompute(node);
  node.checked_at_ = now_;
}

void Graph::recompute(Node& node) {
  const std::uint32_t outer = std::exchange(running_, ++computations_);
  const auto start = static_cast<std::ptrdiff_t>(reads_.size());
  if (node.compute()) node.changed_at_ = now_;
  running_ = outer;
  if (!std::equal(reads_.begin() + start, reads_.end(), node.reads_.begin(), node.reads_.end()))
    relink(node, {reads_.begin() + start, reads_.end()});
  reads_.erase(reads_.begin() + start, reads_.end());
}

void Graph::relink(Node& node, std::vector<Node*> reads) {
  std::vector<Node*> before = std::exchange(node.reads_, reads);
  if (!before.empty()) {
    std::ranges::sort(before);
    std::ranges::sort(reads);
    std::vector<Node*> dropped;
    std::vector<Node*> added;
    std::ranges::set_difference(before, reads, std::back_inserter(dropped));
    std::ranges::set_difference(reads, before, std::back_inserter(added));
    for (Node* source : dropped) {
      *std::ranges::find(source->readers_, &node) = source->readers_.back();
      source->readers_.pop_back();
    }
    reads = std::move(added);
  }
  for (Node* source : reads) source->readers_.push_back(&node);
}

}  // namespace gitapi::python::names
