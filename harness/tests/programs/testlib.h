// Not testlib: the few calls of it that our tests' validators make, written for those tests.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#define ensuref(condition, ...) ((condition) || (std::fprintf(stderr, __VA_ARGS__), std::exit(3), false))

inline void registerValidation(int, char **) {}
inline void disableFinalizeGuard() {}

// Only "[letters]+".
struct pattern {
  std::string source;
  pattern(const std::string &source) : source(source) {}
  std::string src() const { return source; }
  bool matches(const std::string &text) const {
    return !text.empty() && text.find_first_not_of(source.substr(1, source.size() - 3)) == std::string::npos;
  }
};

struct InStream {
  std::string word() {
    std::string text;
    int letter;
    while ((letter = std::getchar()) > ' ') text += letter;
    std::ungetc(letter, stdin);
    return text;
  }
  long long readLong(long long min, long long max, const char *name) {
    std::string token = word();
    long long value = std::atoll(token.c_str());
    ensuref(token == std::to_string(value) && value >= min && value <= max, "%s is out of bounds", name);
    return value;
  }
  int readInt(int min, int max, const char *name) { return readLong(min, max, name); }
  int readSomeOtherWay(int min, int max, const char *name) { return readLong(min, max, name); }
  std::string readToken(const std::string &shape, const char *name) {
    std::string token = word();
    ensuref(pattern(shape).matches(token), "%s has other letters", name);
    return token;
  }
  void readSpace() { ensuref(std::getchar() == ' ', "expected a space"); }
  void readEoln() { ensuref(std::getchar() == '\n', "expected a line end"); }
  void readEof() { ensuref(std::getchar() == EOF, "expected the end"); }
};

inline InStream inf;
