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
      {"src/fold/a.cc", "\"gitapi/git/objects.h\"", "fold may not include git"},
      {"src/formats/golden/a.cc", "\"formats/ops/op.h\"", "formats/golden may not include formats/ops"},
      {"src/fold/a.cc", "\"a.pbtxt\"",
       "only a format may name a file extension or one library's conventions"},
      {"include/gitapi/model/a.h", "<gitapi/formats/table.h>", "model may not include formats"},
      {"src/engine/a.cc", "\"git/handles.h\"", "git/handles.h is private to src/git"},
      {"src/engine/a.cc", "\"../git/handles.h\"", "write ../git/handles.h from the include root"},
      {"src/cli/a.cc", "<git2.h>", "only src/git may include libgit2"},
      {"include/gitapi/git/a.h", "<git2/oid.h>", "only src/git may include libgit2"},
      {"src/fold/a.cc", "\"golden.pb.h\"", "only src/formats may include protobuf"},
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

TEST(Layers, ALibraryIsCaughtInAFieldAFunctionOrAText) {
  for (const char* code :
       {"std::string op;", "Renames renamed_ops;", "void relate_to_ops();", "align_tensors(a, b);",
        "return Subject::kOpAttr;", "edit.wrappers.clear();", "start = \"tf.\";", "say(\"no op\");"}) {
    const TempFolder root;
    root.write("include/gitapi/model/fine.h", "#include <string>\nint top, options;  // such as an op\n");
    root.write("src/formats/ops/fine.cc", code);
    EXPECT_EQ(check_layers(root.path()).exit_code, 0) << code;
    root.write("src/fold/a.cc", code);
    EXPECT_EQ(check_layers(root.path()).exit_code, 1) << code;
  }
}

}  // namespace
}  // namespace gitapi::test
