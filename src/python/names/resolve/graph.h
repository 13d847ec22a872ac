#pragma once

#include <cstdint>
#include <limits>
#include <vector>

// Remembers what each answer was computed from, so that a change recomputes only what may follow from it, and
// stops where an answer comes out the same. No answer may depend on itself, so the order of the questions
// never matters.
namespace gitapi::python::names {

// Something that can be read. An input gets its number when it is first read.
struct Node {
  std::uint32_t number = 0;
  bool operator==(const Node&) const = default;
};

class Computation {
 public:
  Computation() = default;
  Computation(const Computation&) = delete;
  Computation& operator=(const Computation&) = delete;
  virtual ~Computation() = default;

  // Gives whether the answer has changed.
  virtual bool compute() = 0;
};

// It cannot be used again after a computation has thrown.
class Graph {
 public:
  // Null for an input.
  Node add(Computation* computation);

  // Brings it up to date, and notes that the running computation depends on it.
  void read(Node& node) {
    if (node.number == 0) node = add(nullptr);
    if (is_stale(node)) refresh(node.number);
    if (running_ == 0 || read_in_[node.number] == running_) return;
    read_in_[node.number] = running_;
    reads_.push_back(node.number);
  }

  bool is_stale(Node node) const { return (changed_at_[node.number] & kStale) != 0; }
  void change(Node input);

 private:
  using Numbers = std::vector<std::uint32_t>;
  struct Links {
    Numbers reads;  // in the order of reading
    Numbers readers;
    Computation* computation = nullptr;
    std::uint32_t checked_at = 0;  // 0 until it is computed
  };
  static constexpr std::uint32_t kStale = std::numeric_limits<std::uint32_t>::max() / 2 + 1;

  void refresh(std::uint32_t node);
  bool has_same_sources(std::uint32_t node);
  void recompute(std::uint32_t node);
  void mark_readers(std::uint32_t node);
  void relink(std::uint32_t node, Numbers reads);

  // By number. A walk checks tens of sources for each that has changed, so what it looks at lies close
  // together.
  Numbers changed_at_{0};  // with kStale where it may be out of date
  Numbers read_in_{0};     // the computation that read it last
  std::vector<Links> links_{1};

  Numbers reads_;  // of all the computations that are under way
  std::uint32_t now_ = 1;
  std::uint32_t running_ = 0;
  std::uint32_t computations_ = 0;
};

}  // namespace gitapi::python::names
