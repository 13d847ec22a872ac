#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "formats/typed/source/library.h"

namespace gitapi::formats::typed::source {

struct File {
  std::string_view folder;
  std::string_view name;
  ObjectId id;
  std::shared_ptr<const Outline> outline;  // null until it is read

  std::string path() const;
};

struct Found {
  const Declared* declared = nullptr;
  const File* file = nullptr;
};

// The source of one module on one side. It reads nothing until it is asked, and then as little as it can.
class Sources {
 public:
  // Where to look. Most declarations lie in a file of their name, and what changed lies in a changed file.
  enum class Reach { kNamed, kChanged, kAll };
  static constexpr std::array kReaches = {Reach::kNamed, Reach::kChanged, Reach::kAll};

  Sources(Library& library, WholeTree tree, std::string root)
      : library_(library), tree_(tree), root_(std::move(root)) {}

  // The types of this dotted name, and all else of that name that lies in no type. `file_name` is a further
  // name that its file may have.
  std::vector<Found> find(std::string_view symbol, std::string_view file_name, Reach reach);
  // Whether it has that file of another side, at the same path and with the same bytes.
  bool has(const File& file) const;
  bool is_empty();
  // False where there is no file, or this clone lacks one.
  bool read_all();
  // After that, whether a file of this name could not be outlined.
  bool is_unclear(std::string_view file_name) const;
  // Whether a file that it needed is not in this clone.
  bool lacks_files() const { return lacks_files_; }

  Sources* other_side = nullptr;  // of a comparison

 private:
  void list();
  void list_shelf(const Shelf& shelf, std::string folder);
  void list_linked(const ObjectId& project_file);
  bool read(const std::vector<File*>& files);
  std::vector<File*> named(std::string_view symbol, std::string_view file_name);
  std::vector<File*> within(Reach reach);

  using Index = std::unordered_multimap<std::string_view, Found>;

  Library& library_;
  WholeTree tree_;
  std::string root_;
  bool is_listed_ = false;
  bool lacks_files_ = false;
  std::vector<File> files_;
  std::vector<std::shared_ptr<const Shelf>> shelves_;  // these two hold the files' names
  std::deque<std::string> names_;
  std::vector<std::pair<std::string_view, File*>> by_stem_;  // sorted once there are many questions
  std::size_t questions_ = 0;
  std::map<Reach, Index> indexes_;
};

}  // namespace gitapi::formats::typed::source
