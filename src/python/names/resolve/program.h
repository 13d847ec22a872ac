#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gitapi/model/text.h"
#include "gitapi/python/names/library.h"
#include "python/names/outline/scope.h"
#include "python/names/resolve/graph.h"
#include "python/names/resolve/name_table.h"

// The inputs of the graph: modules, and the names in them. Whatever is read through these classes is noted.
namespace gitapi::python::names {

class Module;
class Program;

// A file's top level, or a name in it or in one of its classes, whether or not anything binds that name. It
// outlives the versions of the file, so answers refer to slots and never to syntax.
class Slot {
 public:
  Slot(Module& module, bool in_stub);
  Slot(Slot& parent, std::string_view name);

  Module& module() const { return module_; }
  Slot* parent() const { return parent_; }  // null for a top level
  Slot& top() { return parent_ != nullptr ? parent_->top() : *this; }
  bool in_stub() const { return in_stub_; }
  bool in_class() const { return parent_ != nullptr && parent_->parent_ != nullptr; }
  const std::string& name() const { return name_; }
  // "shop.cart.Cart.add"
  const std::string& path() const;

  Bindings bindings();
  // All that its body binds. It is empty unless this is a top level or a class statement.
  const Scope& scope();
  Slot& operator[](std::string_view name);

  // What `Question` gives for this slot. It is computed again only after something that it read has changed.
  template <auto Question>
  const auto& ask();
  // Its place in the graph, which is stale until it is asked for and whenever it may have changed.
  template <auto Question>
  Node node_of() {
    return answer_to<Question>().node;
  }

 private:
  friend class Module;
  template <auto Question>
  class Answer;
  struct Asked {
    const void* question = nullptr;
    Node node;
    std::unique_ptr<Computation> answer;
  };

  template <auto Question>
  Asked& answer_to();
  Graph& graph() const;
  void catch_up();
  void note_differences(const Scope* before, const Scope* after);
  void note_child(std::string_view name, Bindings before, Bindings after);

  Module& module_;
  Slot* parent_ = nullptr;
  std::string name_;
  mutable std::string path_;  // empty until it is asked for
  bool in_stub_ = false;
  bool has_forks_ = false;     // a child stands for one binding of a name
  std::uint32_t version_ = 0;  // of the file that the next two point into
  Bindings bindings_;
  const Scope* scope_ = nullptr;
  Node bindings_input_;
  Node scope_input_;
  NameTable<Slot> children_;
  std::vector<Asked> answers_;
};

class Module {
 public:
  Module(Program& program, std::string name);

  Program& program() const { return program_; }
  const std::string& name() const { return name_; }
  Slot& code() { return code_; }
  Slot& stub() { return stub_; }
  // The code, or the stub of a module that has none.
  Slot& main() { return has_code() || !has_stub() ? code_ : stub_; }

  bool exists() { return files().exists; }
  bool is_package() { return files().is_package; }
  bool is_namespace() { return files().is_namespace; }
  bool is_guessed() { return files().is_guessed; }
  bool is_typed() { return files().typed; }
  bool has_code() { return files().code != nullptr; }
  bool has_stub() { return files().stub != nullptr; }
  // It is compiled, or does not parse.
  bool is_opaque();
  bool is_modern();
  const std::vector<std::string>& submodules();
  bool has_submodule(std::string_view name);
  // The package that its relative imports start from.
  std::string_view package() { return is_package() ? std::string_view(name_) : parent_of(name_); }
  // For what depends on every byte of the code.
  const SharedOutline& whole_code();

  void load(ModuleFiles files);

 private:
  friend class Slot;
  const ModuleFiles& files();

  Program& program_;
  std::string name_;
  ModuleFiles files_;
  std::uint32_t version_ = 1;
  Node shape_input_;
  Node submodules_input_;
  Node text_input_;
  Slot code_;
  Slot stub_;
};

class Program {
 public:
  explicit Program(Library::Setting setting) : setting_(std::move(setting)) {}

  Graph& graph() { return graph_; }
  bool is_thorough() const { return setting_.is_thorough; }
  Rank rank(const std::string& module) const { return setting_.rank(module); }
  const std::vector<Module*>& opened() const { return opened_; }

  Module& open(std::string_view name);
  // Null where there is no such module.
  Module* find(std::string_view name);
  void reload(const std::string& name);

 private:
  Library::Setting setting_;
  Graph graph_;
  NameTable<Module> modules_;
  std::vector<Module*> opened_;
};

inline Graph& Slot::graph() const { return module_.program().graph(); }

// An answer that cannot be compared counts as changed whenever it is computed.
template <auto Question>
class Slot::Answer : public Computation {
 public:
  using Result = decltype(Question(std::declval<Slot&>()));
  static constexpr char kKey = 0;

  explicit Answer(Slot& slot) : slot_(slot) {}
  const Result& result() const { return result_; }

 private:
  bool compute() override {
    Result result = Question(slot_);
    if constexpr (std::equality_comparable<Result>) {
      if (result == result_) return false;
    }
    result_ = std::move(result);
    return true;
  }

  Slot& slot_;
  Result result_{};
};

template <auto Question>
Slot::Asked& Slot::answer_to() {
  const void* question = &Answer<Question>::kKey;
  const auto known = std::ranges::find(answers_, question, &Asked::question);
  if (known != answers_.end()) return *known;
  auto answer = std::make_unique<Answer<Question>>(*this);
  const Node node = graph().add(answer.get());
  return answers_.emplace_back(Asked{question, node, std::move(answer)});
}

template <auto Question>
const auto& Slot::ask() {
  // Computing it may ask this slot other questions, which moves the list.
  const Asked& asked = answer_to<Question>();
  const auto& answer = static_cast<const Answer<Question>&>(*asked.answer);
  Node node = asked.node;
  graph().read(node);
  return answer.result();
}

}  // namespace gitapi::python::names
