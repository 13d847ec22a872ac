#!/usr/bin/env bash
# Usage: scripts/bench_impact.sh GITAPI [OLD NEW CODE]
# Times `impact` beside one Python process that only parses the same files, on 100,000 lines and on a million.
# The code is generated, unless OLD and NEW name two versions of a library and CODE a folder to make copies of.
# PYTHON chooses the interpreter, and RUNS how many runs to take the fastest of.
set -euo pipefail

if (($# != 1 && $# != 4)); then
  echo "Usage: scripts/bench_impact.sh GITAPI [OLD NEW CODE]" >&2
  exit 2
fi
gitapi=$1
python=$("${PYTHON:-python3}" -c 'import sys; print(sys.executable)')
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

count_lines() { find "$1" -name '*.py' -type f -exec cat {} + | wc -l; }

# measure NAME COMMAND...: processor time includes the command's children, and memory is the largest process's.
measure() {
  "$python" - "${RUNS:-3}" "$scratch/report" "$@" <<'PYTHON'
import os, subprocess, sys, time
runs, report, name, *command = sys.argv[1:]
results = []
for _ in range(int(runs)):
    with open(report, "w") as output:
        start = time.monotonic()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=output).pid, 0)
    if os.waitstatus_to_exitcode(status) not in ((0,) if command[0] == sys.executable else (0, 1)):
        sys.exit(f"{name} failed")
    results.append((time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
print("  {:<14} {:6.2f} s elapsed {:6.2f} s of processor {:5.0f} MB".format(name, *map(min, zip(*results))))
PYTHON
}

# compare TITLE OLD NEW
compare() {
  echo "$(count_lines "$scratch/code") lines, $1"
  local impact=("$gitapi" impact --no-index "$2" "$3" --code "$scratch/code")
  measure ast.parse "$python" -W ignore -c '
import ast, pathlib, sys
for path in pathlib.Path(sys.argv[1]).rglob("*.py"):
    ast.parse(path.read_bytes())' "$scratch/code"
  measure impact "${impact[@]}"
  echo "  $(tail -1 "$scratch/report")"
  rm -rf "$scratch/code"
}

# generated LINES FILES
generated() {
  mkdir -p "$scratch"/{old,new,code}
  awk -v out="$scratch" -v lines="$1" -v files="$2" -f "$(dirname "${BASH_SOURCE[0]}")/generate_user_code.awk"
  compare "generated" "$scratch/old" "$scratch/new"
}

# copied LINES OLD NEW CODE
copied() {
  local each copy
  each=$(count_lines "$4")
  if ((each == 0)); then
    echo "$4 has no Python files." >&2
    exit 2
  fi
  for ((copy = 0; copy * each < $1; ++copy)); do
    mkdir -p "$scratch/code/copy$copy"
    (cd "$(dirname "$4")" && find "$(basename "$4")" -name '*.py' -type f -print0 | tar --null -T - -cf -) |
      tar -xf - -C "$scratch/code/copy$copy"
  done
  compare "$copy × $(basename "$4")" "$2" "$3"
}

echo "$("$python" --version), $(getconf _NPROCESSORS_ONLN) cores"
for lines in 100000 1000000; do
  if (($# == 4)); then copied "$lines" "${@:2}"; else generated "$lines" $((lines / 500)); fi
done
if (($# == 1)); then
  for lines in 10000 100000; do generated "$lines" 1; done
fi
