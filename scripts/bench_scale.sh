#!/usr/bin/env bash
# Usage: scripts/bench_scale.sh [REPO [OLD NEW [COMMIT [SYMBOL]]]]
# Measures how time and memory grow from a usual size to ten times that, on generated input. Then it runs
# bench.sh on REPO, or on a generated history, stored as a full clone is, without and with a commit-graph.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages bench
"$root/scripts/run.sh" --version >&2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# generate NAME FORMAT COMMITS CLASSES STRIDE: after the first commit, one in 20 edits every STRIDE-th class.
generate() {
  git init --quiet --bare --initial-branch=main "$scratch/$1"
  awk -v format="$2" -v commits="$3" -v classes="$4" -v stride="$5" -f "$root/scripts/generate_history.awk" |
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
  generate "history$commits" python "$commits" 200 200
  measure "log, $commits commits" -C "$scratch/history$commits" log
done

for classes in 1500 15000; do
  generate "api$classes" python 21 "$classes" 1
  measure "diff, $classes goldens all edited" -C "$scratch/api$classes" diff main~20 main
done

for format in kotlin klib metalava dotnet source source-star; do
  for classes in 300 3000; do
    generate "$format$classes" "$format" 2000 "$classes" 100
    measure "log, $format, $classes classes" -C "$scratch/$format$classes" log
  done
done

for commits in 7300 73000; do
  generate "source$commits" source "$commits" 200 200
  measure "log, source, $commits commits" -C "$scratch/source$commits" log
done

for depth in 20 200; do
  generate "deep$depth" source-deep 2000 "$depth" "$depth"
  measure "log, source, $depth bases deep" -C "$scratch/deep$depth" log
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

mkdir "$scratch/small"
echo 'path: "lib" tf_module {}' >"$scratch/small/lib.pbtxt"
for members in 20000 200000; do
  cp -r "$scratch/small" "$scratch/large$members"
  awk -v members="$members" 'BEGIN {
    print "path: \"lib.large\"\ntf_module {"
    for (i = 0; i < members; i++) printf "  member {\n    name: \"value%d\"\n  }\n", i
    print "}"
  }' >"$scratch/large$members/lib.large.pbtxt"
  measure "diff, a new module of $members names" diff --no-index "$scratch/small" "$scratch/large$members"
done

"$root/scripts/bench_record.sh" "$build/gitapi" python3
"$root/scripts/bench_impact.sh" "$build/gitapi"

"$root/scripts/pack_like_a_clone.sh" "${1:-$scratch/history73000}" "$scratch/clone"
echo "Stored as a full clone:"
"$root/scripts/bench.sh" "$scratch/clone" "${@:2}"
git -C "$scratch/clone" commit-graph write --reachable --no-progress
echo "The same, with a commit-graph:"
"$root/scripts/bench.sh" "$scratch/clone" "${@:2}"
