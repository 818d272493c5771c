// Takes the place of the validation.h of packages that are made with BAPCtools.
#ifndef BANRYE_VALIDATION
#define BANRYE_VALIDATION
#include <bits/stdc++.h>

#include "recorder.h"

namespace banrye {

Recorder recorder;

// Conditions on a field's values. The package's own validator holds an input to them.
struct Tag {
  Tag operator|(Tag) const { return {}; }
};

}  // namespace banrye

const banrye::Tag Arbitrary, Unique, Increasing, Decreasing, StrictlyIncreasing, StrictlyDecreasing;
enum Separator : char { Space = ' ', Newline = '\n' };

class InputValidator {
  using Name = const std::string &;
  using Tag = banrye::Tag;
  banrye::Recorder &recorder = banrye::recorder;

  static std::string shapeOf(long long min, long long max, std::string_view letters) {
    std::string members;
    for (char letter : letters) members += std::string(std::isalnum(static_cast<unsigned char>(letter)) ? "" : "\\") + letter;
    return "[" + (letters.empty() ? "^ " : members) + "]{" + std::to_string(min) + "," + std::to_string(max) + "}";
  }

  std::string drawWord(const std::string &field, long long min, long long max, std::string_view letters) {
    std::string word;
    if (recorder.mode != 'D' || letters.empty() || recorder.upToRandom(3) == 0) return word;
    if (min > 2 * recorder.room) recorder.refuse();
    for (long long left = recorder.drawLength(field, min, max); left > 0; left--) word += letters[recorder.upToRandom(letters.size() - 1)];
    return word;
  }

 public:
  InputValidator(int = 0, char ** = nullptr) { recorder.begin(); }
  ~InputValidator() { recorder.readEof(); }

  void space() { recorder.readChar(' '); }
  void newline() { recorder.readChar('\n'); }
  void test_string(Name text) {
    for (char letter : text) recorder.readChar(letter);
  }
  template <class... Words> void check(bool condition, const Words &...) { recorder.require(condition); }
  template <class... Words> void WA(const Words &...) { recorder.require(false); }

#define HERE int line = __builtin_LINE()
  long long read_integer(Name name, long long min, long long max, Tag = {}, HERE) { return recorder.number(min, max, name, line); }
  long double read_float(Name name, long double min, long double max, Tag = {}, HERE) { return recorder.decimal(min, max, name, line); }
  std::string read_string(Name name, long long min, long long max, std::string_view letters = "", Tag = {}, HERE) {
    return recorder.text(shapeOf(min, max, letters), name, line, " \n", drawWord(name, min, max, letters));
  }
  std::string read_line(Name name, long long min, long long max, std::string_view letters = "", Tag = {}, HERE) {
    std::string text = recorder.text(shapeOf(min, max, letters), name, line, "\n", drawWord(name, min, max, letters));
    newline();
    return text;
  }
  std::vector<long long> read_integers(Name name, int count, long long min, long long max, Tag = {}, Separator between = Space, HERE) {
    return recorder.row<long long>(count, between, [&] { return read_integer(name, min, max, {}, line); });
  }
  std::vector<long double> read_floats(Name name, int count, long double min, long double max, Tag = {}, Separator between = Space, HERE) {
    return recorder.row<long double>(count, between, [&] { return read_float(name, min, max, {}, line); });
  }
  std::vector<std::string> read_strings(Name name, int count, long long min, long long max, std::string_view letters = "", Tag = {}, Separator between = Space, HERE) {
    return recorder.row<std::string>(count, between, [&] { return read_string(name, min, max, letters, {}, line); });
  }
#undef HERE
};

#undef assert
#define assert(...) banrye::recorder.require(static_cast<bool>(__VA_ARGS__))
#endif
