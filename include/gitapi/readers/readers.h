#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"

namespace gitapi::readers {

// Remembers parsed member blocks, since goldens repeat a few thousand of them a million times.
// Bounded, and safe to share by threads.
class BlockCache {
 public:
  BlockCache();
  ~BlockCache();
  struct State;
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

// Tells the format by content, and parses goldens and api_defs. An op list is only recognised:
// `read_op_lists` parses it. Bad content never throws. Without a cache, files are parsed whole.
ApiFile read_file(std::string_view bytes, BlockCache* cache);

// The one op that an api_def can define, where that is plain without parsing; otherwise empty.
std::string sole_op(std::string_view bytes);

// A file whose bytes are not to be read, such as a symlink.
ApiFile unreadable_file(std::string reason);
ApiFile oversized_file(std::size_t size);

// Whether a file at this path is an op list if its content looks like one. Content alone cannot
// tell the registry from the history of old op versions.
bool names_op_list(std::string_view path);

// Whether the path follows TensorFlow's conventions for API files. Only for content that cannot be seen.
bool named_like_api_file(std::string_view path);
bool named_like_test_data(std::string_view folder);

// Where TensorFlow's tools would put a golden or an op.
std::string golden_file_name(std::string_view symbol);
std::string api_def_file_name(std::string_view op);
// The op that a file is named for; empty where it is not named as an api_def.
std::string_view op_named_by(std::string_view file_name);

struct OpListSide {
  std::vector<OpDef> ops;
  std::optional<Problem> error;
  std::optional<Problem> warning;
};

struct OpLists {
  OpListSide before;
  OpListSide after;
};

// Remembers parsed ops, since a walk meets each version of one where it comes and where it goes.
// Bounded, and safe to share by threads.
class OpCache {
 public:
  OpCache();
  ~OpCache();
  struct State;
  State& state() { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

// Gives at least the ops that differ between two op lists. Without a cache, it gives every op.
OpLists read_op_lists(std::string_view before, std::string_view after, OpCache* cache);

}  // namespace gitapi::readers
