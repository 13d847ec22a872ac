#!/usr/bin/env bash
# Usage: scripts/demo.sh FOLDER
# Makes a repository with the short history of an imaginary library, tinynet.
set -euo pipefail

if (($# != 1)) || [[ -e $1 ]]; then
  echo "usage: demo.sh FOLDER, which must not exist yet" >&2
  exit 2
fi
mkdir -p "$1"/api/{golden/v1,golden/v2,base_api}
cd "$1"

mapfile -t git_variables < <(git rev-parse --local-env-vars)
unset "${git_variables[@]}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_{AUTHOR,COMMITTER}_NAME=Demo GIT_{AUTHOR,COMMITTER}_EMAIL=demo@example.com

on() { export GIT_{AUTHOR,COMMITTER}_DATE="$1T12:00:00Z"; }
commit() { git add --all && git commit --quiet --message "$1"; }

# method NAME "'x', 'y'" ["'default of y'"]
method() {
  local defaults=${3:+[$3]}
  printf '  member_method {\n    name: "%s"\n' "$1"
  printf '    argspec: "args=[%s], varargs=None, keywords=None, defaults=%s"\n  }\n' "$2" "${defaults:-None}"
}

class_member() { printf '  member {\n    name: "%s"\n    mtype: "<class %s>"\n  }\n' "$1" "'type'"; }

module() {
  printf 'path: "tinynet"\ntf_module {\n%s\n}\n' "$(cat)" | tee api/golden/v{1,2}/tinynet.pbtxt >/dev/null
}

# op NAME SUMMARY
op() { printf 'op {\n  graph_op_name: "%s"\n  summary: "%s"\n}\n' "$1" "$2" >"api/base_api/api_def_$1.pbtxt"; }

git init --quiet --initial-branch=main
on 2024-03-04
{
  method clip "'x', 'low', 'high'"
  method resize "'image', 'size', 'name'" "'None'"
} | module
op Clamp "Limits each element to a range."
commit "Start tinynet"
git tag v1.0.0

git checkout --quiet -b resize-method
on 2024-03-11
resize=$(method resize "'image', 'size', 'method', 'name'" "'bilinear', 'None'")
{
  method clip "'x', 'low', 'high'"
  echo "$resize"
} | module
commit "Let resize choose its method"

git checkout --quiet main
on 2024-03-13
rm api/base_api/api_def_Clamp.pbtxt
op ClipByValue "Limits each element to a range."
commit "Give the clipping op the name of its function"

on 2024-03-15
git merge --quiet --no-ff resize-method --message "Merge pull request #7 from demo/resize-method"

on 2024-03-20
{
  class_member Dropout
  method clip "'x', 'low', 'high'"
  echo "$resize"
} | module
{
  printf 'path: "tinynet.Dropout"\ntf_class {\n'
  printf '  is_instance: "<class %s>"\n' "'tinynet.layers.Dropout'" "'object'"
  method __init__ "'self', 'rate', 'seed'" "'None'"
  method call "'self', 'x', 'training'" "'False'"
  echo "}"
} >api/golden/v2/tinynet.-dropout.pbtxt
cp api/golden/{v2,v1}/tinynet.-dropout.pbtxt
commit "Add a Dropout layer (#9)"
