#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gitapi/model/api_model.h"
#include "gitapi/python/api/namespace.h"

namespace gitapi::python {

struct Location {
  std::string file;
  int line = 1;
};

// What the body of a function shows.
struct BodyEvidence {
  // Of its tokens, without the docstring, and with a number for its own name and for each of `params`. Zero
  // for a stub, such as `pass`, a lone `raise` or the return of a constant.
  std::uint64_t digest = 0;
  std::uint64_t exact_digest = 0;   // also of a stub, and with the text of f-strings
  bool unique = false;              // no other function in its file has that digest
  std::vector<std::string> params;  // those that it uses, in the order of their first use
  // What it puts in the place of a default, such as None, spelt as a default is.
  std::map<std::string, std::string, std::less<>> fallbacks;
  // The last part of each default that is written as a name.
  std::map<std::string, std::string, std::less<>> default_names;
  // Its parameters, with those of the one function to which it passes its **kwargs.
  std::vector<Parameter> passed_on;
  SharedType result;  // as Typing::inferred, which only a thorough reading has
};

// What the assignment of a constant shows.
struct ValueEvidence {
  std::string whole;   // its value, however large. Empty where it is no literal
  std::string source;  // the origin of the first constant that it is made of, if any
};

// The Python API of one surface on one side. A reader derives from it, and reads only as far as it is asked.
// Not thread-safe.
class PythonApi : public ApiModel {
 public:
  PythonApi();
  PythonApi(PythonApi&&) noexcept;
  ~PythonApi() override;

  // Whether this side has the surface at all.
  virtual bool exists() = 0;
  // The module or class of that dotted name, public or not. A class has one for each public name. One that
  // has no public name has an unlisted one, under its implementation. Other names lead there by Facts::see.
  virtual Held find(std::string_view path) = 0;
  // All the public ones. Rules ask seldom: when functions both come and go, and through the defaults below.
  virtual const std::vector<Held>& modules() = 0;
  virtual const std::vector<Held>& classes() = 0;
  // Where a member is defined, or without one, the owner itself.
  virtual Location locate(const Held& owner, const PlacedMember* member) = 0;
  // Whether something that could not be read may be the module or class of that name.
  virtual bool may_hide(std::string_view path) = 0;

  // Nothing where the reader sees no source.
  virtual std::optional<BodyEvidence> body_of(const Member& callable);
  virtual std::optional<ValueEvidence> value_of(const Member& constant);
  // As `find_public`, where a miss is worth a search in unusual places.
  virtual Held search(std::string_view path) { return find_public(path); }

  // By default these go through every module or class once. A reader that can tell sooner overrides them.

  // The public names, in modules, of the object with that origin.
  virtual std::vector<std::string> names_of(std::string_view origin);
  // The class with that implementation, under each of its public names.
  virtual std::vector<Held> public_classes(std::string_view implementation);
  // The same under any one name, public or not. Null for a class from outside.
  virtual Held find_class(std::string_view implementation);
  // A public value that holds an instance of this private class, or a public function that is annotated to
  // return one. Empty where there is none.
  virtual std::string handed_out_by(std::string_view implementation);

  Held find_public(std::string_view path);

 protected:
  // As `handed_out_by`, for a reader that knows where to look. `holders` has all the public modules and
  // classes that give one of `among`, in the order of `modules` and `classes`.
  std::string giver_of(std::string_view implementation, const std::vector<Held>& holders,
                       const std::set<std::string_view>& among);

 private:
  struct Indexes;
  std::unique_ptr<Indexes> indexes_;
};

}  // namespace gitapi::python
