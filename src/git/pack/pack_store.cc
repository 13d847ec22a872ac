#include "git/pack/pack_store.h"

#include <fmt/format.h>

#include <algorithm>

#include "git/pack/delta.h"
#include "git/pack/digest.h"
#include "gitapi/model/limits.h"

namespace gitapi::git {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostPacks = 128;
constexpr std::size_t kLongestChain = 10'000;
constexpr std::size_t kSmallCaches = 8;
constexpr std::size_t kSmallBudget = std::size_t{16} << 20;
constexpr std::size_t kLargeBudget = std::size_t{12} << 20;
constexpr std::size_t kLargeObject = std::size_t{256} << 10;
constexpr std::size_t kComposedFrom = std::size_t{64} << 10;
constexpr std::size_t kMostAtOnce = 16;
constexpr std::size_t kLeastHashed = std::size_t{1} << 20;
constexpr std::size_t kEntryWeight = 160;
// Mapped pages count as resident memory, and the system maps them by the stretch.
constexpr std::size_t kStretch = std::size_t{64} << 10;
constexpr std::size_t kMostStretches = (std::size_t{96} << 20) / kStretch;

// One allocation holds both the bytes and their count of owners.
template <typename Fill>
std::optional<Object> made(std::size_t size, const Fill& fill) {
  if (size > kMaxFileBytes) return std::nullopt;
  std::shared_ptr<char[]> data = std::make_shared_for_overwrite<char[]>(size);
  if (!fill(data.get())) return std::nullopt;
  const std::string_view bytes(data.get(), size);
  return Object{std::move(data), bytes};
}

std::optional<Object> inflated(const PackFile& pack, const PackEntry& entry, bool checked) {
  return made(entry.size, [&](char* out) { return pack.inflate_into(entry, out, checked); });
}

std::optional<Object> patched(const PackFile& pack, std::string_view base, std::span<const PackEntry> chain,
                              bool checked) {
  std::array<Object, kMostAtOnce> owners;
  std::array<std::string_view, kMostAtOnce> deltas;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    std::optional<Object> delta = inflated(pack, chain[i], checked);
    if (!delta) return std::nullopt;
    deltas[i] = delta->bytes;
    owners[i] = std::move(*delta);
  }
  return made(result_size(deltas[0]), [&](char* out) {
    return apply_deltas(base, {deltas.data(), chain.size()}, out);
  });
}

bool has_id(const TypedObject& found, const ObjectId& id) {
  constexpr std::array kTypes = {"", "commit", "tree", "blob", "tag", "", "", ""};
  const std::string_view bytes = found.object.bytes;
  const std::string header =
      fmt::format("{} {}{}", kTypes[static_cast<std::size_t>(found.type)], bytes.size(), '\0');
  return digest_of({header, bytes}) == id;
}

}  // namespace

PackStore::PackStore(const std::vector<fs::path>& object_folders, std::size_t hashed_first)
    : hashed_first_(hashed_first), large_(kLargeBudget) {
  for (std::size_t i = 0; i < kSmallCaches; ++i) small_.emplace_back(kSmallBudget / kSmallCaches);
  std::vector<std::pair<std::uintmax_t, fs::path>> indexes;
  for (const fs::path& folder : object_folders) {
    std::error_code error;
    for (fs::directory_iterator file(folder / "pack", error); file != fs::end(file); file.increment(error)) {
      if (file->path().extension() == ".idx") indexes.emplace_back(file->file_size(error), file->path());
    }
    is_complete_ = is_complete_ && (!error || error == std::errc::no_such_file_or_directory);
  }
  std::ranges::sort(indexes, std::ranges::greater());
  for (const auto& [size, index] : indexes) {
    if (packs_.size() == kMostPacks) break;
    Pack& pack = packs_.emplace_back(index);
    pack.touched = std::vector<std::atomic<bool>>(pack.size() / kStretch + 1);
    if (!pack.is_usable()) packs_.pop_back();
  }
  is_complete_ = is_complete_ && packs_.size() == indexes.size();
}

