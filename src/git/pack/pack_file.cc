#include "git/pack/pack_file.h"

#include <libdeflate.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>

#include "git/pack/digest.h"
#include "git/pack/numbers.h"

namespace gitapi::git {
namespace {

constexpr std::string_view kIndexSignature("\377tOc\0\0\0\2", 8);
constexpr std::size_t kIdsStart = 8 + 256 * 4;
constexpr std::size_t kPackHeader = 12;
constexpr int kOffsetDelta = 6;
constexpr int kIdDelta = 7;

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  const auto* byte = reinterpret_cast<const unsigned char*>(bytes.data() + at);
  return std::uint32_t{byte[0]} << 24 | std::uint32_t{byte[1]} << 16 | std::uint32_t{byte[2]} << 8 | byte[3];
}

std::uint32_t never_zero(std::uint32_t checksum) { return std::max(checksum, 1U); }

std::uint64_t take_distance(std::string_view& rest) {
  unsigned byte = take_byte(rest);
  std::uint64_t distance = byte & ~kMore;
  while ((byte & kMore) != 0 && distance >> kMostShift == 0) {
    byte = take_byte(rest);
    distance = (distance + 1) << 7 | (byte & ~kMore);
  }
  return distance;
}

}  // namespace

PackFile::PackFile(const std::filesystem::path& index)
    : index_(index), pack_(std::filesystem::path(index).replace_extension(".pack")) {
  const std::string_view table = index_.bytes();
  const std::string_view pack = pack_.bytes();
  constexpr std::size_t kChecksums = 2 * ObjectId::kSize;
  if (!table.starts_with(kIndexSignature) || table.size() < kIdsStart + kChecksums) return;
  // The index repeats its pack's checksum, which shows that the pack is all there.
  if (pack.size() < kPackHeader + ObjectId::kSize ||
      !pack.ends_with(table.substr(table.size() - kChecksums, ObjectId::kSize)))
    return;
  const std::size_t count = word_at(table, kIdsStart - 4);
  if (table.size() >= kIdsStart + count * (ObjectId::kSize + 8) + kChecksums) count_ = count;
}

std::optional<std::uint64_t> PackFile::offset_at(std::size_t position) const {
  const std::string_view table = index_.bytes();
  const std::size_t offsets = kIdsStart + count_ * (ObjectId::kSize + 4);
  const std::uint32_t offset = word_at(table, offsets + 4 * position);
  constexpr std::uint32_t kIsLong = 1U << 31;
  if ((offset & kIsLong) == 0) return offset;
  const std::size_t at = offsets + 4 * count_ + 8 * std::size_t{offset & ~kIsLong};
  if (at + 8 > table.size()) return std::nullopt;
  return std::uint64_t{word_at(table, at)} << 32 | word_at(table, at + 4);
}

// Ids are spread evenly, so guessing the place from the value takes a third of the steps of halving.
std::optional<std::uint64_t> PackFile::offset_of(const ObjectId& id) const {
  const std::string_view table = index_.bytes();
  const std::string_view wanted(reinterpret_cast<const char*>(id.bytes.data()), ObjectId::kSize);
  const std::size_t first_byte = id.bytes[0];
  std::size_t low = first_byte == 0 ? 0 : word_at(table, 4 + 4 * first_byte);
  std::size_t high = std::min<std::size_t>(word_at(table, 8 + 4 * first_byte), count_);
  const std::uint64_t key = word_at(wanted, 1);
  std::uint64_t low_key = 0;
  std::uint64_t high_key = std::numeric_limits<std::uint32_t>::max();
  constexpr int kMostGuesses = 6;
  for (int guesses = 0; low < high; ++guesses) {
    const bool guess = guesses < kMostGuesses && low_key <= key && key <= high_key;
    const std::size_t middle =
        low + (guess ? (high - low) * (key - low_key) / (high_key - low_key + 1) : (high - low) / 2);
    const std::size_t at = kIdsStart + middle * ObjectId::kSize;
    const int order = std::memcmp(table.data() + at, wanted.data(), ObjectId::kSize);
    if (order == 0) return offset_at(middle);
    (order < 0 ? low : high) = order < 0 ? middle + 1 : middle;
    (order < 0 ? low_key : high_key) = word_at(table, at + 1);
  }
  return std::nullopt;
}

std::optional<PackEntry> PackFile::entry_at(std::uint64_t offset) const {
  if (offset < kPackHeader || offset >= size()) return std::nullopt;
  std::string_view rest = pack_.bytes().substr(offset);
  const unsigned first = take_byte(rest);
  PackEntry entry{.offset = offset, .type = static_cast<int>(first >> 4 & 7), .size = first & 15};
  if ((first & kMore) != 0) entry.size = take_size(rest, entry.size, 4);
  if (entry.type == kOffsetDelta) entry.base = offset - std::min(take_distance(rest), offset);
  if (entry.type == kIdDelta) {
    if (rest.size() >= ObjectId::kSize) entry.base = offset_of(ObjectId::from_raw(rest.data()));
    if (!entry.base) return std::nullopt;
    rest.remove_prefix(ObjectId::kSize);
  }
  entry.deflated = rest;
  return entry;
}

std::size_t PackFile::slot_for(std::uint64_t offset, std::uint32_t checksum) const {
  std::size_t slot = (offset * 0x9E3779B97F4A7C15 >> 32) * checksums_.size() >> 32;
  while (checksums_[slot] != 0 && checksums_[slot] != never_zero(checksum))
    slot = slot + 1 == checksums_.size() ? 0 : slot + 1;
  return slot;
}

bool PackFile::learn_checksums() {
  const std::string_view table = index_.bytes();
  const std::string_view covered = table.substr(0, table.size() - ObjectId::kSize);
  const bool is_sound = digest_of({covered}) == ObjectId::from_raw(table.data() + covered.size());
  if (is_sound) {
    checksums_.resize(count_ + count_ / 2 + 1);
    for (std::size_t position = 0; position < count_; ++position) {
      const std::uint32_t checksum = word_at(table, kIdsStart + count_ * ObjectId::kSize + 4 * position);
      checksums_[slot_for(offset_at(position).value_or(0), checksum)] = never_zero(checksum);
    }
  }
  index_.release_pages();
  return is_sound;
}

bool PackFile::inflate_into(const PackEntry& entry, char* out, bool checked) const {
  thread_local const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
      inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::size_t used = 0;
  if (inflater == nullptr ||
      libdeflate_zlib_decompress_ex(inflater.get(), entry.deflated.data(), entry.deflated.size(), out,
                                    entry.size, &used, nullptr) != LIBDEFLATE_SUCCESS)
    return false;
  if (!checked) return true;
  const char* start = place_of(entry);
  const auto header = static_cast<std::size_t>(entry.deflated.data() - start);
  return checksums_[slot_for(entry.offset, libdeflate_crc32(0, start, header + used))] != 0;
}

}  // namespace gitapi::git
