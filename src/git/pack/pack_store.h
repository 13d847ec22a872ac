#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <mutex>
#include <vector>

#include "git/pack/pack_file.h"
#include "gitapi/git/objects.h"
#include "gitapi/model/bounded_cache.h"

namespace gitapi::git {

struct TypedObject {
  Object object;
  int type = 0;  // as git and libgit2 number them
};

// A short cut for sound objects in packs. libgit2 locks its handle for a whole read, and keeps only the root
// of a chain of deltas, so that a walk rebuilds each tree and op list from there. This keeps the steps.
//
// It only ever says yes. An object that is loose, newly fetched, very large or damaged is left to libgit2,
// which has the last word. Safe to share by threads.
//
// What it gives is proven to be the object's own. At first it hashes each object. Hashing all that a long
// walk reads would cost a quarter of its time, so once a pack has given a few times the size of its index, or
// `hashed_first` bytes at most, its index is hashed instead. From then on, each entry that goes into an
// object must have the checksum that the index has for it.
class PackStore {
 public:
  explicit PackStore(const std::vector<std::filesystem::path>& object_folders,
                     std::size_t hashed_first = std::size_t{48} << 20);

  std::optional<TypedObject> read(const ObjectId& id);
  // Whether it reads every pack that was there.
  bool is_complete() const { return is_complete_; }

 private:
  struct Pack : PackFile {
    using PackFile::PackFile;
    std::vector<std::atomic<bool>> touched;  // by stretch, since its pages were last released
    std::atomic<std::size_t> hashed = 0;     // bytes
    std::atomic<bool> has_checksums = false;
  };
  // A place in a mapped pack is its own key.
  struct PlaceHash {
    std::size_t operator()(const char* place) const;
  };
  struct Cache {
    explicit Cache(std::size_t budget) : objects(budget) {}
    std::mutex mutex;
    BoundedCache<const char*, TypedObject, PlaceHash> objects;
  };

  std::optional<TypedObject> unpack(Pack& pack, std::uint64_t offset, bool checked);
  std::optional<TypedObject> recall(const char* place);
  void keep(const char* place, const TypedObject& object);
  void touch(Pack& pack, std::uint64_t offset);

  std::deque<Pack> packs_;  // the largest first
  std::size_t hashed_first_;
  bool is_complete_ = true;
  std::atomic<std::size_t> touched_ = 0;
  std::deque<Cache> small_;  // several, so that threads seldom wait
  Cache large_;              // apart, so that one large file does not push out a thousand trees
};

}  // namespace gitapi::git
