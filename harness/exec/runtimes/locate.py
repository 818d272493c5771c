"""Prints the real interpreter behind a version manager's shim, its version, its file, its two prefixes, and where it imports from."""

import os
import sys

# Cygwin's paths mean nothing to other programs, and with 32 bits sys.maxsize is not the judge's.
if sys.platform in ("cygwin", "msys") or (os.name == "nt" and sys.maxsize < 1 << 32):
    sys.exit(1)

version = f"{sys.implementation.name} {sys.version.split()[0]}"
lines = [sys.executable, version, os.path.realpath(sys.executable), sys.prefix, sys.base_prefix, *sys.path[1:]]
sys.stdout.buffer.write("\n".join(lines).encode("utf-8", "surrogateescape"))
