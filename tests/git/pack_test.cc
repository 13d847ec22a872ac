// The pack reader must agree with git wherever it answers, and give up on anything unsound.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <random>

#include "git/pack/delta.h"
#include "git/pack/pack_store.h"
#include "gitapi/model/text.h"
#include "helpers.h"

namespace gitapi::git {
namespace {

class Packs : public testing::Test {
 protected:
  // Each commit edits a small file and one that is large enough for the second cache.
  Packs() {
    std::string text;
    for (int line = 0; line < 30'000; ++line) text += fmt::format("line {}\n", line * 7919);
    for (std::size_t version = 0; version < 20; ++version) {
      text.insert(version * 15'000, fmt::format("edit {}\n", version));
      repo_.write("large", text);
      repo_.write("folder/small", fmt::format("{}{}", text.substr(0, 900), version));
      repo_.write("empty", "");
      repo_.commit("Edit");
    }
  }

  std::map<ObjectId, std::string> all_objects() const {
    const std::string batch = repo_.try_git({"cat-file", "--batch-all-objects", "--batch"}).out;
    std::map<ObjectId, std::string> objects;
    for (std::size_t at = 0; at < batch.size();) {
      const std::size_t start = batch.find('\n', at) + 1;
      const std::size_t size = std::stoul(std::string(last_part(batch.substr(at, start - at), ' ')));
      objects[id_from(batch.substr(at, 40))] = batch.substr(start, size);
      at = start + size + 1;
    }
    return objects;
  }

  std::string file_ending_in(const std::string& extension) const {
    for (const auto& file : std::filesystem::directory_iterator(repo_.path(".git/objects/pack"))) {
      if (file.path().extension() == extension) return ".git/objects/pack/" + file.path().filename().string();
    }
    return {};
  }

  TestRepo repo_;
};

TEST_F(Packs, GiveEveryObjectAsGitDoesWithEitherSortOfDelta) {
  const std::map<ObjectId, std::string> objects = all_objects();
  for (const char* by_offset : {"repack.useDeltaBaseOffset=true", "repack.useDeltaBaseOffset=false"}) {
    repo_.git({"-c", by_offset, "repack", "-adfq"});
    PackStore packs({repo_.path(".git/objects")}, /*hashed_first=*/1'000'000);
    EXPECT_TRUE(packs.is_complete());
    for (const auto& [id, bytes] : objects)
      EXPECT_TRUE(packs.read(id).value().object.bytes == bytes) << id.hex();
    EXPECT_FALSE(packs.read(id_from(std::string(40, '0'))));
    EXPECT_FALSE(packs.read(id_from(std::string(40, 'f'))));
  }
}

TEST_F(Packs, ReadLongOffsets) {
  const std::map<ObjectId, std::string> objects = all_objects();
  repo_.git({"repack", "-adq"});
  repo_.remove(file_ending_in(".idx"));
  repo_.git({"index-pack", "--index-version=2,100", file_ending_in(".pack")});
  PackStore packs({repo_.path(".git/objects")});
  for (const auto& [id, bytes] : objects)
    EXPECT_TRUE(packs.read(id).value().object.bytes == bytes) << id.hex();
}

TEST_F(Packs, NeverGiveWrongBytesForADamagedPack) {
  const std::map<ObjectId, std::string> objects = all_objects();
  repo_.git({"repack", "-adq"});
  const std::string path = file_ending_in(".pack");
  const std::string sound = repo_.read(path);
  std::mt19937 random(5);
  std::size_t refused = 0;
  for (int round = 0; round < 12; ++round) {
    std::string damaged = round == 0 ? sound.substr(0, sound.size() / 2) : sound;
    // The deltas come last.
    char& byte = damaged[damaged.size() - 1 - random() % 3000];
    byte = static_cast<char>(byte ^ 1 << random() % 8);
    repo_.remove(path);
    repo_.write(path, damaged);
    PackStore packs({repo_.path(".git/objects")});
    for (const auto& [id, bytes] : objects) {
      const std::optional<TypedObject> found = packs.read(id);
      refused += static_cast<std::size_t>(!found);
      EXPECT_TRUE(!found || found->object.bytes == bytes) << round;
    }
  }
  EXPECT_GT(refused, objects.size());
}

// Both proofs are tried: the object's hash, and the checksums of the index.
class MisleadingPacks : public testing::TestWithParam<std::size_t> {
 protected:
  // Versions of one size, so that any of them can pass for the base of another.
  MisleadingPacks() {
    for (int line = 0; line < 100; ++line) text_ += fmt::format("line {}\n", line * 7919);
    for (std::size_t version = 0; version < 12; ++version) {
      text_[version * 40] = '!';
      repo_.write("file", text_);
      repo_.commit("Edit");
      versions_[id_from(repo_.git({"rev-parse", "HEAD:file"}))] = text_;
    }
    head_ = id_from(repo_.id());
    repo_.git({"repack", "-adq"});
    stem_ = ".git/objects/pack/" +
            std::filesystem::directory_iterator(repo_.path(".git/objects/pack"))->path().stem().string();
  }

  // How many versions are refused with this content in the file. The others must be right.
  std::size_t refused_with(const std::string& extension, const std::string& content) const {
    repo_.remove(stem_ + extension);
    repo_.write(stem_ + extension, content);
    PackStore packs({repo_.path(".git/objects")}, GetParam());
    packs.read(head_);
    std::size_t refused = 0;
    for (const auto& [id, bytes] : versions_) {
      const std::optional<TypedObject> found = packs.read(id);
      refused += static_cast<std::size_t>(!found);
      EXPECT_TRUE(!found || (found->object.bytes == bytes && found->type == 3));
    }
    return refused;
  }

  TestRepo repo_;
  std::string text_;
  std::map<ObjectId, std::string> versions_;
  std::string stem_;
  ObjectId head_;
};

TEST_P(MisleadingPacks, AnIndexWhoseRowsAreSwappedGivesNoOtherObject) {
  std::string index = repo_.read(stem_ + ".idx");
  EXPECT_EQ(refused_with(".idx", index), 0U);
  constexpr std::size_t kIds = 1032;
  const std::size_t count = 3 * versions_.size();
  const auto cell = [&](const ObjectId& id, std::size_t column) {
    const std::size_t row = (index.find(std::string(id.bytes.begin(), id.bytes.end())) - kIds) / 20;
    return index.data() + kIds + count * (20 + 4 * column) + 4 * row;
  };
  for (const std::size_t column : {1U, 0U}) {  // the offsets, and then the checksums too
    char* first = cell(versions_.begin()->first, column);
    std::swap_ranges(first, first + 4, cell(versions_.rbegin()->first, column));
    EXPECT_EQ(refused_with(".idx", index), 2U);
  }
}

TEST_P(MisleadingPacks, ADeltaThatPointsAtAnotherBaseOrAnotherTypeIsRefused) {
  const std::string sound = repo_.read(stem_ + ".pack");
  const PackFile pack(repo_.path(stem_ + ".idx"));
  std::vector<PackEntry> entries;
  for (const auto& [id, bytes] : versions_)
    entries.push_back(pack.entry_at(pack.offset_of(id).value()).value());
  std::size_t caught = 0;
  for (const PackEntry& entry : entries) {
    std::string damaged = sound;
    const auto last =
        static_cast<std::size_t>(entry.deflated.data() - pack.place_of(entry)) + entry.offset - 1;
    // The last byte of a delta's header holds the low seven bits of the distance to its base.
    const auto other = std::ranges::find_if(entries, [&](const PackEntry& each) {
      return entry.base && each.offset < entry.offset && each.offset != entry.base &&
             (entry.offset - each.offset) >> 7 == (entry.offset - *entry.base) >> 7;
    });
    if (!entry.base) {
      damaged[entry.offset] ^= 0x10;  // a blob becomes a tree
    } else if (other != entries.end()) {
      damaged[last] = static_cast<char>((entry.offset - other->offset) & 0x7f);
    } else {
      continue;
    }
    // Another base may happen to give the right bytes.
    caught += static_cast<std::size_t>(refused_with(".pack", damaged) > 0);
  }
  EXPECT_GT(caught, 2U);
}

INSTANTIATE_TEST_SUITE_P(HashedFirst, MisleadingPacks, testing::Values(0, 1'000'000));

TEST(Deltas, ThatReachOutOfBoundsAreRefused) {
  using namespace std::string_view_literals;
  std::string out(4, ' ');
  EXPECT_TRUE(apply_deltas("abcdef", std::array{"\6\4\x91\1\3\1!"sv}, out.data()));
  EXPECT_EQ(out, "bcd!");
  for (const std::string_view delta : {"\5\4\x91\1\4"sv, "\6\4\x91\3\4"sv, "\6\4\x91\0\5"sv, "\6\4\x91\0\3"sv,
                                       "\6\4\4ab"sv, "\6\4\0"sv, "\6\4\x80"sv}) {
    EXPECT_FALSE(apply_deltas("abcdef", std::array{delta}, out.data())) << testing::PrintToString(delta);
  }
}

TEST(Deltas, AChainGivesWhatItsStepsWould) {
  using namespace std::string_view_literals;
  // abcdef, then bcd!, then d!?bc
  std::string out(5, ' ');
  EXPECT_TRUE(apply_deltas("abcdef", std::array{"\4\5\x91\2\2\1?\x90\2"sv, "\6\4\x91\1\3\1!"sv}, out.data()));
  EXPECT_EQ(out, "d!?bc");
  EXPECT_FALSE(apply_deltas("abcdef", std::array{"\5\5\x90\5"sv, "\6\4\x91\1\3\1!"sv}, out.data()));
}

}  // namespace
}  // namespace gitapi::git
