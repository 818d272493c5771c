// Turns a validator into a format: its reading calls either record an input or print one. The headers beside this
// one give it the calls of each validating library. The first line of standard input is the mode (see recorder.ts):
//   R  an input follows; print the record of its values
//   B  an input follows; print a record of the lowest and the highest value of each field
//   W  wishes follow; print the nearest input, or "!" if the validator refuses it
//   T  an input follows; print a trace of its calls (see calls/trace.ts)
//   Dn seed wide  words follow, as wishes; draw up to n values, pass over failed conditions, and print a trace
#ifndef BANRYE_RECORDER
#define BANRYE_RECORDER
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace banrye {

struct Wishes {
  std::vector<std::string> values;
  size_t next = 0;
};

struct Reach {
  long long lowest, highest, min, max;
};

struct Recorder;
static Recorder *tracing = nullptr;

struct Recorder {
  char mode = 0;
  std::string input, output;
  size_t at = 0;
  long room = 0, unused = 0;
  std::map<std::string, Wishes> wishes;
  std::map<std::string, Reach> reaches;
  unsigned long long seed = 0;
  int isWide = 0;
  bool triesNewWords = false;
  std::vector<long long> numbers;
  std::map<std::string, size_t> lengthSources;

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
    if (mode == 'D') std::sscanf(header.c_str(), "%*s %llu %d", &seed, &isWide);
    triesNewWords = !isWide && seed % 2 == 0;
    if (traces()) tracing = this;
  }

  ~Recorder() {
    if (output != "!")
      for (auto &each : reaches)
        for (long long value : {each.second.lowest, each.second.highest}) note(each.first, value, each.second.min, each.second.max);
    std::fwrite(output.data(), 1, output.size(), stdout);
  }

  bool reads() const { return mode == 'R' || mode == 'B' || mode == 'T'; }
  bool traces() const { return mode == 'T' || mode == 'D'; }

  unsigned long long upToRandom(unsigned long long most) {
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    unsigned long long bits = (seed ^ (seed >> 32)) * 0x9E3779B97F4A7C15ULL;
    bits ^= bits >> 29;
    return most + 1 == 0 ? bits : bits % (most + 1);
  }

  // Small values keep lists short. Wide ones show the bounds that only large values meet, as in min(n * n, 100000).
  template <class T> T drawNumber(T min, T max) {
    unsigned long long span = (unsigned long long)max - (unsigned long long)min;
    if (span <= 12) return min + (T)upToRandom(span);
    if (isWide && upToRandom(2) > 0) return max - (T)(upToRandom(1) ? 0 : upToRandom(span));
    T least = min + 1 <= 0 && max >= 6 ? 0 : min;
    return least + (T)upToRandom(6);
  }

  // A word is often as long as one of the last numbers says, and a draw keeps to one of them for each field.
  long long drawLength(const std::string &field, long long min, long long max) {
    size_t back = upToRandom(3);
    size_t source = lengthSources.emplace(field, back == 3 ? 0 : back + 1).first->second;
    long long length = source > 0 && source <= numbers.size() ? numbers[numbers.size() - source] : 1 + upToRandom(5);
    return std::max(min, std::min(std::min(max, 50LL), length));
  }

  // A word of the known inputs, which may be one that ends a list or names a kind of query.
  std::string knownWord(const std::string &field) {
    const std::vector<std::string> &words = wishes[field].values;
    return words.empty() ? "" : words[upToRandom(words.size() - 1)];
  }

  // Where no pattern says what a word may be, a new word shows whether the known ones are all. It has their letters, or
  // others of the same classes.
  std::string newWord(const std::string &field) {
    std::string word;
    bool keepsLetters = upToRandom(1) == 0;
    for (long long left = drawLength(field, 1, 50); left > 0; left--) {
      std::string known = knownWord(field);
      unsigned char letter = known.empty() ? 'a' : known[upToRandom(known.size() - 1)];
      if (!keepsLetters && std::isalpha(letter)) letter = (std::islower(letter) ? 'a' : 'A') + upToRandom(25);
      if (!keepsLetters && std::isdigit(letter)) letter = '0' + upToRandom(9);
      word += letter;
    }
    return word;
  }

  template <class T> void note(const std::string &field, T value, T min, T max) {
    output += "N\t" + field + "\t" + std::to_string(value) + "\t" + std::to_string(min) + "\t" + std::to_string(max) + "\n";
  }

  void refuse() {
    if (mode == 'D') output += "cut\n";
    else output = "!";
    std::exit(0);
  }

  void require(bool condition) {
    if (!condition && mode != 'D') refuse();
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
    if (mode == 'D') return "";
    Wishes &wished = wishes[field];
    if (wished.next < wished.values.size()) unused--;
    else return "";
    return wished.values[wished.next++];
  }

  template <class T> T integer(T min, T max, const std::string &name, int line) {
    std::string field = fieldOf(name, line), token = take(field, " \n");
    if (min > max) refuse();
    T wished = std::is_signed<T>::value ? (T)std::strtoll(token.c_str(), nullptr, 10) : (T)std::strtoull(token.c_str(), nullptr, 10);
    T value = mode == 'D' ? drawNumber(min, max) : std::min(max, std::max(min, wished));
    if (reads() && token != std::to_string(value)) refuse();
    if (mode == 'D') numbers.push_back(value);
    if (mode == 'W') output += std::to_string(value);
    else if (mode != 'B') note(field, value, min, max);
    else if (std::is_signed<T>::value) record(field, value, min, max);
    return value;
  }

  long long number(long long min, long long max, const std::string &name, int line) { return integer(min, max, name, line); }

  double traceDecimal(double least, double most, int places, const std::string &name, int line) {
    std::string field = fieldOf(name, line), token = take(field, " \n");
    least = std::max(least, -1e12), most = std::min(most, 1e12);
    char printed[128];
    std::snprintf(printed, sizeof printed, "%.*f", places, least + (most - least) * upToRandom(8) / 8);
    if (mode == 'D') token = printed;
    std::snprintf(printed, sizeof printed, "\t%.15g\t%.15g\t%d\n", least, most, places);
    output += "F\t" + field + "\t" + token + printed;
    return std::atof(token.c_str());
  }

  void record(const std::string &field, long long value, long long min, long long max) {
    if (mode != 'B') return note(field, value, min, max);
    Reach &reach = reaches.emplace(field, Reach{value, value, min, max}).first->second;
    reach = {std::min(reach.lowest, value), std::max(reach.highest, value), std::min(reach.min, min), std::max(reach.max, max)};
  }

  // Few validators ask for more than two places, and some allow no more.
  double decimal(double least, double most, const std::string &name, int line) {
    if (traces()) return traceDecimal(least, most, 2, name, line);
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

  // `shape` is a pattern as testlib writes them, or empty. With no `ends`, it is one letter. A draw takes
  // the word `drawn`, or else a known one.
  std::string text(const std::string &shape, const std::string &name, int line, const char *ends, const std::string &drawn = "") {
    std::string field = fieldOf(name, line);
    std::string token = ends ? take(field, ends) : reads() ? input.substr(std::min(at++, input.size()), 1) : take(field, "").substr(0, 1);
    if (mode == 'D') token = !drawn.empty() ? drawn : triesNewWords && shape.empty() && ends ? newWord(field) : knownWord(field);
    if (mode == 'D' && token.empty()) refuse();
    if (mode == 'D') room -= token.size() / 2;
    if (traces() && !ends) output += "letter\n";
    if (mode != 'W' && token == "\n") refuse();
    if (mode != 'B') output += mode == 'W' ? token : "T\t" + field + "\t" + shape + "\t" + token + "\n";
    return token;
  }

  char readChar(char letter) {
    if (reads() && (at >= input.size() || input[at++] != letter)) refuse();
    if (mode == 'W') output += letter;
    if (traces()) output += "S\t" + std::to_string(letter) + "\n";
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

  bool eof() { return reads() ? at >= input.size() : mode == 'D' ? upToRandom(3) == 0 : unused <= 0; }
  bool atLineEnd() { return reads() ? at >= input.size() || input[at] == '\n' : eof(); }
  void readEof() { require(!reads() || eof()); }
};

// One side of a comparison in a condition, as calls/comparisons.ts marks it. It gives back what it is given.
template <class T> typename std::enable_if<std::is_integral<T>::value, T>::type side(const char *mark, T value) {
  if (tracing && tracing->output.size() < 1000000) tracing->output += std::string("C\t") + mark + "\t" + std::to_string(+value) + "\n";
  return value;
}

template <class T>
typename std::enable_if<!std::is_integral<typename std::decay<T>::type>::value, T &&>::type side(const char *mark, T &&value) {
  if constexpr (std::is_floating_point<typename std::decay<T>::type>::value)
    if (std::fabs(value) < 9e18 && value == std::floor(value)) side(mark, (long long)value);
  return std::forward<T>(value);
}

}  // namespace banrye
#endif
