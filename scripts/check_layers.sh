#!/usr/bin/env bash
# Usage: scripts/check_layers.sh [ROOT]
# Prints each #include that goes against the order of the folders, and fails if there is one.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

python="python/syntax python/names python/api python/compare"
formats="model match kinds formats/shared"

# The folders whose public headers each folder may include.
declare -A may_use=(
  [model]="" [git]="model" [match]="model" [kinds]="model" [tree]="model git" [policy]="model" [fold]="model"
  [python/syntax]="model"
  [python/names]="model python/syntax python/api"
  [python/api]="model kinds"
  [python/compare]="model match kinds python/api"
  [formats/shared]="model match kinds"
  [formats/golden]="$formats python/api python/compare"
  [formats/ops]="$formats formats/golden python/api"
  [formats/typed]="$formats"
  [formats/jvm]="$formats formats/typed"
  [formats/klib]="$formats formats/typed"
  [formats/metalava]="$formats formats/typed"
  [formats/source]="$formats $python"
  [formats/dotnet]="$formats formats/typed"
  [formats]="model policy kinds formats/shared formats/golden formats/ops formats/jvm formats/klib formats/metalava
    formats/dotnet formats/source"
  [engine]="model git tree formats policy fold"
  [report]="model releases impact" [forge]="model gate" [interpreter]="model"
  [record]="model interpreter $python formats/golden formats/source"
  [impact]="model $python"
)
may_use[walk]="${may_use[engine]} engine"
may_use[releases]="${may_use[walk]} walk"
may_use[history]="${may_use[releases]} releases"
may_use[gate]="${may_use[releases]} releases"
may_use[cli]="${!may_use[*]}"

status=0
complain() {
  echo "$file:$line: $1"
  status=1
}

# A public header would pass the library on to every folder that includes it.
only_in() {
  [[ $file == src/$1/* ]] || complain "only src/$1 may include $2"
}

# Sets `layer` to the row that a path below src/ or include/gitapi/ belongs to.
layer_of() {
  [[ $1 =~ ^(formats/[^/]+|python/[^/]+|[^/]+)/ ]] && layer=${BASH_REMATCH[1]} || layer=$1
}

includes=$(grep -rnE --include='*.cc' --include='*.h' '^\s*#\s*include' src include/gitapi)
while IFS=: read -r file line text; do
  path=${file#src/}
  layer_of "${path#include/gitapi/}"
  folder=$layer
  [[ $text =~ [\<\"]([^\>\"]+) ]] && header=${BASH_REMATCH[1]} || header=
  layer_of "${header#gitapi/}"
  if [[ ! -v may_use[$folder] ]]; then
    complain "$folder has no row in check_layers.sh"
    continue
  fi
  case $header in
    git2.h | git2/*) only_in git libgit2 ;;
    google/protobuf/* | *.pb.h) only_in formats protobuf ;;
    curl/*) only_in forge libcurl ;;
    *../*) complain "write $header from the include root" ;;
    */*)
      [[ -v may_use[$layer] ]] || continue
      # The formats see each other's private headers, as far as their rows allow.
      if [[ $header != gitapi/* && $file != src/${layer%%/*}/* ]]; then
        complain "$header is private to src/${layer%%/*}"
      elif [[ " $folder ${may_use[$folder]//$'\n'/} " != *" $layer "* ]]; then
        complain "$folder may not include $layer"
      fi
      ;;
  esac
done <<<"$includes"

# The test of the seam, on code without its comments. Help text is exempt, and stands in the commands' own
# files. So are the two tables of words that the JSON has fixed.
in_text='"[^"]*(\.pbtxt|[*"]\.(api|pyi?)\b|PublicAPI|base_api|raw_ops|tensorflow|\btf\.|\b[oO]ps?\b)|"tf"'
in_names='\b([a-z]+_)*(ops?|tensors?|endpoints?|wrappers)(_[a-z]+)*\b|\bk(Ops?|Op[A-Z][a-z]+|Endpoint|TensorFlow[A-Za-z]*)\b'
while IFS=: read -r file line _; do
  complain "only a format may name a file extension or one library's conventions"
done < <(grep -rnE --include='*.cc' --include='*.h' "$in_text|$in_names" src include/gitapi |
  grep -vE '^(src|include/gitapi)/(formats|python|kinds|record|impact|cli/commands|cli/manual|cli/help)' |
  grep -vE '^src/model/rule_info.cc:|^src/report/json.cc:.*"op", finding' |
  sed -E 's#(:| )//.*#\1#' | grep -E "$in_text|$in_names")
exit "$status"
