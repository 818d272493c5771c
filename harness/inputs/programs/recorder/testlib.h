// Stands in front of the user's testlib.h and turns a validator into a format: its reading calls either record
// an input or print one. The first line of standard input is the mode (see folder/recorder.ts):
//   R  an input follows; print the record of its values
//   W  wishes follow; print the nearest input, or "!" if the validator refuses it
//   Ln wishes follow; pass over failed conditions, reuse wishes that run out, and print a record of up to n values
#ifndef BANRYE_RECORDER
#define BANRYE_RECORDER
#include_next "testlib.h"

namespace banrye {

struct Wishes {
  std::vector<std::string> values;
  size_t next = 0;
};

struct Stream {
  char mode = 0;
  std::string input, output;
  size_t at = 0;
  long room = 0, unused = 0;
  std::map<std::string, Wishes> wishes;

  void begin() {
    disableFinalizeGuard();
#ifdef VERSION
    // Otherwise testlib refuses validator.group().
    ::validator.initialize();
#endif
    char chunk[1 << 16];
    for (size_t got; (got = std::fread(chunk, 1, sizeof chunk, stdin)) > 0;) input.append(chunk, got);
    std::string header = nextLine();
    mode = header[0];
    while (mode != 'R' && at < input.size()) {
      Wishes &field = wishes[nextLine()];
      for (long count = std::atol(nextLine().c_str()); count > 0; count--, unused++) field.values.push_back(nextLine());
    }
    room = mode == 'W' ? 2 * unused + 2000 : std::atol(header.c_str() + 1);
  }

  ~Stream() { std::fwrite(output.data(), 1, output.size(), stdout); }

  void refuse() {
    output = "!";
    std::exit(0);
  }

  void require(bool condition) {
    if (!condition && mode != 'L') refuse();
  }

  std::string upTo(const char *ends) {
    size_t end = std::min(input.find_first_of(ends, at), input.size());
    std::string part = input.substr(std::min(at, end), end - std::min(at, end));
    at = end;
    return part;
  }

  std::string nextLine() {
    std::string line = upTo("\n");
    at++;
    return line;
  }

  // Digits in a name are mostly an index, as in "a[3]".
  static std::string fieldOf(const std::string &name, int line) {
    std::string field;
    for (char letter : name) if (!std::isdigit((unsigned char)letter) && letter != '\t' && letter != '\n') field += letter;
    return (field.empty() ? "value" : field) + "@" + std::to_string(line);
  }

  std::string take(const std::string &field, const char *ends) {
    if (mode == 'R') return upTo(ends);
    if (--room < 0) refuse();
    Wishes &wished = wishes[field];
    if (wished.next < wished.values.size()) unused--;
    else if (mode == 'W' || wished.values.empty()) return "";
    return wished.values[wished.next++ % wished.values.size()];
  }

  long long number(long long min, long long max, const std::string &name, int line) {
    std::string field = fieldOf(name, line), token = take(field, " \n");
    long long wished = std::strtoll(token.c_str(), nullptr, 10), value = std::min(max, std::max(min, wished));
    if (min > max || (mode == 'R' && token != std::to_string(value))) refuse();
    if (mode == 'W') output += std::to_string(value);
    else output += "N\t" + field + "\t" + std::to_string(value) + "\t" + std::to_string(min) + "\t" + std::to_string(max) + "\n";
    return value;
  }

  std::string text(const pattern *shape, const std::string &name, int line, const char *ends) {
    std::string field = fieldOf(name, line), token = take(field, ends);
    if (mode == 'L') room -= token.size() / 2;
    require(!shape || shape->matches(token));
    output += mode == 'W' ? token : "T\t" + field + "\t" + (shape ? shape->src() : "") + "\t" + token + "\n";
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
  char readChar(char letter) {
    if (mode == 'R' && (at >= input.size() || input[at++] != letter)) refuse();
    if (mode == 'W') output += letter;
    return letter;
  }
  char readSpace() { return readChar(' '); }
  void readEoln() { readChar('\n'); }
  bool eof() { return mode == 'R' ? at >= input.size() : unused <= 0; }
  bool seekEof() { return eof(); }
  void readEof() { require(mode != 'R' || eof()); }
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
