# Writes a history for `git fast-import`; bench_scale.sh explains the variables.

function file(path, text) {
  printf "M 644 inline %s\ndata %d\n%s\n", path, length(text), text
}

function method(class, name, version) {
  if (format == "kotlin") return "\tpublic final fun " name " (Llib/Value" version ";)V\n"
  if (format == "klib") return "    final fun " name "(lib/Value" version ") // lib/Class" class "." name "|" name "(" version "){}[0]\n"
  if (format == "metalava") return "    method public void " name "(lib.Value" version " value);\n"
  if (format ~ /^source/) return "    def " name "(self, value" version "):\n        return self\n"
  if (format == "dotnet") return "Lib.Class" class "." name "(int value" version ") -> void\n"
  return "  member_method {\n    name: \"" name "\"\n    argspec: \"args=['self', 'value" version \
    "'], varargs=None, keywords=None, defaults=None\"\n  }\n"
}

function class_text(class,    i, members) {
  for (i = 10; i < (format == "python" ? 70 : 20); i++) members = members method(class, "common" i, "")
  members = members method(class, "run", version[class])
  if (format == "kotlin") return "public final class lib/Class" class " {\n" members "}\n\n"
  if (format == "klib") return "final class lib/Class" class " { // lib/Class" class "|null[0]\n" members "}\n"
  if (format == "metalava") return "  public final class Class" class " {\n" members "  }\n"
  if (format == "source-deep" && class > 0)
    return "from .part" (class - 1) " import Class" (class - 1) "\nclass Class" class "(Class" (class - 1) "):\n" members
  if (format ~ /^source/) return "class Class" class ":\n" members
  if (format == "dotnet") return "Lib.Class" class "\n" members
  return "path: \"lib.Class" class "\"\ntf_class {\n  is_instance: \"<class 'lib.impl.Class" class "'>\"\n" members "}\n"
}

# Kotlin and .NET keep all classes in one file.
function whole_api(    class) {
  printf "M 644 inline %s\ndata <<END\n", whole_file[format]
  if (format == "klib") print "// Klib ABI Dump\n// Targets: [js]\n// Library unique name: <lib>"
  if (format == "metalava") print "// Signature format: 4.0\npackage lib {"
  for (class = 0; class < classes; class++) printf "%s", text[class]
  if (format == "metalava") print "}"
  print "END"
}

# With source-star, the package exports the names of all its modules.
function package_file(    class) {
  print "M 644 inline lib/__init__.py\ndata <<END"
  for (class = 0; format == "source-star" && class < classes; class++) print "from .part" class " import *"
  print "END"
}

BEGIN {
  whole_file["kotlin"] = "lib/api/lib.api"
  whole_file["klib"] = "lib/api/lib.klib.api"
  whole_file["metalava"] = "lib/api/current.api"
  whole_file["dotnet"] = "lib/PublicAPI.Shipped.txt"
  for (commit = 0; commit < commits; commit++) {
    printf "commit refs/heads/main\ncommitter A <a@example.com> %d +0000\ndata 4\nwork\n", 1500000000 + commit
    file("src/part" commit % 11 "/unit" commit % 7 "/code.txt", commit)
    if (commit % 20 != 0) continue
    step = commit == 0 ? 1 : stride
    for (class = int(commit / 20) % step; class < classes; class += step) {
      version[class] = commit
      text[class] = class_text(class)
      if (format == "python") file("tools/api/golden/v1/lib.-class" class ".pbtxt", text[class])
      if (format ~ /^source/) file("lib/part" class ".py", text[class])
    }
    if (format in whole_file) whole_api()
    if (format ~ /^source/ && commit == 0) package_file()
  }
}
