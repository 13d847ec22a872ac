#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "git/pack/mapped_file.h"
#include "gitapi/model/object_id.h"

// A pack and its version 2 index, as gitformat-pack(5) describes them. Whatever is out of bounds or otherwise
// unexpected gives nothing.
namespace gitapi::git {

struct PackEntry {
  std::uint64_t offset = 0;
  int type = 0;                       // of a whole object, as git and libgit2 number them
  std::optional<std::uint64_t> base;  // of a delta
  std::size_t size = 0;               // once inflated
  std::string_view deflated;          // runs on to the end of the pack
};

class PackFile {
 public:
  explicit PackFile(const std::filesystem::path& index);

  bool is_usable() const { return count_ > 0; }
  std::size_t size() const { return pack_.bytes().size(); }
  std::size_t index_size() const { return index_.bytes().size(); }
  std::optional<std::uint64_t> offset_of(const ObjectId& id) const;
  std::optional<PackEntry> entry_at(std::uint64_t offset) const;
  void release_pages() const { pack_.release_pages(); }
  const char* place_of(const PackEntry& entry) const { return pack_.bytes().data() + entry.offset; }

  // Checks the index against its checksum, and learns from it each entry's. False for a damaged index.
  bool learn_checksums();
  // Gives exactly `entry.size` bytes. With `checked`, which needs the checksums, only if the entry is the
  // very one that was indexed at its offset.
  bool inflate_into(const PackEntry& entry, char* out, bool checked) const;

 private:
  std::optional<std::uint64_t> offset_at(std::size_t position) const;
  // The slot that has the checksum of the entry at this offset, or else the free one where it belongs.
  std::size_t slot_for(std::uint64_t offset, std::uint32_t checksum) const;

  MappedFile index_;
  MappedFile pack_;
  std::size_t count_ = 0;
  std::vector<std::uint32_t> checksums_;  // a hash table by offset, in which 0 is free
};

}  // namespace gitapi::git
