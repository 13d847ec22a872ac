#pragma once

#include <map>
#include <string>

#include "gitapi/python/api/namespace.h"

// The source decides all that it can tell, since it is the same on every machine. The interpreter adds the
// rest.
namespace gitapi::record {

struct JoinedMember {
  python::Member member;  // its `see` is the source's
  std::string record;     // the path of what the interpreter found behind it, if that counts
};

using JoinedMembers = std::map<std::string, JoinedMember>;

// Either may be null.
JoinedMembers join_members(const python::Namespace* live, const python::Namespace* source);

}  // namespace gitapi::record
