#!/usr/bin/env bash
# Usage: scripts/bench_scale.sh
# Measures how time and memory grow, on a generated history and a generated API of TensorFlow's size and
# of ten times that, and on 40,000 removals against 40,000 additions.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages bench
"$root/scripts/run.sh" --version >&2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# generate NAME COMMITS CLASSES STRIDE: after the first commit, one in 20 edits every STRIDE-th class.
generate() {
  git init --quiet --bare --initial-branch=main "$scratch/$1"
  awk -v commits="$2" -v classes="$3" -v stride="$4" -f "$root/scripts/generate_history.awk" |
    git -C "$scratch/$1" fast-import --quiet
}

# Resident memory includes the mapped pack, so the heap is sampled apart, as anonymous memory.
measure() {
  local name=$1 heap=0 now start=$EPOCHREALTIME
  "$build/gitapi" "${@:2}" --format json >/dev/null &
  while now=$(awk '/^RssAnon/ { print $2 }' "/proc/$!/status" 2>/dev/null) && [[ -n $now ]]; do
    ((now <= heap)) || heap=$now
    sleep 0.02
  done
  wait $!
  awk -v name="$name" -v start="$start" -v end="$EPOCHREALTIME" -v heap="$heap" \
    'BEGIN { printf "%-40s %7.2f s %6d MB of heap\n", name, end - start, heap / 1024 }'
}

for commits in 73000 730000; do
  generate "history$commits" "$commits" 200 200
  measure "log, $commits commits" -C "$scratch/history$commits" log
done

for classes in 1500 15000; do
  generate "api$classes" 21 "$classes" 1
  measure "diff, $classes goldens all edited" -C "$scratch/api$classes" diff main~20 main
done

for side in old new; do
  mkdir "$scratch/$side"
  awk -v side="$side" 'BEGIN {
    print "path: \"lib\"\ntf_module {"
    for (i = 0; i < 40000; i++) printf "  member_method {\n    name: \"%s_task_%d\"\n  }\n", side, i
    print "}"
  }' >"$scratch/$side/lib.pbtxt"
done
measure "diff, 40000 removals and additions" diff --no-index "$scratch/old" "$scratch/new"