std::size_t PackStore::PlaceHash::operator()(const char* place) const {
  return reinterpret_cast<std::uintptr_t>(place) * 0x9E3779B97F4A7C15 >> 32;
}

std::optional<TypedObject> PackStore::recall(const char* place) {
  for (Cache* cache : {&small_[reinterpret_cast<std::uintptr_t>(place) % kSmallCaches], &large_}) {
    const std::lock_guard lock(cache->mutex);
    if (const TypedObject* known = cache->objects.find(place)) return *known;
  }
  return std::nullopt;
}

void PackStore::keep(const char* place, const TypedObject& object) {
  const std::size_t size = object.object.bytes.size();
  Cache& cache =
      size >= kLargeObject ? large_ : small_[reinterpret_cast<std::uintptr_t>(place) % kSmallCaches];
  const std::lock_guard lock(cache.mutex);
  cache.objects.insert(place, object, size + kEntryWeight);
}

void PackStore::touch(Pack& pack, std::uint64_t offset) {
  std::atomic<bool>& touched = pack.touched[offset / kStretch];
  if (touched.load(std::memory_order_relaxed) || touched.exchange(true) || ++touched_ % kMostStretches != 0)
    return;
  for (Pack& each : packs_) {
    each.release_pages();
    for (std::atomic<bool>& stretch : each.touched) stretch.store(false, std::memory_order_relaxed);
  }
}

std::optional<TypedObject> PackStore::unpack(Pack& pack, std::uint64_t offset, bool checked) {
  // A step that was made before there were checksums is unproven, so it has another key.
  const auto key_of = [&](const PackEntry& entry) { return pack.place_of(entry) + (checked ? 1 : 0); };
  std::vector<PackEntry> deltas;
  std::optional<TypedObject> found;
  while (!found) {
    const std::optional<PackEntry> entry = pack.entry_at(offset);
    if (!entry || deltas.size() > kLongestChain) return std::nullopt;
    touch(pack, offset);
    found = recall(key_of(*entry));
    if (found) break;
    if (entry->base) {
      deltas.push_back(*entry);
      offset = *entry->base;
      continue;
    }
    std::optional<Object> whole = inflated(pack, *entry, checked);
    if (!whole) return std::nullopt;
    found = {std::move(*whole), entry->type};
    keep(key_of(*entry), *found);
  }
  for (std::span<const PackEntry> left = deltas; !left.empty();) {
    // A small version is cheap to make, and is often the base of the next that is asked for.
    const bool is_small = found->object.bytes.size() < kComposedFrom;
    const std::span<const PackEntry> chain = left.last(is_small ? 1 : std::min(left.size(), kMostAtOnce));
    std::optional<Object> next = patched(pack, found->object.bytes, chain, checked);
    if (!next) return std::nullopt;
    found->object = std::move(*next);
    keep(key_of(chain[0]), *found);
    left = left.first(left.size() - chain.size());
  }
  return found;
}

std::optional<TypedObject> PackStore::read(const ObjectId& id) {
  for (Pack& pack : packs_) {
    const std::optional<std::uint64_t> offset = pack.offset_of(id);
    if (!offset) continue;
    if (pack.has_checksums) return unpack(pack, *offset, /*checked=*/true);
    std::optional<TypedObject> found = unpack(pack, *offset, /*checked=*/false);
    if (!found || !has_id(*found, id)) return std::nullopt;
    const std::size_t size = found->object.bytes.size();
    const std::size_t mark = std::min(hashed_first_, kLeastHashed + 3 * pack.index_size());
    // One thread alone passes it.
    if (const std::size_t hashed = pack.hashed.fetch_add(size); hashed <= mark && hashed + size > mark)
      pack.has_checksums = pack.learn_checksums();
    return found;
  }
  return std::nullopt;
}

}  // namespace gitapi::git
