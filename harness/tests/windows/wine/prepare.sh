#!/usr/bin/env bash
# prepare.sh FOLDER: makes a Windows of Wine there, with Node, Python, a JDK and stand-ins for MinGW.
# It needs Debian's wine and g++-mingw-w64-x86-64-posix, micromamba, and the project's own packages.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export BANRYE_TEST_WINE=$1
cd "$here/../../../.."

install() { [ -d "$BANRYE_TEST_WINE/$1" ] || micromamba create -qy -p "$BANRYE_TEST_WINE/$1" --platform win-64 -c conda-forge "${@:2}"; }
install runtimes nodejs=20 python=3.11
install jdk openjdk=17

# The Windows builds of the packages that hold machine code.
version() { node -p "require('./package-lock.json').packages['node_modules/$1'].version"; }
npm install --prefix "$BANRYE_TEST_WINE" --os win32 --cpu x64 --ignore-scripts --no-save --silent \
  "esbuild@$(version esbuild)" "koffi@$(version koffi)"

cc=x86_64-w64-mingw32-gcc-posix
bin=$BANRYE_TEST_WINE/mingw/bin
mkdir -p "$bin"
$cc -O2 -municode "$here/cross-tool.c" -o "$bin/gcc.exe"
for tool in g++ objcopy nm addr2line; do cp "$bin/gcc.exe" "$bin/$tool.exe"; done

if [ ! -d "$BANRYE_TEST_WINE/prefix" ]; then
  bash "$here/run.sh" winecfg -v win10
  WINEPREFIX=$BANRYE_TEST_WINE/prefix wineserver --wait
fi
$cc -O2 -shared "$here/process-prng.c" -o "$BANRYE_TEST_WINE/prefix/drive_c/windows/system32/bcryptprimitives.dll"
