#include <gmock/gmock.h>

#include <array>

#include "support/process.h"

namespace gitapi::test {
namespace {

RunResult check_layers(const std::string& root) {
  return run({GITAPI_SOURCE_DIR "/scripts/check_layers.sh", root});
}

TEST(Layers, TheSourcesKeepTheOrder) {
  const RunResult result = check_layers(GITAPI_SOURCE_DIR);
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
}

TEST(Layers, EachKindOfBreachIsNamed) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"src/rules/a.cc", "\"gitapi/git/objects.h\"", "rules may not include git"},
      {"include/gitapi/model/a.h", "<gitapi/rules/catalogue.h>", "model may not include rules"},
      {"src/engine/a.cc", "\"git/handles.h\"", "git/handles.h is private to src/git"},
      {"src/engine/a.cc", "\"../git/handles.h\"", "write ../git/handles.h from the include root"},
      {"src/cli/a.cc", "<git2.h>", "only src/git may include libgit2"},
      {"include/gitapi/git/a.h", "<git2/oid.h>", "only src/git may include libgit2"},
      {"src/rules/a.cc", "\"golden.pb.h\"", "only src/readers may include protobuf"},
      {"src/cli/a.cc", "<curl/curl.h>", "only src/forge may include libcurl"},
      {"src/extra/a.cc", "<string>", "extra has no row in check_layers.sh"}};
  for (const auto& [file, header, complaint] : cases) {
    const TempFolder root;
    root.write("src/git/fine.cc", "#include <git2.h>\n#include \"git/handles.h\"\n");
    root.write("include/gitapi/git/fine.h", "#include \"gitapi/model/error.h\"\n");
    root.write(file, "#include " + header + "\n");
    const RunResult result = check_layers(root.path());
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_EQ(result.out, std::string(file).append(":1: ").append(complaint).append("\n"));
  }
}

}  // namespace
}  // namespace gitapi::test
