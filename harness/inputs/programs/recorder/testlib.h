// Stands in front of the user's testlib.h, and gives its reading calls to the recorder.
#ifndef BANRYE_TESTLIB
#define BANRYE_TESTLIB
#include_next "testlib.h"

#include "recorder.h"

namespace banrye {

struct Stream : Recorder {
  void begin() {
    disableFinalizeGuard();
#ifdef VERSION
    // Otherwise testlib refuses validator.group().
    ::validator.initialize();
#endif
    Recorder::begin();
  }

  std::string text(const pattern *shape, const std::string &name, int line, const char *ends) {
    std::string token = Recorder::text(shape ? shape->src() : "", name, line, ends);
    require(!shape || shape->matches(token));
    return token;
  }

  const pattern *compiled(const std::string &source) {
    static std::map<std::string, pattern> known;
    auto found = known.find(source);
    return &(found != known.end() ? found : known.emplace(source, pattern(source)).first)->second;
  }
  const pattern *compiled(const pattern &shape) { return &shape; }

#define HERE int line = __builtin_LINE()
#define NAMED const std::string &name = "", HERE
#define NUMBERS(Type, one, many)                                                                           \
  Type one(HERE) { return number(std::numeric_limits<Type>::min(), std::numeric_limits<Type>::max(), "", line); } \
  Type one(Type min, Type max, NAMED) { return number(min, max, name, line); }                             \
  std::vector<Type> many(int size, Type min, Type max, const std::string &name = "", int = 1, HERE) {      \
    std::vector<Type> values;                                                                              \
    for (int index = 0; index < size; index++) {                                                           \
      if (index > 0) readSpace();                                                                          \
      values.push_back(number(min, max, name, line));                                                      \
    }                                                                                                      \
    return values;                                                                                         \
  }
#define TEXTS(call, ends, after)                                                       \
  std::string call(HERE) { return after(text(nullptr, "", line, ends)); }              \
  template <class Shape> std::string call(const Shape &shape, NAMED) { return after(text(compiled(shape), name, line, ends)); }
  NUMBERS(int, readInt, readInts)
  NUMBERS(int, readInteger, readIntegers)
  NUMBERS(long long, readLong, readLongs)
  TEXTS(readToken, " \n", asToken)
  TEXTS(readWord, " \n", asToken)
  TEXTS(readLine, "\n", asLine)
  TEXTS(readString, "\n", asLine)
  double readDouble(double min, double max, NAMED) {
    double value = std::atof(asToken(text(nullptr, name, line, " \n")).c_str());
    require(value >= min && value <= max);
    return value;
  }
#undef HERE
#undef NAMED
#undef NUMBERS
#undef TEXTS

  std::string asToken(std::string token) {
    require(!token.empty());
    return token;
  }
  std::string asLine(std::string line) {
    readEoln();
    return line;
  }
  using Recorder::readChar;
  char readChar(long line = __builtin_LINE()) { return Recorder::text("", "", line, nullptr).c_str()[0]; }
  char readSpace() { return readChar(' '); }
  void readEoln() { readChar('\n'); }
  bool seekEof() { return eof(); }
  void setTestCase(int) {}
};

Stream stream;

}  // namespace banrye

#undef ensure
#undef ensuref
#define ensure(condition) banrye::stream.require(static_cast<bool>(condition))
#define ensuref(condition, ...) banrye::stream.require(static_cast<bool>(condition))
#define registerValidation(...) banrye::stream.begin()
#define InStream banrye::Stream
#define inf banrye::stream
#endif
