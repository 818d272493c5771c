#!/usr/bin/env bash
# run.sh PROGRAM WORDS...: runs a Windows program in the folder that prepare.sh made, which BANRYE_TEST_WINE names.
# Node cannot write to a pipe of Linux there, so its output must go to files.
home=Z:${BANRYE_TEST_WINE//\//\\}
export WINEPREFIX=$BANRYE_TEST_WINE/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# A crash must not wait for a debugger, nor a new prefix for installers.
export WINEDLLOVERRIDES='winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d'
export WINEPATH=${WINEPATH-"$home\\runtimes;$home\\jdk\\Library\\lib\\jvm\\bin;$home\\mingw\\bin"}
export NODE_PATH=$home\\node_modules
exec wine "$@"
