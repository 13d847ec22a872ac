// TextFormat reads 58 MB a second, and a history holds 169 MB of goldens but 2 MB of distinct
// members. So a file in the generator's layout is cut into blocks, and each block is parsed once.
#include <mutex>

#include "formats/golden/read/parse.h"
#include "formats/shared/source_text.h"
#include "gitapi/model/bounded_cache.h"
#include "gitapi/model/text.h"

namespace gitapi::formats::golden {
namespace {

constexpr std::size_t kCacheBudget = std::size_t{6} << 20;
constexpr std::size_t kUsualBlockBytes = 96;
constexpr std::string_view kBlockStart = "  member";
constexpr std::string_view kBlockEnd = "\n  }\n";

struct Block {
  std::string text;
  std::shared_ptr<const Member> member;
  int lines = 0;
  // What followed it last time, and nearly always does again: that saves finding and hashing it.
  std::weak_ptr<Block> next;
};

std::size_t weight_of(std::string_view text) { return 2 * text.size() + sizeof(Member); }

// The length of the block that opens `text`, or 0.
std::size_t block_length(std::string_view text) {
  // Looking for the brace skips far more at a time than looking for the line end would.
  for (auto at = text.find('}'); at != std::string_view::npos; at = text.find('}', at + 1)) {
    if (at >= 3 && text.substr(at - 3).starts_with(kBlockEnd)) return at + 2;
  }
  return 0;
}

// A part stands for itself only if it parses cleanly alone: then it closes all that it opens.
std::optional<Namespace> parse_alone(const std::string& text) {
  GoldenFile file = parse_golden(text);
  if (file.error || file.warning || file.golden.body == Namespace::Body::kMessage) return std::nullopt;
  return std::move(file.golden);
}

// Null where the block is not one sound member.
std::shared_ptr<const Member> parse_member(std::string_view block) {
  const std::optional<Namespace> golden = parse_alone("path: 'p' tf_class {" + std::string(block) + "}");
  const bool is_one = golden && golden->members.size() == 1 && golden->lineage.empty();
  return is_one && golden->members[0].line == 1 ? golden->members[0].member : nullptr;
}

}  // namespace

struct BlockCache::State {
  std::mutex mutex;
  BoundedCache<std::string_view, std::shared_ptr<Block>> blocks{kCacheBudget};
  BoundedCache<std::string, Namespace, TextHash> heads{kCacheBudget};

  // These two parse without the lock, so that threads can work side by side.
  std::optional<Namespace> head(std::string_view text, std::unique_lock<std::mutex>& lock) {
    if (const Namespace* known = heads.find(text)) return *known;
    lock.unlock();
    std::optional<Namespace> golden = parse_alone(std::string(text) + "}");
    lock.lock();
    if (!golden || !golden->members.empty()) return std::nullopt;
    heads.insert(std::string(text), *golden, weight_of(text));
    return golden;
  }

  // The block that opens `rest`, or null.
  std::shared_ptr<Block> block(std::string_view rest, std::unique_lock<std::mutex>& lock) {
    const std::string_view text = rest.substr(0, block_length(rest));
    if (text.empty()) return nullptr;
    if (const auto* known = blocks.find(text)) return *known;
    lock.unlock();
    auto parsed = std::make_shared<Block>(Block{std::string(text), parse_member(text), count_lines(text)});
    lock.lock();
    if (parsed->member == nullptr) return nullptr;
    blocks.insert(parsed->text, parsed, weight_of(text));
    return parsed;
  }
};

BlockCache::BlockCache() : state_(std::make_unique<State>()) {}
BlockCache::~BlockCache() = default;

std::optional<GoldenFile> parse_golden_by_blocks(std::string_view text, BlockCache& cache) {
  const auto head_end = text.find("\n  member");
  if (head_end == std::string_view::npos) return std::nullopt;
  const std::string_view head = text.substr(0, head_end + 1);
  text.remove_prefix(head.size());

  std::unique_lock lock(cache.state().mutex);
  std::optional<Namespace> golden = cache.state().head(head, lock);
  // A recorded member depends on the file that it is in.
  if (!golden || golden->known != Known()) return std::nullopt;
  int line = count_lines(head) + 1;
  bool saw_callable = false;
  golden->members.reserve(text.size() / kUsualBlockBytes);
  for (std::shared_ptr<Block> previous; text.starts_with(kBlockStart);) {
    std::shared_ptr<Block> block = previous != nullptr ? previous->next.lock() : nullptr;
    if (block == nullptr || !text.starts_with(block->text)) {
      block = cache.state().block(text, lock);
      if (block == nullptr) return std::nullopt;
      if (previous != nullptr) previous->next = block;
    }
    // The whole parse gives values before callables, which decides between repeated names.
    const bool callable = block->member->kind == Member::Kind::kCallable;
    if (saw_callable && !callable) return std::nullopt;
    saw_callable = callable;
    golden->members.push_back({block->member, line});
    line += block->lines;
    text.remove_prefix(block->text.size());
    previous = std::move(block);
  }
  if (text != "}\n" && text != "}") return std::nullopt;

  GoldenFile file;
  file.golden = std::move(*golden);
  return file;
}

}  // namespace gitapi::formats::golden
