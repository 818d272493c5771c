"""Prints the real interpreter behind a version manager's shim, its version, its two prefixes, and where it imports from."""

import sys

version = f"{sys.implementation.name} {sys.version.split()[0]}"
print(sys.executable, version, sys.prefix, sys.base_prefix, *sys.path[1:], sep="\n")
