/* What a judge's C library has and MinGW lacks. The built copy calls these by their names here, and no header is
   included, so that nothing clashes with a name of the program's. A course may compile this as C89. */
#pragma once
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned short banrye_ushort;
typedef unsigned banrye_uint;
typedef unsigned long long banrye_ulong;
typedef long long banrye_long;

int banrye_getchar_unlocked(void);
int banrye_putchar_unlocked(int byte);
void banrye_setlinebuf(void *stream);
long long banrye_random(void);
void banrye_srandom(unsigned seed);
double banrye_drand48(void);
long long banrye_lrand48(void);
void banrye_srand48(long long seed);
long long banrye_clock(void);

/* A constructor gets no arguments here, and there is no timer of CPU time; see edits/languages/cpp.ts. */
char **banrye_arguments(signed *count);
#define BANRYE_ASKS_FOR_ARGUMENTS
#define BANRYE_HAS_NO_TIMER

#ifdef __cplusplus
}
#endif
