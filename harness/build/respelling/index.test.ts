import { describe, expect, it } from 'vitest';
import { windowsLibrary } from '../../exec/system/windows/c-library.js';
import { windowsNative } from '../../exec/system/windows/native.js';
import { CompileError, UnfitToolchain } from '../language.js';
import { Respeller } from './index.js';

const respeller = (pointerBits = 64, isLenient = false): Respeller =>
  new Respeller({ native: windowsNative, library: windowsLibrary, pointerBits, isLenient });
const spelled = (text: string, pointerBits?: number): string => respeller(pointerBits).spell('main.cpp', text);

it.each([
  ['long a; unsigned long int b; long unsigned c;', 'long long a; unsigned long long int b; long long unsigned c;'],
  ['x = long(y) + (long)z;', 'x = banrye_long(y) + (long long)z;'],
  ['#define ll long\nunsigned ll a;', '#define ll long long\nunsigned ll a;'],
  ['#define ll long\nx = ll(y);', '#define ll banrye_long\nx = ll(y);'],
  ['x = (1L << 40) + 0xFul + 2lu;', 'x = (1LL << 40) + 0xFuLL + 2LLu;'],
  ['printf("%5ld %lu %%ld %lf %lld", a);', 'printf("%5lld %llu %%ld %lf %lld", a);'],
  ['#define F "%ld"\nscanf(F, &a); puts("5%low");', '#define F "%lld"\nscanf(F, &a); puts("5%low");'],
  ['x = atol(s) + std::stol(s) + __builtin_clzl(y);', 'x = atoll(s) + std::stoll(s) + __builtin_clzll(y);'],
  ['int_fast32_t x = LONG_MAX % RAND_MAX;', 'int64_t x = __LONG_LONG_MAX__ % 2147483647;'],
  ['uint c = getchar_unlocked() + std::clock();', 'banrye_uint c = banrye_getchar_unlocked() + banrye_clock();'],
  ['#ifdef _WIN32\n#elif __linux__\n#endif', '#ifdef _WIN32_banrye\n#elif __GNUC__\n#endif'],
  ['#define fread_unlocked own\nfread_unlocked(a);', '#define fread own\nfread(a);'],
  ['printf("%.2llf %%llf", a);', 'printf("%.2Lf %%llf", a);'],
  ['if (std::isupper(c) == 1 || isalpha(c)) n++;', 'if ((std::isupper(c) ? 256 : 0) == 1 || isalpha(c)) n++;'],
  ['using std::mt19937;', 'using std::mersenne_twister_engine;'],
  ['int random(int n) { return random() % n; }', 'int random(int n) { return banrye_random() % n; }'],
  ['#include <conio.h>\nitoa(1);', '#include <conio_banrye.h>\nitoa_banrye(1);'],
])('respells %s', (text, expected) => {
  expect(spelled(text)).toBe(expected);
});

it.each([
  'long long a = 1LL; long double b = 1.5L; long long int c; // long',
  '#define int long long\nint a;',
  '#define long long long\nlong a;',
  'typedef unsigned int uint; uint random = 3, clock;',
  'int random(void) { return 4; } int a = random();',
  'auto isalpha = [](char c) { return c > 64; }; n += isalpha(c);',
  'int labs(int x) { return x; }',
  'cout << "long %ld";',
])('leaves %s', (text) => {
  expect(spelled(text)).toBe(text);
});

it('lets a problem’s own program use what only Windows has, and leaves testlib alone', () => {
  expect(respeller(64, true).spell('main.cpp', '__int64 a; printf("%I64d", a);')).toBe(
    '__int64 a; printf("%I64d", a);',
  );
  expect(respeller().spell('lib/testlib.h', 'long next(long);')).toBe('long next(long);');
});

it.each([
  ['i = a[k].size() - 1;', 'i = ((unsigned long long)a[k].size()) - 1;'],
  ['i = sets.size(k) - 1;', 'i = sets.size(k) - 1;'],
  ['std::size_t n; size_t at = s.find(c);', 'banrye_ulong n; size_t at = s.find(c);'],
  ['printf("%d %zu %s", big, n, s);', 'printf("%d %llu %s", (signed)(big), (long long)(n), s);'],
])('respells %s for a 32-bit compiler', (text, expected) => {
  expect(spelled(text, 32)).toBe(expected);
});

describe('a copy that the compiler refuses', () => {
  it('keeps an overload for long apart from that for long long', () => {
    const text = 'void f(long x) { long y; }\nvoid f(long long x) {}\nlong z;';
    const refusal = new CompileError(
      "main.cpp:2:6: error: redefinition of 'void f(long long int)'\n" +
        "main.cpp:1:6: note: 'void f(long long int)' previously defined here",
    );
    const copy = respeller();
    copy.spell('main.cpp', text);
    expect([copy.mends(refusal), copy.mends(refusal)]).toEqual([true, false]);
    expect(copy.spell('main.cpp', text)).toBe('void f(long x) { long long y; }\nvoid f(long long x) {}\nlong long z;');
  });

  it('hides a name that a header has taken, but not the method of a stream', () => {
    const text = 'bool eof = cin.eof(); int SIZE;';
    const copy = respeller();
    copy.spell('main.cpp', text);
    const refusal = new CompileError("main.cpp:1:6: error: 'bool eof' redeclared as different kind of entity");
    expect([copy.mends(refusal), copy.mends(refusal)]).toEqual([true, false]);
    expect(copy.spell('main.cpp', text)).toBe('bool eof_banrye = cin.eof(); int SIZE;');
  });

  it('calls the random that another file defines', () => {
    const text = 'int a = random(1, 6);';
    const copy = respeller();
    copy.spell('main.cpp', text);
    copy.spell('dice.h', 'int random(int low, int high) { return low; }');
    expect(copy.mends(new CompileError("error: too many arguments to function 'int banrye_random()'"))).toBe(true);
    expect(copy.spell('main.cpp', text)).toBe(text);
  });

  it('takes the branch for Windows if that for Linux cannot be built', () => {
    const text = '#ifndef _WIN32\n#include <sys/ioctl.h>\n#endif';
    const copy = respeller();
    copy.spell('main.cpp', text);
    expect(copy.mends(new CompileError('main.cpp:2:10: fatal error: sys/ioctl.h: No such file'))).toBe(true);
    expect(copy.spell('main.cpp', text)).toBe(text);
  });

  it.each([true, false])('is no compile error if the source compiles with a narrow long: %s', async (compiles) => {
    const copy = respeller();
    copy.spell('main.cpp', 'long a = itoa();');
    const shown = await copy.blame(new CompileError("error: 'itoa_banrye'"), async () => compiles);
    expect([shown instanceof UnfitToolchain, shown.message]).toEqual([compiles, "error: 'itoa'"]);
  });
});
