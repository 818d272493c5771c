"""Prints the real interpreter behind a version manager's shim, its version, and the folders that it lives in."""

import sys

version = f"{sys.implementation.name} {sys.version.split()[0]}"
print(sys.executable, version, sys.prefix, sys.base_prefix, sep="\n")
