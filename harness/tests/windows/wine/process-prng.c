// Go's runtime, and so esbuild, asks bcryptprimitives.dll for random bytes. Wine 8 has no such library.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
