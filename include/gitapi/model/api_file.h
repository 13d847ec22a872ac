#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gitapi {

struct Problem {
  int line = 1;
  std::string reason;
};

// A sort of file that a format reads. Each is a constant, known by its address.
struct FileType {
  std::string_view name;
  // Set where only some file names count, and why the same content under another is not read.
  bool (*counts_under)(std::string_view file_name) = nullptr;
  std::string_view otherwise;
  // Set where a file is usually named for what it defines.
  std::string (*file_name_for)(std::string_view symbol) = nullptr;
  // Too large to parse alone: its format compares the bytes of two versions.
  bool is_read_in_pairs = false;
  // Unrelated folders of these look alike, so only one with the same name can be a copy.
  bool repeats_across_folders = false;
  // It describes a package that could also be read from its source, which yields to it.
  bool stands_for_source = false;
};

// What one blob holds. It knows no path, so every copy of the blob can share it. A file with a type and no
// error is of the class that its format derives from this one.
struct ApiFile {
  ApiFile() = default;
  ApiFile(ApiFile&&) = default;
  ApiFile& operator=(ApiFile&&) = default;
  virtual ~ApiFile() = default;

  // The modules or types that it defines, by which a surface is known after a move.
  virtual std::vector<std::string_view> names() const { return {}; }
  // Whether `gitapi record` wrote it. Any other API file shows that its repository has a way of its own.
  virtual bool is_recorded() const { return false; }
  // About how much memory it holds, given the size of its blob.
  virtual std::size_t weight(std::size_t /*bytes*/) const { return unread_text.size(); }

  const FileType* type = nullptr;  // null where it is no API file
  // Why it could not be read. A file without a type always has one, for where an API file was expected.
  std::optional<Problem> error;
  // Of a file without a type: it is plainly something else, or too broken to tell.
  enum class Guise { kStranger, kDamaged } guise = Guise::kStranger;
  std::optional<Problem> warning;
  // Lines that could not be read. The format still gets the file, and reports no removal that they may hide.
  std::vector<Problem> gaps;
  std::string unread_text;  // of a file with an error, to tell which names may be in it

  bool is_damaged() const { return guise == Guise::kDamaged; }
};

using SharedFile = std::shared_ptr<const ApiFile>;

// The type that counts for a file of this name; null where it is no API file there.
inline const FileType* type_under(std::string_view file_name, const ApiFile& file) {
  const bool counts =
      file.type != nullptr && (file.type->counts_under == nullptr || file.type->counts_under(file_name));
  return counts ? file.type : nullptr;
}

// A file without a type.
SharedFile untyped_file(ApiFile::Guise guise, Problem why, std::string_view text = {});
// A file of a known type that does not parse.
SharedFile unparsed_file(const FileType& type, Problem why, std::string_view text);

}  // namespace gitapi
