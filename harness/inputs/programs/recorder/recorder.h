// Turns a validator into a format: its reading calls either record an input or print one. The headers beside this
// one give it the calls of each validating library. The first line of standard input is the mode (see recorder.ts):
//   R  an input follows; print the record of its values
//   B  an input follows; print a record of the lowest and the highest value of each field
//   W  wishes follow; print the nearest input, or "!" if the validator refuses it
//   Ln wishes follow; pass over failed conditions, reuse wishes that run out, and print a record of up to n values
#ifndef BANRYE_RECORDER
#define BANRYE_RECORDER
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace banrye {

struct Wishes {
  std::vector<std::string> values;
  size_t next = 0;
};

struct Reach {
  long long lowest, highest, min, max;
};

struct Recorder {
  char mode = 0;
  std::string input, output;
  size_t at = 0;
  long room = 0, unused = 0;
  std::map<std::string, Wishes> wishes;
  std::map<std::string, Reach> reaches;

  void begin() {
    char chunk[1 << 16];
    for (size_t got; (got = std::fread(chunk, 1, sizeof chunk, stdin)) > 0;) input.append(chunk, got);
    std::string header = nextLine();
    mode = header[0];
    while (!reads() && at < input.size()) {
      Wishes &field = wishes[nextLine()];
      for (long count = std::atol(nextLine().c_str()); count > 0; count--, unused++) field.values.push_back(nextLine());
    }
    room = mode == 'W' ? 2 * unused + 2000 : std::atol(header.c_str() + 1);
  }

  ~Recorder() {
    if (output != "!")
      for (auto &each : reaches)
        for (long long value : {each.second.lowest, each.second.highest}) note(each.first, value, each.second.min, each.second.max);
    std::fwrite(output.data(), 1, output.size(), stdout);
  }

  bool reads() const { return mode == 'R' || mode == 'B'; }

  void note(const std::string &field, long long value, long long min, long long max) {
    output += "N\t" + field + "\t" + std::to_string(value) + "\t" + std::to_string(min) + "\t" + std::to_string(max) + "\n";
  }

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
    if (reads()) return upTo(ends);
    if (--room < 0) refuse();
    Wishes &wished = wishes[field];
    if (wished.next < wished.values.size()) unused--;
    else if (mode == 'W' || wished.values.empty()) return "";
    return wished.values[wished.next++ % wished.values.size()];
  }

  long long number(long long min, long long max, const std::string &name, int line) {
    std::string field = fieldOf(name, line), token = take(field, " \n");
    long long wished = std::strtoll(token.c_str(), nullptr, 10), value = std::min(max, std::max(min, wished));
    if (min > max || (reads() && token != std::to_string(value))) refuse();
    if (mode == 'W') output += std::to_string(value);
    else record(field, value, min, max);
    return value;
  }

  void record(const std::string &field, long long value, long long min, long long max) {
    if (mode != 'B') return note(field, value, min, max);
    Reach &reach = reaches.emplace(field, Reach{value, value, min, max}).first->second;
    reach = {std::min(reach.lowest, value), std::max(reach.highest, value), std::min(reach.min, min), std::max(reach.max, max)};
  }

  // Few validators ask for more than two places, and some allow no more.
  double decimal(double least, double most, const std::string &name, int line) {
    std::string field = fieldOf((name.empty() ? "value" : name) + " in hundredths", line), token = take(field, " \n");
    long long min = std::ceil(100 * std::max(least, -1e13)), max = std::floor(100 * std::min(most, 1e13));
    double given = std::atof(token.c_str());
    long long value = std::min(max, std::max(min, std::llround(reads() ? 100 * given : given)));
    char printed[32];
    std::snprintf(printed, sizeof printed, "%.2f", value / 100.0);
    if (mode == 'W') output += printed;
    else record(field, value, min, max);
    return reads() ? given : value / 100.0;
  }

  // `shape` is a pattern as testlib writes them, or empty. With no `ends`, it is one letter.
  std::string text(const std::string &shape, const std::string &name, int line, const char *ends) {
    std::string field = fieldOf(name, line);
    std::string token = ends ? take(field, ends) : reads() ? input.substr(std::min(at++, input.size()), 1) : take(field, "").substr(0, 1);
    if (mode == 'L') room -= token.size() / 2;
    if (mode != 'W' && token == "\n") refuse();
    if (mode != 'B') output += mode == 'W' ? token : "T\t" + field + "\t" + shape + "\t" + token + "\n";
    return token;
  }

  char readChar(char letter) {
    if (reads() && (at >= input.size() || input[at++] != letter)) refuse();
    if (mode == 'W') output += letter;
    return letter;
  }

  template <class T, class Read> std::vector<T> row(long long count, char separator, Read read) {
    std::vector<T> values;
    for (long long index = 0; index < count; index++) {
      if (index > 0) readChar(separator);
      values.push_back(read());
    }
    readChar('\n');
    return values;
  }

  bool eof() { return reads() ? at >= input.size() : unused <= 0; }
  void readEof() { require(!reads() || eof()); }
};

}  // namespace banrye
#endif
