#pragma once

#include <string>
#include <string_view>

#include "gitapi/model/filing.h"

// Goldens, api_defs and op lists are all *.pbtxt files, which only their content tells apart.
namespace gitapi::formats {

const FolderFiling& text_proto_filing();

enum class TextProtoContent { kOther, kGolden, kApiDef, kOpList };
TextProtoContent content_of(std::string_view text);

// Where TensorFlow's tools would put an op.
std::string api_def_file_name(std::string_view op);
// The op that a file is named for; empty where it is not named as an api_def.
std::string_view op_named_by(std::string_view file_name);

// The generator spells a capital as a dash, and only classes start with one.
bool is_named_as_class(std::string_view file_name);

inline constexpr std::string_view kOpListName = "ops.pbtxt";
// Whether a file at this path is an op list if its content looks like one. Content alone cannot
// tell the registry from the history of old op versions.
bool names_op_list(std::string_view path);

}  // namespace gitapi::formats
