// Put in front of every source that clang builds: what contest programs take from GCC's library, for libc++.
#if __has_include(<__config>)
#define _LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE
namespace std {
// libc++ has a template of this name, for unsigned types only.
#define BANRYE_GCD(Type) \
  constexpr Type __gcd(Type a, Type b) { return b == 0 ? a : __gcd(b, static_cast<Type>(a % b)); }
BANRYE_GCD(short)
BANRYE_GCD(int)
BANRYE_GCD(long)
BANRYE_GCD(long long)
BANRYE_GCD(__int128)
#undef BANRYE_GCD
template <class Type> constexpr Type __lg(Type value) { return 63 - __builtin_clzll(value); }
}  // namespace std
#endif
