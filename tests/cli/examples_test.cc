// The manual's examples run, and give what they show.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <functional>

#include "gitapi/model/text.h"
#include "support/api_text.h"
#include "support/test_repo.h"

namespace gitapi::test {
namespace {

struct FencedBlock {
  std::string page;
  std::string language;
  std::string text;
};

std::vector<FencedBlock> manual_blocks() {
  std::vector<std::string> pages = {"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(GITAPI_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back("docs/" + entry.path().filename().string());
  }
  std::vector<FencedBlock> blocks;
  for (const std::string& page : pages) {
    bool is_inside = false;
    for (const std::string& line : lines_of(read_file(GITAPI_SOURCE_DIR "/" + page))) {
      if (line.starts_with("```")) {
        if ((is_inside = !is_inside)) blocks.push_back({page, line.substr(3)});
      } else if (is_inside) {
        blocks.back().text += line + '\n';
      }
    }
  }
  return blocks;
}

RunResult run_in_shell(const TestRepo& repo, const std::string& script) {
  return run({"bash", "-e", "-o", "pipefail", "-c", "gitapi() { \"$PROGRAM\" \"$@\" 2>&1; }\n" + script},
             {.cwd = repo.path(), .env = {{"PROGRAM", GITAPI_BINARY}, {"HOME", repo.path()}}});
}

// Commit ids and dates differ from those shown.
std::string without_particulars(std::string plain) {
  for (std::size_t at = 0; at < plain.size(); ++at) {
    const std::size_t end = std::min(plain.find_first_not_of("0123456789abcdef-", at), plain.size());
    const bool is_date = end - at == 10 && plain[at + 4] == '-';
    if (is_date || end - at == 11) plain.replace(at, end - at, end - at, '#');
    at = end;
  }
  return plain;
}

void write_shop(TestRepo& repo, const std::string& source, const std::string& subject) {
  repo.write("shop/__init__.py", source);
  repo.commit(subject);
}

void drop_currency(TestRepo& repo) {
  repo.write(".gitapi.toml", "[gate]\naccept_from = \"change\"\n");
  write_shop(repo, "def price(item, quantity=1, currency='EUR'): ...\n", "Start");
  repo.tag("v1.5.0");
  repo.branch("cleanup");
  write_shop(repo, "def price(item, quantity=1): ...\n", "Cleanup");
}

void drop_refund(TestRepo& repo) {
  write_shop(repo, "def pay(order): ...\ndef refund(order): ...\n", "Start");
  repo.branch("cleanup");
  write_shop(repo, "def pay(order): ...\n", "Cleanup");
}

void grow_shop(TestRepo& repo) {
  const std::string carts = "class Basket(Cart): ...\nclass Trolley(Cart): ...\n";
  const auto cart = [&](const char* count) {
    return fmt::format("class Cart:\n  def add(self, item, {}): ...\n{}", count, carts);
  };
  write_shop(repo, "def charge(order, card):\n  card.pay(order.sum)\n" + cart("qty"), "Start");
  repo.tag("v1.0.0");
  const std::string collect = "def collect(order, card):\n  card.pay(order.sum)\n";
  write_shop(repo, collect + cart("qty"), "Call it collect (#7)");
  repo.tag("v2.0.0");
  repo.write("shop/tax.py", "def net(price): ...\ndef gross(price): ...\n");
  repo.commit("Add taxes (#8)");
  write_shop(repo, collect + cart("quantity"), "Spell it out (#9)");
}

void upgrade_images(TestRepo& repo) {
  repo.write("app/thumbs.py",
             "import lib.image\nfrom lib.image import scale\n\ndef thumb(photo):\n"
             "    small = scale(photo, scaleFactor=0.5)\n    return lib.image.flip(small)\n");
  repo.write("lib/__init__.py", "");
  repo.write("lib/image.py", "def scale(image, scaleFactor=1): ...\ndef flip(image, axis=0): ...\n");
  repo.commit("Start");
  repo.tag("v1.0");
  repo.write("lib/image.py", "def scale(image, scale_factor=1): ...\ndef flip(image, axis=1): ...\n");
  repo.commit("Tidy");
  repo.tag("v2.0");
}

void release_four_times(TestRepo& repo) {
  const std::string tune = "def tune(x, fast=False): ...\n";
  const std::string old = "def old(x): ...\n";
  for (const auto& [tag, source] :
       std::vector<std::pair<std::string, std::string>>{{"v1.0.0", old + "def tune(x): ...\n"},
                                                        {"v1.1.0", old + tune},
                                                        {"v1.10.0", old + tune},
                                                        {"v2.0.0", tune}}) {
    repo.write("lib/__init__.py", source);
    repo.commit(tag);
    repo.tag(tag);
  }
  repo.write("app/run.py", "import lib\nlib.tune(1, fast=True)\nlib.old(1)\n");
}

void add_kotlin_parameter(TestRepo& repo) {
  const auto write = [&](const char* types, const char* parameters) {
    repo.write("lib/api/lib.api", fmt::format("public final class lib/Loader {{\n\tpublic final fun load "
                                              "(Ljava/lang/String;{})Llib/Image;\n}}\n",
                                              types));
    repo.write("lib/src/main/kotlin/Loader.kt",
               fmt::format("package lib\nclass Loader {{\n  fun load(path: String{}): Image = TODO()\n}}\n",
                           parameters));
  };
  write("", "");
  repo.commit("Start");
  write("I", ", size: Int");
  repo.commit("Ask for a size");
}

void add_dotnet_parameter(TestRepo& repo) {
  for (const char* more : {"", ", int size = 0"}) {
    repo.write(
        "Lib/PublicAPI.Shipped.txt",
        fmt::format("#nullable enable\nLib.Loader\nLib.Loader.Load(string! path{}) -> Lib.Image!\n", more));
    repo.commit("Load");
  }
}

struct ShownOutput {
  std::string name;
  std::string page;
  std::string part;  // that tells its block from the page's others
  std::function<void(TestRepo&)> prepare;
  std::string command;  // where the block shows none
};

void PrintTo(const ShownOutput& example, std::ostream* out) { *out << example.name; }

std::vector<ShownOutput> shown_outputs() {
  return {{"readme", "README.md", "$ gitapi log", drop_currency},
          {"gate", "docs/gate.md", "$ gitapi check", drop_refund},
          {"accept", "docs/breaks.md", "$ gitapi accept", drop_currency},
          {"for_version", "docs/breaks.md", "$ gitapi check", drop_currency},
          {"log", "docs/commands.md", "$ gitapi log", grow_shop},
          {"history", "docs/commands.md", "$ gitapi history", grow_shop},
          {"notes", "docs/notes.md", "$ gitapi notes", grow_shop},
          {"impact", "docs/impact.md", "$ gitapi impact v", upgrade_images},
          {"minimum", "docs/impact.md", "$ gitapi impact --minimum", release_four_times},
          {"kotlin", "docs/kotlin.md", "lib.Loader.load", add_kotlin_parameter, "gitapi diff HEAD~1"},
          {"dotnet", "docs/dotnet.md", "Lib.Loader.Load", add_dotnet_parameter, "gitapi diff HEAD~1"}};
}

bool is_block_of(const ShownOutput& example, const FencedBlock& block) {
  return block.page == example.page && block.text.find(example.part) != std::string::npos;
}

using ManualOutput = testing::TestWithParam<ShownOutput>;

// Each shown line is a whole line of the output, in that order. A line of three dots leaves some out.
TEST_P(ManualOutput, IsWhatTheCommandPrints) {
  const std::vector<FencedBlock> blocks = manual_blocks();
  const auto block = std::ranges::find_if(blocks, std::bind_front(is_block_of, GetParam()));
  ASSERT_NE(block, blocks.end());
  TestRepo repo;
  GetParam().prepare(repo);
  const auto output_of_command = [&](const std::string& command) {
    return '\n' + without_particulars(run_in_shell(repo, command).out);
  };
  std::string output = output_of_command(GetParam().command);
  for (const std::string& line : lines_of(block->text)) {
    if (line.starts_with("$ ")) {
      output = output_of_command(line.substr(2));
    } else if (line != "...") {
      const std::size_t at = output.find('\n' + without_particulars(line) + '\n');
      ASSERT_NE(at, std::string::npos) << line << "\nis not in" << output;
      output.erase(0, at + 1 + line.size());
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualOutput, testing::ValuesIn(shown_outputs()),
                         [](const auto& example) { return example.param.name; });

TEST(Manual, ShowsNoOutputThatIsNotTested) {
  for (const FencedBlock& block : manual_blocks()) {
    const auto is_its = [&](const ShownOutput& example) { return is_block_of(example, block); };
    EXPECT_TRUE(!block.text.starts_with("$ ") || std::ranges::any_of(shown_outputs(), is_its)) << block.text;
  }
}

// It has each tag and folder that the pages name.
void write_all_that_is_named(TestRepo& repo) {
  const std::string source = "def pay(order): ...\n";
  for (const char* side : {"old", "new", "old-env", "new-env"})
    repo.write(fmt::format("{}/shop/__init__.py", side), source);
  for (const char* file : {"src/shop/__init__.py", "tests/test_shop.py", "model/train.py"})
    repo.write(file, source);
  repo.write("pyproject.toml", "[project]\nname = \"shop\"\n");
  for (const char* tag : {"v1.0.0", "v1.12.0", "v2.0.0", "2.3.0", "3.0.0"}) {
    repo.commit(tag);
    repo.tag(tag);
  }
}

// The pages on CI and on the figures have commands that need a forge, or another project's history.
TEST(Manual, ShowsCommandsThatWork) {
  std::size_t count = 0;
  for (const FencedBlock& block : manual_blocks()) {
    const bool is_for_goldens = block.text.starts_with("G=");
    if (block.language != "sh" || !(block.text.starts_with("gitapi ") || is_for_goldens) ||
        block.page == "docs/accuracy.md" || block.page == "docs/performance.md" ||
        (block.text.find("| jq") != std::string::npos && !has_program("jq")))
      continue;
    TestRepo repo;
    for (const char* surface : {"v1", "v2"}) {
      if (is_for_goldens)
        repo.write(fmt::format("tensorflow/tools/api/golden/{}/lib.pbtxt", surface),
                   module_golden("lib", {"f(x)"}));
    }
    write_all_that_is_named(repo);
    const RunResult result = run_in_shell(repo, block.text);
    EXPECT_EQ(result.exit_code, 0) << block.text << result.out << result.err;
    ++count;
  }
  EXPECT_GE(count, 5);
}

TEST(Manual, ShowsFilesThatCanBeRead) {
  std::size_t count = 0;
  for (const FencedBlock& block : manual_blocks()) {
    const bool is_api_file =
        block.text.find("\ntf_class {") != std::string::npos || block.text.starts_with("op {");
    if (block.language != "toml" && !is_api_file) continue;
    TestRepo repo;
    repo.write(is_api_file ? "api/example.pbtxt" : ".gitapi.toml", block.text);
    if (!is_api_file) repo.write("shop/__init__.py", "def pay(order): ...\n");
    repo.commit("Start");
    const RunResult result = repo.gitapi({"ls"});
    EXPECT_THAT(result.out, testing::Not(testing::IsEmpty())) << block.text;
    EXPECT_EQ(result.err, "") << block.text;
    ++count;
  }
  EXPECT_GE(count, 5);
}

}  // namespace
}  // namespace gitapi::test
