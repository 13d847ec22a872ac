#pragma once

#include <string>
#include <vector>

// API files as TensorFlow's generators lay them out.
namespace gitapi::test {

// "x, y=1, *args, **kwargs" gives "args=['x', 'y'], varargs=args, keywords=kwargs, defaults=['1']".
// A default holds no comma and no quote.
std::string argspec(const std::string& parameters);

// A member is a function, "add(x, y, name=None)", or a value, "nn: module", whose mtype is <type 'module'>.
std::string module_golden(const std::string& path, const std::vector<std::string>& members);
// `classes` are the is_instance lines: the implementation class, then its bases. `object` is added.
std::string class_golden(const std::string& path, const std::vector<std::string>& classes,
                         const std::vector<std::string>& members);

// `fields` is further text for the op's block, such as "visibility: HIDDEN".
std::string api_def(const std::string& op, const std::string& summary, const std::string& fields = "");

}  // namespace gitapi::test
