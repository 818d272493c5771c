#!/bin/sh
# Runs a command, then writes the CPU time it used to descriptor 3. Node has no call for a child's CPU time.
"$@" 3>&-
status=$?
times >&3
exit "$status"
