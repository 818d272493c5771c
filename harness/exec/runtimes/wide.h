// What the wide copy of a C or C++ program calls; see build/copies/native/. There an int has become a long, and a
// long long may have become an __int128. No header is included, since its names could clash with the program's.
#pragma once

#ifdef __cplusplus
#define BANRYE_AUTO auto
#define BANRYE_CONSTEXPR constexpr
#else
#define BANRYE_AUTO __auto_type
#define BANRYE_CONSTEXPR
#endif

// Where a long has 32 bits, build/respelling/ makes a long long of each one in the copy.
#if __SIZEOF_LONG__ == 8
typedef long banrye_int;
#define BANRYE_LONG_LONGS BANRYE_ITEMS_OF(long long, BANRYE_UNCHANGED),
#else
typedef long long banrye_int;
#define BANRYE_LONG_LONGS
#endif
typedef long long banrye_long;
typedef unsigned long long banrye_unsigned;
typedef long double banrye_real;

// A value for a library function that is no wider than it was. The copy stops rather than lose its upper bits.
static inline BANRYE_CONSTEXPR unsigned banrye_fit_32(__int128 value) {
  return value == (int)value || value == (unsigned)value ? (unsigned)value : (__builtin_trap(), 0u);
}

static inline BANRYE_CONSTEXPR banrye_unsigned banrye_fit_64(__int128 value) {
  return value == (long long)value || value == (banrye_unsigned)value ? (banrye_unsigned)value : (__builtin_trap(), 0u);
}

static inline BANRYE_CONSTEXPR long long banrye_fit_signed(__int128 value) {
  return value == (long long)value ? (long long)value : (__builtin_trap(), 0);
}

// The text lasts until as many more have been made as one call of printf could need.
static inline const char *banrye_digits(__int128 value) {
  static char texts[64][41];
  static unsigned made;
  char *first = texts[made++ % 64] + 40;
  unsigned __int128 rest = value < 0 ? -(unsigned __int128)value : (unsigned __int128)value;
  for (; rest >> 64; rest /= 10) *--first = (char)('0' + rest % 10);
  unsigned long long low = (unsigned long long)rest;
  do *--first = (char)('0' + low % 10);
  while (low /= 10);
  if (value < 0) *--first = '-';
  return first;
}

enum BanryeOldType { BANRYE_UNCHANGED, BANRYE_WAS_INT, BANRYE_WAS_LONG_LONG, BANRYE_WAS_DOUBLE, BANRYE_UNKNOWN };

// Gives each item the value that memset gave it at its old width, such as 0x3f3f3f3f.
static inline void *banrye_set_items(void *items, int byte, __SIZE_TYPE__ bytes, enum BanryeOldType item) {
  if (item == BANRYE_UNCHANGED || (char)byte == 0 || (char)byte == (char)-1) return __builtin_memset(items, byte, bytes);
  if (item == BANRYE_UNKNOWN) __builtin_trap();
  long long pattern;
  double real;
  __builtin_memset(&pattern, byte, sizeof pattern);
  __builtin_memset(&real, byte, sizeof real);
  __SIZE_TYPE__ at;
  if (item == BANRYE_WAS_INT)
    for (at = 0; at < bytes / sizeof(banrye_int); at++) ((banrye_int *)items)[at] = (int)pattern;
  if (item == BANRYE_WAS_LONG_LONG)
    for (at = 0; at < bytes / sizeof(__int128); at++) ((__int128 *)items)[at] = pattern;
  if (item == BANRYE_WAS_DOUBLE)
    for (at = 0; at < bytes / sizeof(long double); at++) ((long double *)items)[at] = real;
  return items;
}

// A count of bytes with no sizeof in it is still right only for items of one byte.
#define banrye_bytes(items) (sizeof(*(items)) == 1 ? (items) : (__builtin_trap(), (items)))

// A comparator now returns a long, of which qsort would read only the lower half.
typedef banrye_int (*BanryeComparator)(const void *, const void *);
typedef int (*BanryeNarrowComparator)(const void *, const void *);
static BanryeComparator banrye_comparator;

static inline int banrye_compare(const void *left, const void *right) {
  // A comparator may sort too.
  BanryeComparator own = banrye_comparator;
  banrye_int order = own(left, right);
  banrye_comparator = own;
  return (order > 0) - (order < 0);
}

#define banrye_by_sign(compare)                                                                           \
  (sizeof((compare)(0, 0)) == sizeof(banrye_int) ? (banrye_comparator = (BanryeComparator)(compare), banrye_compare) \
                                           : (BanryeNarrowComparator)(compare))

#ifndef __cplusplus
#define BANRYE_ITEMS_OF(type, item) type * : item, type(*)[] : item
#define banrye_memset(items, byte, bytes)                                                                          \
  banrye_set_items(items, byte, bytes,                                                                                  \
              _Generic((items), BANRYE_ITEMS_OF(banrye_int, BANRYE_WAS_INT), BANRYE_ITEMS_OF(__int128, BANRYE_WAS_LONG_LONG), \
                       BANRYE_ITEMS_OF(long double, BANRYE_WAS_DOUBLE), BANRYE_ITEMS_OF(char, BANRYE_UNCHANGED),   \
                       BANRYE_ITEMS_OF(_Bool, BANRYE_UNCHANGED), BANRYE_LONG_LONGS                                 \
                       default: BANRYE_UNKNOWN))

#define banrye_operand(target, value) \
  __builtin_choose_expr(_Generic((target), banrye_int: 1, default: 0) && _Generic((value), __int128: 1, default: 0), \
                        banrye_fit_signed((__int128)(value)), (value))

static inline banrye_int banrye_abs_long(banrye_int value) { return value < 0 ? -value : value; }
static inline __int128 banrye_abs_128(__int128 value) { return value < 0 ? -value : value; }
#define banrye_abs(value) _Generic((value), __int128: banrye_abs_128, default: banrye_abs_long)(value)
#endif
