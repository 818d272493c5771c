// Linked into every C and C++ program on Windows: the parts of a judge's C library that differ there, or are missing.
// The linker sends a call of `name` to `__wrap_name`; see exec/system/windows/c-library.ts. A finding's command
// compiles this file as C or as C++, with any MinGW.
#undef __STRICT_ANSI__
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "added.h"
#include "include/sys/mman.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "files.h"
#include "heap.h"
#include "process.h"
#include "random.h"
#include "sort.h"
#include "streams.h"
#include "text.h"

#ifdef __cplusplus
}
#endif
