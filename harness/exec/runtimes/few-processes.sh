#!/bin/sh
# few-processes.sh COUNT COMMAND...: limits processes and threads. It runs inside the sandbox, so that only those
# there are counted. The flag is -p in dash, and -u in bash and BusyBox.
# shellcheck disable=SC3045
ulimit -u "$1" 2>/dev/null || ulimit -p "$1" 2>/dev/null
shift
exec "$@"
