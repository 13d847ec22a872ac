#pragma once

#include <cstdint>
#include <vector>

// Remembers what each answer was computed from, so that a change recomputes only what may follow from it, and
// stops where an answer comes out the same. No answer may depend on itself, so the order of the questions
// never matters.
namespace gitapi::python::names {

// Something that can be read. This class itself is an input.
class Node {
 public:
  Node() = default;
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  virtual ~Node() = default;

 protected:
  struct Derived {};
  explicit Node(Derived) : is_stale_(true) {}

 private:
  friend class Graph;
  // Gives whether the answer has changed.
  virtual bool compute() { return false; }

  std::vector<Node*> reads_;  // in the order of reading
  std::vector<Node*> readers_;
  std::uint32_t changed_at_ = 0;
  std::uint32_t checked_at_ = 0;  // 0 until it is computed
  std::uint32_t read_in_ = 0;     // the computation that read it last
  bool is_stale_ = false;
};

// It cannot be used again after a computation has thrown.
class Graph {
 public:
  // Brings it up to date, and notes that the running computation depends on it.
  void read(Node& node) {
    if (node.is_stale_) refresh(node);
    if (running_ == 0 || node.read_in_ == running_) return;
    node.read_in_ = running_;
    reads_.push_back(&node);
  }

  void change(Node& input);

 private:
  void refresh(Node& node);
  void recompute(Node& node);
  static void mark_readers(Node& node);
  static void relink(Node& node, std::vector<Node*> reads);

  std::vector<Node*> reads_;  // of all the computations that are under way
  std::uint32_t now_ = 1;
  std::uint32_t running_ = 0;
  std::uint32_t computations_ = 0;
};

}  // namespace gitapi::python::names
