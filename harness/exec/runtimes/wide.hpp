// What wide.h has for C++ alone. It includes only headers that add no common name to the namespace std.
#pragma once
#include <iosfwd>
#include <limits>
#include <type_traits>

#include "wide.h"

template <class T>
using BanryeIf128 = typename std::enable_if<std::is_same<T, __int128>::value, int>::type;

// The type that the program had written where its copy has T.
template <class T> struct BanryeNarrow { typedef T type; };
template <> struct BanryeNarrow<banrye_int> { typedef int type; };
template <> struct BanryeNarrow<__int128> { typedef long long type; };
template <class T> struct BanryeNarrow<const T> : BanryeNarrow<T> {};

template <class T> void *banrye_memset(T *items, int byte, __SIZE_TYPE__ bytes) {
  typedef typename std::remove_all_extents<T>::type Item;
  return banrye_set_items((void *)items, byte, bytes,
                     std::is_same<Item, banrye_int>::value    ? BANRYE_WAS_INT
                     : std::is_same<Item, __int128>::value    ? BANRYE_WAS_LONG_LONG
                     : std::is_same<Item, long double>::value ? BANRYE_WAS_DOUBLE
                     : std::is_arithmetic<Item>::value        ? BANRYE_UNCHANGED
                                                              : BANRYE_UNKNOWN);
}

// What is added to a long must fit in one, since no sanitizer of GCC sees the upper half being dropped.
template <class Target> struct BanryeOperand {
  template <class T> static constexpr T &&of(T &&value) { return static_cast<T &&>(value); }
};
template <> struct BanryeOperand<banrye_int> {
  template <class T> static constexpr T of(T value) { return value; }
  static constexpr banrye_int of(__int128 value) { return banrye_fit_signed(value); }
};
#define banrye_operand(target, ...) BanryeOperand<typename std::decay<decltype(target)>::type>::of(__VA_ARGS__)

// In the global namespace, abs may be C's, which takes an int.
template <class T> constexpr auto banrye_abs(T value) -> typename std::enable_if<
    std::is_arithmetic<T>::value, decltype(value + banrye_int())>::type {
  return value <= 0 ? banrye_int() - value : value;
}
template <class T, typename std::enable_if<!std::is_arithmetic<T>::value, int>::type = 0>
auto banrye_abs(const T &value) -> decltype(abs(value)) { return abs(value); }

namespace std {
using ::banrye_abs;

// The limits keep their values, since a program may print one or compare it with INT_MAX.
template <class T, class Narrow = numeric_limits<typename BanryeNarrow<T>::type>> struct banrye_limits : Narrow {
  static constexpr T min() { return Narrow::min(); }
  static constexpr T max() { return Narrow::max(); }
  static constexpr T lowest() { return Narrow::lowest(); }
};

// A library function still returns an int, which the program may compare with a variable that is now wider.
template <class A, class B>
using BanryeMixed = typename enable_if<is_arithmetic<A>::value && is_arithmetic<B>::value && !is_same<A, B>::value,
                                       common_type<A, B>>::type::type;
// The first parameter keeps a call such as max<long>(a, b) from choosing these.
template <int = 0, class A, class B> constexpr BanryeMixed<A, B> max(A a, B b) { return a < b ? b : a; }
template <int = 0, class A, class B> constexpr BanryeMixed<A, B> min(A a, B b) { return b < a ? b : a; }

template <class Traits, class T, BanryeIf128<T> = 0>
basic_istream<char, Traits> &operator>>(basic_istream<char, Traits> &in, T &value) {
  long long read = (long long)value;
  in >> read;
  value = read;
  return in;
}

template <class Traits, class T, BanryeIf128<T> = 0>
basic_ostream<char, Traits> &operator<<(basic_ostream<char, Traits> &out, T value) {
  return value == (long long)value ? out << (long long)value : out << banrye_digits(value);
}

template <class T, BanryeIf128<T> = 0, class Char = char> basic_string<Char, char_traits<Char>, allocator<Char>> to_string(T value) {
  return banrye_digits(value);
}

#if defined(__GLIBCXX__) && _GLIBCXX_RELEASE < 13
template <class T, BanryeIf128<T> = 0> constexpr T __lg(T value) { return 63 - __builtin_clzll(banrye_fit_signed(value)); }
#endif
}
