// A corrupt object, a full disk or an interrupt ends the run with an error, and leaves no partial file.
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>

#include "checkout.h"

namespace gitapi::test {
namespace {

namespace fs = std::filesystem;

class Damage : public Checkout {
 protected:
  Damage() { output_.write("report", "the last good one"); }

  void expect_output_untouched() const {
    EXPECT_THAT(contents_of(output_), testing::ElementsAre(testing::Pair(report_, "the last good one")));
  }

  void expect_log_refused(const Words& words) const {
    expect_refusal(source_.gitapi({"log", "--output", report_}), words);
    expect_output_untouched();
  }

  std::string loose_path(const std::string& name) const {
    return ".git/objects/" + source_.git({"rev-parse", name}).insert(2, "/");
  }

  void overwrite(const std::string& path, const std::string& bytes) const {
    source_.remove(path);  // git makes objects read-only
    source_.write(path, bytes);
  }

  const Words objects_ = {"v1^{commit}", "v1^{tree}", "v1:api/golden", std::string("v1:") + kModule};
  TempFolder output_;
  std::string report_ = output_.path("report");
};

TEST_F(Damage, CorruptLooseObject) {
  for (const std::string& name : objects_) {
    const std::string path = loose_path(name);
    const std::string good = source_.read(path);
    std::string flipped = good;
    flipped[good.size() / 2] ^= 0x55;
    for (const std::string& bad : {flipped, good.substr(0, good.size() / 2), good.substr(0, good.size() - 2),
                                   good.substr(0, 3), std::string(), std::string(64, '\0')}) {
      SCOPED_TRACE(name + ", " + std::to_string(bad.size()) + " bytes");
      overwrite(path, bad);
      expect_log_refused({"corrupt", "git fsck"});
    }
    overwrite(path, good);
  }
}

TEST_F(Damage, ASoundObjectUnderAnotherId) {
  for (const std::string path : {"", "api/golden", kModule}) {
    const std::string own = loose_path("HEAD:" + path);
    const std::string good = source_.read(own);
    overwrite(own, source_.read(loose_path("v1:" + path)));
    expect_refusal(source_.gitapi({"check", "v1"}), {"corrupt", "git fsck"});
    overwrite(own, good);
  }
}

TEST_F(Damage, AnIndexThatPointsAtAnotherObject) {
  const std::string hit = source_.git({"rev-parse", "HEAD:api"});
  const std::string other = source_.git({"rev-parse", "v1:api"});
  source_.git({"repack", "-adq"});
  const std::string stem = fs::directory_iterator(source_.path(".git/objects/pack"))->path().stem();
  const std::string path = ".git/objects/pack/" + stem + ".idx";
  std::string index = source_.read(path);
  const Words rows = lines_of(source_.git({"show-index"}, index));
  const auto offset_cell = [&](const std::string& id) {
    const auto row =
        std::ranges::find_if(rows, [&](const auto& each) { return each.find(id) != std::string::npos; });
    return 1032 + 24 * rows.size() + 4 * static_cast<std::size_t>(row - rows.begin());
  };
  overwrite(path, index.replace(offset_cell(hit), 4, index.substr(offset_cell(other), 4)));
  expect_refusal(source_.gitapi({"check", "v1"}), {"corrupt", "git fsck"});
}

TEST_F(Damage, TruncatedObjectInAnAlternate) {
  const TempFolder borrower;
  source_.git({"clone", "--quiet", "--shared", ".", borrower.path()});
  const std::string path = loose_path("HEAD");
  overwrite(path, source_.read(path).substr(0, 100));
  expect_refusal(run_gitapi({"show"}, {borrower.path()}), {"cut short", "git fsck"});
}

TEST_F(Damage, LostObject) {
  for (const std::string& name : objects_) {
    SCOPED_TRACE(name);
    const std::string path = loose_path(name);
    const std::string good = source_.read(path);
    source_.remove(path);
    expect_log_refused({"missing", "git fsck"});
    source_.write(path, good);
  }
}

TEST_F(Damage, ALostFileOfANewFolderLeavesTheReviewIncomplete) {
  source_.write("extra/golden/extra.pbtxt", module_golden("extra", {}));
  source_.write("extra/golden/extra.lost.pbtxt", module_golden("extra.lost", {"f(x)"}));
  source_.commit("Add a second API");
  source_.remove(loose_path("HEAD:extra/golden/extra.lost.pbtxt"));
  EXPECT_THAT(said(source_, {"show"}),
              testing::ElementsAre(testing::ContainsRegex("^error .*lost.*missing"), "module.added extra"));
  EXPECT_EQ(source_.gitapi({"check", "HEAD^"}).exit_code, 2);
}

TEST_F(Damage, CorruptPack) {
  source_.git({"repack", "-adq"});
  const std::string stem = fs::directory_iterator(source_.path(".git/objects/pack"))->path().stem();
  const std::string pack = ".git/objects/pack/" + stem + ".pack";
  const std::string good = source_.read(pack);
  const Words index =
      lines_of(source_.git({"show-index"}, source_.read(".git/objects/pack/" + stem + ".idx")));
  for (const std::string& name : objects_) {
    SCOPED_TRACE(name);
    const std::string id = source_.git({"rev-parse", name});
    std::string bad = good;
    for (const std::string& line : index) {
      if (line.find(id) != std::string::npos) bad[std::stoul(line) + 10] ^= 0x55;
    }
    overwrite(pack, bad);
    expect_log_refused({"corrupt", "git fsck"});
    overwrite(pack, good);
  }
  overwrite(pack, good.substr(0, good.size() / 2));
  expect_log_refused({"git fsck"});
}

TEST_F(Damage, FullDiskUnderStandardOutput) {
  for (const char* command : {"log", "show"}) {
    expect_refusal(
        run({"sh", "-c", "exec \"$@\" >/dev/full", "sh", GITAPI_BINARY, command}, {source_.path()}),
        {"No space left"});
  }
}

// A limit on file size stands in for the disk: the write fails part of the way through.
TEST_F(Damage, FullDiskUnderAnOutputFile) {
  const Words command = {"prlimit",       "--fsize=300", GITAPI_BINARY, "log",
                         "--format=json", "--output",    report_};
  expect_refusal(run(command, {source_.path()}), {"cannot write", report_});
  expect_output_untouched();
}

// The run is held, with its output open, by an object that is really a named pipe.
TEST_F(Damage, Interrupt) {
  const std::string pipe = loose_path("v1^{commit}");
  source_.remove(pipe);
  ASSERT_EQ(mkfifo(source_.path(pipe).c_str(), 0600), 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    Process process({GITAPI_BINARY, "log", "--output", report_}, {source_.path()});
    while (contents_of(output_).size() < 2 && process.is_running()) usleep(1000);
    kill(process.id(), signal);
    EXPECT_EQ(process.wait().exit_code, 128 + signal);
    expect_output_untouched();
  }
}

}  // namespace
}  // namespace gitapi::test
