#!/bin/sh
# guard.sh STACK_KB DATA_KB FILE_BLOCKS CPU_SECONDS COMMAND...     ("-" leaves a limit as it is)
# Runs as the leader of a new process group. Descriptor 6 is a lifeline to the harness: when it closes, even
# because the harness was killed outright, the whole group is ended.
# These flags of ulimit are in dash, bash and BusyBox alike.
# shellcheck disable=SC3045
( (read -r _ <&6; kill -s KILL -- "-$$") >/dev/null 2>&1 3>&- 4>&- 5>&- & )
ulimit -c 0
# Only the soft limit, since programs raise their own stack, and fail if they may not.
[ "$1" = - ] || ulimit -S -s "$1" 2>/dev/null || ulimit -S -s "$(ulimit -H -s)"
[ "$2" = - ] || ulimit -d "$2" 2>/dev/null
[ "$3" = - ] || ulimit -f "$3" 2>/dev/null
[ "$4" = - ] || ulimit -t "$4" 2>/dev/null
shift 4
exec "$@" 6<&-
