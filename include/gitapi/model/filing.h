#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_file.h"

namespace gitapi {

class FolderFiling;

// Where a format's files lie. Formats whose files only their content tells apart share one. Safe to share by
// threads.
class Filing {
 public:
  struct Habits {
    std::string_view description;           // for "no API files found"
    std::vector<std::string_view> endings;  // of the names of its files; the first is the usual one
    std::vector<std::string_view> folders;  // names of folders where any file may be one
    bool (*takes_name)(std::string_view file_name) = nullptr;  // set where the ending alone says too little
    std::vector<std::string_view> beside;  // endings of the other files that its formats may look at
  };
  explicit Filing(Habits given) : habits(std::move(given)) {}
  virtual ~Filing() = default;

  // Whether the name or the folder allows it. Only `surface_of` and the content decide.
  bool may_hold(std::string_view path) const;

  // The surface that a file is part of, as a path whose last name is what users call it. Nothing where the
  // file is not one of these after all.
  virtual std::optional<std::string> surface_of(std::string_view path) const = 0;
  // What a file is that no format reads.
  virtual SharedFile explain_unread(std::string_view bytes) const = 0;
  // For content that cannot be seen: whether the path follows the conventions for API files.
  virtual bool named_like_api_file(std::string_view path) const = 0;
  // Null unless each surface is a folder.
  virtual const FolderFiling* by_folder() const { return nullptr; }

  const Habits habits;
};

// For surfaces that are folders of many small files, each named for what it describes. The names spare
// reading most of them.
class FolderFiling : public Filing {
 public:
  using Filing::Filing;
  const FolderFiling* by_folder() const final { return this; }
  std::optional<std::string> surface_of(std::string_view path) const final;

  // Whether a folder's name shows that it holds no API files.
  virtual bool named_like_test_data(std::string_view folder) const = 0;

  // Whether a file of this name may describe the symbol, and whether the name points to it. An unreadable
  // file has only its name to go by.
  virtual bool may_mention(std::string_view file_name, std::string_view symbol) const = 0;
  virtual bool is_named_for(std::string_view file_name, std::string_view symbol) const = 0;

  // The one symbol that a file's name promises, and the one that its bytes can define where that is plain
  // without parsing. Both are empty otherwise.
  virtual std::string_view promised_symbol(std::string_view file_name) const = 0;
  virtual std::string sole_symbol(std::string_view bytes) const = 0;

  // For reading ahead: judging a file tends to need its neighbours of the same or a lower tier. A file with
  // no tier is never read ahead.
  virtual std::optional<int> tier_of(std::string_view file_name) const = 0;
};

}  // namespace gitapi
