// Takes the place of the validator.h of ICPC packages, whose validators are a function `run`.
#ifndef BANRYE_VALIDATOR
#define BANRYE_VALIDATOR
#include <bits/stdc++.h>

#include "recorder.h"
using namespace std;

namespace banrye {

Recorder recorder;
map<string, string> arguments;

struct Number {
  long long value;
  operator long long() const { return value; }
  operator int() const { return static_cast<int>(value); }
  operator bool() const { return value != 0; }
};

struct Argument : Number {
  string word;
  Argument(const string &given) : Number{atoll(given.c_str())}, word(given) {}
  operator string() const { return word; }
};

}  // namespace banrye

void run();
inline void die(const string &) { banrye::recorder.require(false); }
inline void die_line(const string &message) { die(message); }

inline string Arg(const string &name, const string &otherwise) { return banrye::arguments.count(name) ? banrye::arguments[name] : otherwise; }
inline banrye::Argument Arg(const string &name, long long otherwise = 0) { return Arg(name, to_string(otherwise)); }

template <class List> void AssertUnique(const List &list) {
  banrye::recorder.require(set<typename List::value_type>(list.begin(), list.end()).size() == list.size());
}

namespace IO {

#define HERE int line = __builtin_LINE()
inline void Char(char letter) { banrye::recorder.readChar(letter); }
inline char Char(long line = __builtin_LINE()) { return banrye::recorder.text("", "", line, nullptr).c_str()[0]; }
inline void Space() { Char(' '); }
inline void Endl() { Char('\n'); }
inline void Eof() { banrye::recorder.readEof(); }
inline banrye::Number Int(long long min, long long max, HERE) { return {banrye::recorder.number(min, max, "", line)}; }
inline double Float(double min, double max, bool = true, HERE) { return banrye::recorder.decimal(min, max, "", line); }

inline string Line(HERE) {
  string text = banrye::recorder.text("", "", line, "\n");
  Endl();
  return text;
}

template <class T> vector<T> SpacedInts(long long count, T min, T max, HERE) {
  return banrye::recorder.row<T>(count, ' ', [&] { return banrye::recorder.number(min, max, "", line); });
}

inline vector<double> SpacedFloats(long long count, double min, double max, HERE) {
  return banrye::recorder.row<double>(count, ' ', [&] { return Float(min, max, true, line); });
}
#undef HERE

}  // namespace IO
using namespace IO;

#undef assert
#define assert(...) banrye::recorder.require(static_cast<bool>(__VA_ARGS__))

int main(int count, char **words) {
  for (int at = 1; at < count; at++) {
    string word = words[at];
    size_t sign = word.find('=');
    if (sign != string::npos) banrye::arguments[word.substr(0, sign)] = word.substr(sign + 1);
  }
  banrye::recorder.begin();
  run();
  Eof();
}
#endif
