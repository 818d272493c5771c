import { describe, expect, it } from 'vitest';
import { safeWidth } from './hazards.js';
import { Tokens } from './tokens.js';
import { widen, widerTexts } from './widen.js';

const plainly = (text: string): string => text.replace(/ +/g, ' ');

describe('wider numbers', () => {
  it.each([
    ['int a = 1 << k; short b;', 'long a = 1L << k; long b;'],
    ['long long int a = 2LL;', '__int128 a = ((__int128)2LL);'],
    ['float a = 0.5f + double(b);', 'long double a = 0.5L + banrye_real(b);'],
    ['int a = INT_MAX;', 'long a = ((long)INT_MAX);'],
    ['#define int long long\nint a; signed b;', '#define int __int128 \nint a; long b;'],
    ['printf("%5d %.2f%%", a, b);', 'printf("%5lld %.2Lf%%", banrye_fit_signed(a), (banrye_real)(b));'],
    ['printf(a ? "%d" : "%d ", b);', 'printf(a ? "%s" : "%s ", banrye_digits(b));'],
    ['#define pf printf\npf("%d", a);', '#define pf printf\npf("%s", banrye_digits(a));'],
    ['printf(format, a);', 'banrye_not_understood(format, a);'],
    ['p = malloc(n * 4);', 'p = malloc(4 * (n * 4L));'],
    ['f(a[i].size() - n);', 'f(((long)a[i].size()) - n);'],
  ])('respells %j', (source, wide) => expect(plainly(widen(source, 128))).toBe(wide));

  it.each([
    'int main(int argc, char **argv);',
    'unsigned int a; unsigned long long b = 5ull; size_t c; char d;',
    'T operator++(int); virtual void f() = 0;',
    'puts("int 5"); /* int */ // long',
    '#if 1\n#pragma pack(1)\n#endif',
  ])('leaves %j', (source) => expect(widen(source, 128)).toBe(source));

  it('keeps the lines of a call that it takes apart', () =>
    expect(widen('scanf("%d %d", // two\n&a,\n&b[\n0]);\nend', 64).split('\n')[4]).toBe('end'));
});

describe('the safe width', () => {
  it.each([
    ['typedef unsigned long long ull; typedef vector<ull> V; int a;', 128],
    ['for (unsigned i = 0; i < n; i++) srand((unsigned)time(0));', 128],
    ['int most = (1 << 31) - 1;', 128],
    ['typedef unsigned long long ull; ull hash;', 64],
    ['string s; long long at = s.find(c);', 64],
    ['unsigned hash;', 32],
    ['int least = 1 << 31;', 32],
    ['int least = 0x80000000;', 32],
    ['key = (long long)a << 32 | b;', 32],
    ['n = sizeof(a) / 4;', 32],
    ['if (__builtin_mul_overflow(a, b, &c)) f();', 32],
    ['#include "mine.h"', 32],
  ])('of %j is %i', (source, width) => expect(safeWidth(new Tokens(source))).toBe(width));

  it('gives no text where nothing can change', () => expect(widerTexts('unsigned hash; int a;')).toEqual([]));
});

describe('longer arrays', () => {
  it.each([
    ['int a[100], n, b[n];', 'int a[(100) * 10 + 2], n, b[(n) + 2];'],
    ['const int N = 1e6 + 5; long long a[N];', 'const int N = 1e6 + 5; long long a[(N) * 4 + 2];'],
    ['vector<pair<int, int>> g[9];', 'vector<pair<int, int>> g[(9) * 10 + 2];'],
    ['struct P { int x[2]; } p[9];', 'struct P { int x[2]; } p[(9) * 10 + 2];'],
    ['char a[900000000];', 'char a[(900000000) + 2];'],
    ['int a[1000][1000];', 'int a[(1000) * 2 + 2][(1000) * 2 + 2];'],
    ['int a[9][9]; void f(int b[][9]) {}', 'int a[(9) * 10 + 2][9]; void f(int b[][9]) {}'],
    ['int a[9] = {0}; memset(a, -1, sizeof a);', 'int a[(9) * 10 + 2] = {0}; memset(a, -1, sizeof a);'],
  ])('lengthens %j', (source, longer) => expect(widen(source, 32)).toBe(longer));

  it.each([
    'int days[3] = {31, 28, 31};',
    'int a[9]; void f() { for (int x : a) g(x); }',
    'int a[9]; int n = sizeof a / sizeof *a;',
    'int a[9], b[9]; void f() { memcpy(a, b, sizeof a); }',
    'int a[9][9]; void f() { fill(&a[0][0], &a[0][0] + n, 1); }',
    '#define N 50\nint d[N]; void f() { for (int i = 0; i < N; i++) d[i] = 7; }',
    'bool p[100]; void sieve(int n) { while (n--) p[n] = 1; } void f() { sieve(99); }',
    'int f() { if (x) a[5] = 1; else a[6]; return a[7]; }',
  ])('leaves %j', (source) => expect(widen(source, 32)).toBe(source));
});
