// Linked into a C or C++ program on Windows, this runs batches of cases in it when BANRYE_RUNNER is snapshot.
// Windows has no fork. The server starts the executable once more as a child, which runs case after case from a
// snapshot, and it starts another child when that one crashes or has state that cannot be put back.
// With BANRYE_PRELUDE=once the snapshot is taken as late as may be, and otherwise before the constructors.
// With BANRYE_STREAMS=memory, input and output do not reach the kernel. With BANRYE_PIPES they are a dialogue.
#undef _WIN32_WINNT
#define _WIN32_WINNT 0x0601
#undef _FORTIFY_SOURCE
#define WIN32_LEAN_AND_MEAN
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <windows.h>

#include <psapi.h>

#include "basics.h"
#include "../batch.h"
#include "../pages.h"
#include "server.h"
#include "protection.h"
#include "imports.h"
#include "gate.h"
#include "stack.h"
#include "heap.h"
#include "streams.h"
#include "dialogue.h"
#include "library.h"
#include "calls.h"
#include "snapshot.h"

int __real_main(int, char **, char **);

// The start-up code gives main a copy of the arguments, which would be those of no case.
int __wrap_main(int argc, char **argv, char **environment) {
  return __real_main(argc, case_arguments ? case_arguments : argv, environment);
}

// libstdc++ has constructors of priority 90, whose memory must come from our heap.
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
__attribute__((constructor(1))) static void serve(void) {
  if (!is_set("BANRYE_RUNNER", "snapshot")) return;
  if (!join_server()) run_server();
  begin_prelude();
}
