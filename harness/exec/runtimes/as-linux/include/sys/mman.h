/* As much of mmap as fast input needs: new memory, or a copy of a file. */
#pragma once
#pragma GCC system_header
#include <stddef.h>

#define PROT_READ 1
#define PROT_WRITE 2
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_FILE 0
#define MAP_ANON 0x20
#define MAP_ANONYMOUS 0x20
#define MAP_NORESERVE 0x4000
#define MAP_POPULATE 0x8000
#define MAP_FAILED ((void *)-1)
#define MADV_SEQUENTIAL 2
#define MADV_WILLNEED 3

#ifdef __cplusplus
extern "C" {
#endif

void *mmap(void *place, size_t bytes, int protection, int flags, int file, long long offset)
    __asm__("banrye_mmap");

/* The memory is given back when the program ends. */
static __inline__ int munmap(void *place, size_t bytes) { return (void)place, (void)bytes, 0; }
static __inline__ int madvise(void *place, size_t bytes, int advice) { return (void)advice, munmap(place, bytes); }

#ifdef __cplusplus
}
#endif
