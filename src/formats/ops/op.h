#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gitapi/model/signature.h"
#include "gitapi/model/surface.h"

// Ops, as api_defs present them and as ops.pbtxt registers them.
namespace gitapi::formats::ops {

enum class Visibility { kInherited, kVisible, kHidden, kSkip };

struct Endpoint {
  std::string name;
  bool deprecated = false;
  int deprecation_version = 0;
  int line = 1;
};

// Where a text stands in the op's own file.
struct TextPlace {
  int line = 0;             // of its field; 0 where another layer has it
  bool is_heredoc = false;  // then its lines are the next ones of the file
};

struct ArgumentDoc {
  std::string name;
  std::string rename_to;
  std::string description;
  std::optional<std::string> default_value;
  int line = 1;
  TextPlace description_place;
};

struct ApiDef {
  std::string name;
  int line = 1;
  Visibility visibility = Visibility::kInherited;
  std::vector<Endpoint> endpoints;
  std::vector<ArgumentDoc> inputs;
  std::vector<ArgumentDoc> outputs;
  std::vector<ArgumentDoc> attrs;
  std::vector<std::string> arg_order;
  std::string summary;
  std::string description;
  std::string description_prefix;
  std::string description_suffix;
  std::string deprecation_message;
  int deprecation_version = 0;
  std::string unknown;
  TextPlace summary_place;
  TextPlace description_place;
};

extern const FileType kApiDefType;
extern const FileType kOpListType;

struct ApiDefFile : ApiFile {
  ApiDefFile() { type = &kApiDefType; }
  std::vector<std::string_view> names() const override;
  std::size_t weight(std::size_t bytes) const override { return 2 * bytes; }

  std::vector<ApiDef> ops;
};
using LoadedApiDefs = Loaded<ApiDefFile>;

inline bool is_deprecated(const Endpoint& endpoint) {
  return endpoint.deprecated || endpoint.deprecation_version != 0;
}
// What it says of that; nothing where the op is not deprecated.
std::optional<std::string> deprecation_of(const ApiDef& op);

// Applies a later entry for the same op, as TensorFlow does when it loads a language's folder.
void apply_layer(ApiDef& op, const ApiDef& layer);

// "DivNoNan" gives "div_no_nan", by TensorFlow's rule for Python endpoints.
std::string python_name(const std::string& endpoint);

struct OpArgument {
  std::string name;
  std::string type;  // one of these three is set
  std::string type_attr;
  std::string type_list_attr;
  std::string number_attr;
  bool is_ref = false;
  std::string description;
  int line = 1;
};

struct OpAttr {
  std::string name;
  std::string type;
  std::optional<std::string> default_value;
  std::optional<std::int64_t> minimum;
  std::optional<std::vector<std::string>> allowed;  // a sorted set
  std::string description;
  int line = 1;
};

struct OpDef {
  std::string name;
  int line = 1;
  std::vector<OpArgument> inputs;
  std::vector<OpArgument> outputs;
  std::vector<OpAttr> attrs;
  std::vector<std::string> flags;          // is_stateful and the like, and control outputs
  std::optional<std::string> deprecation;  // the explanation
  std::string summary;
  std::string description;
  std::string unknown;
};

// "ref N * T"
std::string type_text(const OpArgument& argument);

// "(x: T, y: T) -> (z: T)"
SpelledSignature signature_of(const OpDef& op);

}  // namespace gitapi::formats::ops
