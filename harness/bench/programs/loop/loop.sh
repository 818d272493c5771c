#!/bin/sh
# loop.sh CASES: the stress test that people write. It starts one process for each program, and no more.
# GENERATOR, BRUTE and SOLUTION are commands. VALIDATOR and CHECKER may be too.
seed=0
while [ "$seed" -lt "$1" ]; do
  seed=$((seed + 1))
  $GENERATOR "$seed" > input
  [ -z "$VALIDATOR" ] || $VALIDATOR < input || exit 2
  $BRUTE < input > brute.out
  $SOLUTION < input > solution.out
  if [ -n "$CHECKER" ]; then
    $CHECKER input solution.out brute.out 2> /dev/null || exit 1
  else
    read -r expected < brute.out
    read -r actual < solution.out
    [ "$expected" = "$actual" ] || exit 1
  fi
done
