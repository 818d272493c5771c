#!/usr/bin/env bash
# check-candidates.sh BASE: fuzzes, in the sandbox, each candidate that was added or changed since BASE.
set -u
status=0
changed=$(mktemp)
trap 'rm -f "$changed"' EXIT
git diff -z --name-only --no-renames --diff-filter=AM "$1" HEAD -- 'solvers/*/*' > "$changed" || exit 2
while IFS= read -r -d '' file; do
  name=${file##*/}
  problem=${file#solvers/}
  problem=${problem%/*}
  case "$problem/$name" in
    _* | */*/* | */[_.]* | */reference.* | *.test.ts | *.json | *.md | *.txt) continue ;;
  esac
  node "$(dirname "$0")/../harness/banrye.js" fuzz --time 20s --sandbox require --candidate="$name" -- "$problem" < /dev/null || status=1
done < "$changed"
exit "$status"
