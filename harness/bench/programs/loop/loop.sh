#!/bin/sh
# loop.sh CASES COMMAND...: the stress test that people write. It starts three processes a case, and no more.
cases=$1
shift
seed=0
while [ "$seed" -lt "$cases" ]; do
  seed=$((seed + 1))
  ./generator "$seed" > input
  ./brute < input > expected
  "$@" < input > actual
  read -r expected < expected
  read -r actual < actual
  [ "$expected" = "$actual" ] || exit 1
done
