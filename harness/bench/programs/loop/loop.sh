#!/bin/sh
# loop.sh CASES COMMAND...: the stress test that people write. It starts three processes a case, and no more.
cases=$1
shift
seed=0
while [ "$seed" -lt "$cases" ]; do
  seed=$((seed + 1))
  ./generator "$seed" > input
  ./brute < input > brute.out
  "$@" < input > solution.out
  read -r expected < brute.out
  read -r actual < solution.out
  [ "$expected" = "$actual" ] || exit 1
done
