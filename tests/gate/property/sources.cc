// Python packages that are read from their source.
#include <fmt/format.h>

#include "gitapi/model/text.h"
#include "modules.h"

namespace gitapi::test {
namespace {

// Each public line stands alone, so that an edit to one leaves valid Python.
std::string module_about(const std::string& noun, const std::string& class_name) {
  return fmt::format(R"(import os
from ._base import Base

LIMIT_{1} = 10
def find_{0}(key, fallback=None): return os.fspath(key)
def count_{0}(start, stop, *, exact=False): return _scale(stop - start)
async def fetch_{0}(url): return None
def _scale(number): return 2 * number

class {1}(Base):
    def __init__(self, size): self.size = size
    def open_{0}(self, hour): return hour
    def close_{0}(self, hour, force=False): return hour
)",
                     noun, class_name);
}

Files sample_packages() {
  Files files;
  for (const std::string package : {"shop", "depot"}) {
    const std::string folder = "src/" + package + "/";
    files[folder + "__init__.py"] =
        fmt::format("from ._core import start_{0}\nfrom .cart import Cart\n", package);
    files[folder + "_core.py"] = fmt::format("def start_{}(key, fallback=None): return key\n", package);
    files[folder + "_base.py"] = "class Base:\n    size = 0\n    def reset(self, hour): return hour\n";
    files[folder + "cart.py"] = module_about(package + "_cart", "Cart");
    files[folder + "post.py"] = module_about(package + "_post", "Parcel");
  }
  return files;
}

std::string delete_public_module(Files& files, Random& random) {
  const std::string path = pick(files, random).first;
  return path.ends_with("/post.py") && files.erase(path) > 0 ? path : "";
}

std::string add_function(Files& files, Random& random) {
  const std::string path = pick(files, random).first;
  files[path] += fmt::format("def fresh_{}(key): return key\n", random() % 1000);
  return "to " + path;
}

Distraction replacing_everywhere(std::string name, const std::string& from, const std::string& to) {
  return {std::move(name), [from, to](const Files&, Files& head, Random&) {
            for (auto& [path, text] : head) text = replaced(text, from, to);
            move_files(head, [&](const std::string& path) { return replaced(path, from, to); });
          }};
}

// The policy has to say where a package lies that is in no usual place.
void move_root(const Files& /*base*/, Files& head, Random& random) {
  const std::string root = pick(std::vector<std::string>{"lib/", "", "python/code/"}, random);
  move_files(head, [&](const std::string& path) { return replaced(path, "src/", root); });
  if (root.starts_with("python")) head[".gitapi.toml"] = "[python]\npaths = ['python/code']\n";
}

void make_subpackages(const Files& /*base*/, Files& head, Random& /*random*/) {
  for (auto& [path, text] : head) {
    if (path.ends_with("/post.py")) text = replaced(text, "from ._base", "from .._base");
  }
  move_files(head, [](const std::string& path) { return replaced(path, "/post.py", "/post/__init__.py"); });
}

void copy_for_tests(const Files& base, Files& head, Random& random) {
  const std::string folder = pick(std::vector<std::string>{"tests/old/", "examples/", "build/lib/"}, random);
  for (const auto& [path, text] : base) head[replaced(path, "src/", folder)] = text;
}

void add_comments(const Files& /*base*/, Files& head, Random& /*random*/) {
  for (auto& [path, text] : head)
    text = "\"\"\"def find(key): ...\"\"\"\n" + replaced(text, "\n", "  # def gone():\n\n");
}

}  // namespace

Generator source_generator() {
  const Distraction root = {"another root", move_root};
  const Distraction private_module = replacing_everywhere("a renamed private module", "_core", "_engine");
  const Distraction additions = {"unrelated additions", [](const Files&, Files& head, Random&) {
                                   head["src/shop/gifts.py"] = module_about("gift", "Voucher");
                                   head["src/extras/__init__.py"] = "def wrap(key): return key\n";
                                 }};
  return {"Sources",
          sample_packages(),
          {line_edit("remove", true, "def find_", ""),
           line_edit("remove", true, "def open_", ""),
           line_edit("remove", true, "def reset", ""),
           line_edit("remove", true, "LIMIT_", ""),
           line_edit("stop exporting", true, "import start_", ""),
           line_edit("make private", true, "def count_", "def _count_"),
           line_edit("rename a parameter of", true, "(self, hour", "(self, minute"),
           line_edit("drop the default of", true, "fallback=None", "fallback"),
           line_edit("take only keywords in", true, "(start, stop, *,", "(start, *, stop,"),
           line_edit("stop awaiting", true, "async def", "def"),
           {"delete the module", true, delete_public_module},
           line_edit("add an option to", false, "force=False", "force=False, quiet=True"),
           line_edit("give a default to", false, "(url)", "(url=None)"),
           line_edit("rewrite the body of", false, "return hour", "return abs(hour)"),
           line_edit("change the private", false, "_scale(number)", "_scale(number, /)"),
           {"add", false, add_function}},
          {root,
           private_module,
           replacing_everywhere("a renamed private base", "Base", "Root"),
           {"modules that become packages", make_subpackages},
           {"a copy", copy_for_tests},
           {"comments", add_comments},
           changing_line_ends(),
           additions,
           together(private_module, root),
           together(additions, changing_line_ends())}};
}

}  // namespace gitapi::test
