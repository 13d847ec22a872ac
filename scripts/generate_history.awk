# Writes a history for `git fast-import`; bench_scale.sh explains the variables.

function file(path, text) {
  printf "M 644 inline %s\ndata %d\n%s\n", path, length(text), text
}

function method(name, parameter) {
  return "  member_method {\n    name: \"" name "\"\n    argspec: \"args=['self', '" parameter \
    "'], varargs=None, keywords=None, defaults=None\"\n  }\n"
}

function golden(class, version) {
  file("tools/api/golden/v1/lib.-class" class ".pbtxt", "path: \"lib.Class" class "\"\ntf_class {\n" \
    "  is_instance: \"<class 'lib.impl.Class" class "'>\"\n" inherited method("run", "value" version) "}\n")
}

BEGIN {
  for (i = 10; i < 70; i++) inherited = inherited method("inherited" i, "x")
  for (commit = 0; commit < commits; commit++) {
    printf "commit refs/heads/main\ncommitter A <a@example.com> %d +0000\ndata 4\nwork\n", 1500000000 + commit
    file("src/part" commit % 11 "/unit" commit % 7 "/code.txt", commit)
    if (commit % 20 != 0) continue
    step = commit == 0 ? 1 : stride
    for (class = int(commit / 20) % step; class < classes; class += step) golden(class, commit)
  }
}
