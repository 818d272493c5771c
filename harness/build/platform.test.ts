import { expect, it } from 'vitest';
import { APPLE_SILICON } from '../exec/system/macos/native.js';
import { windowsNative } from '../exec/system/windows/native.js';
import { CompileError, UnfitToolchain } from './language.js';
import { knownStandards, withCompilerBlamed } from './old-compilers.js';
import { platformNotes, reasonIn, withLackNamed } from './platform.js';

const reasonOf = (error: unknown): string | undefined => (error instanceof UnfitToolchain ? error.reason : undefined);

it.each([
  'immintrin.h:14:2: error: "This header is only meant to be used on x86 and x64 architecture"',
  'main.cpp:2:10: fatal error: immintrin.h: No such file or directory',
  'main.cpp:1:27: error: pragma or attribute ‘target("avx2")’ is not valid',
  "main.cpp:1:80: error: invalid output constraint '=a' in asm",
  "main.cpp:1:97: error: use of undeclared identifier '__builtin_ia32_rdtsc'",
  'main.cpp:1:1: error: __float128 is not supported on this target',
  '  |                ^^^^^^ could not find `x86_64` in `arch`',
])('blames Apple silicon for %s', (message) => {
  expect(reasonOf(withLackNamed(new CompileError(message), APPLE_SILICON.lacksInMessage))).toContain('Apple silicon');
});

it.each([
  ['main.cpp:1:10: fatal error: sys/resource.h: No such file or directory', 'sys/resource.h'],
  ["main.cpp:3:3: error: 'fork' was not declared in this scope", 'fork'],
  ["main.c:(.text+0x1e): undefined reference to `strsep'", 'strsep'],
  ['error[E0433]: failed to resolve: could not find `unix` in `os`', 'std::os::unix'],
])('blames Windows for %s', (message, named) => {
  expect(reasonOf(withLackNamed(new CompileError(message), windowsNative.lacksInMessage))).toContain(named);
});

it.each([
  new CompileError("main.cpp:3:1: error: expected ';'\n    3 | #include <immintrin.h>"),
  new CompileError("main.cpp:1:10: fatal error: 'testlib.h' file not found"),
  new CompileError("main.cpp:3:3: error: 'getline' was not declared in this scope"),
  new CompileError("main.cpp:3:3: error: 'index' was not declared in this scope"),
  new Error('only meant to be used on x86'),
])('leaves another error as it is: %s', (error) => {
  expect(withLackNamed(error, [...APPLE_SILICON.lacksInMessage, ...windowsNative.lacksInMessage])).toBe(error);
});

it.each([
  ['cpp', 'asm("syscall");', true],
  ['cpp', 'extern "C" void _start() {}', true],
  ['cpp', 'void _start(int at) {}', false],
  ['rust', 'extern "C" { fn read(file: i32) -> isize; }', true],
  ['rust', 'fn read(line: &str) -> i32 { 1; }', false],
  ['go', 'syscall.Read(0, bytes)', true],
  ['python', 'ctypes.c_long(a + b)', true],
  ['python', 'struct.pack("2l", a, b)', true],
  ['python', 'struct.pack("<l", ctypes.c_longlong(a))', false],
])('knows whether %s that has %s needs Linux', (language, source, needs) => {
  expect(reasonIn(source, [windowsNative.lacksInSource?.[language]]) !== undefined).toBe(needs);
});

it('tries only the standards that an old GCC knows, by the names that it has for them', () => {
  const all = ['gnu++17', 'gnu++20', 'gnu++14', 'gnu++2b', 'gnu++11'];
  expect([4, 6, 9, 12, undefined].map((major) => knownStandards(all, major))).toEqual([
    ['gnu++1y', 'gnu++11'],
    ['gnu++17', 'gnu++14', 'gnu++11'],
    ['gnu++17', 'gnu++2a', 'gnu++14', 'gnu++11'],
    all,
    all,
  ]);
});

it.each([
  ['for (auto &[a, b] : m);', 'expected unqualified-id', 6, 64, 'GCC 6 lacks'],
  ['x = gcd(a, b);', "'gcd' was not declared in this scope", 6, 64, '‘gcd’'],
  ['ranges::sort(v);', "'ranges' has not been declared", 8, 64, 'GCC 8 lacks'],
  ['__int128 x;', 'expected primary-expression', 12, 32, '32-bit'],
  ['__int128 x; ranges::sort(v)', "expected ';'", 12, 64, undefined],
  ['int x', "expected ';'", 6, 32, undefined],
])('knows whether the compiler is why %s is refused', (source, said, gccMajor, pointerBits, named) => {
  const refusal = new CompileError(`main.cpp:1:1: error: ${said}`);
  const reason = reasonOf(withCompilerBlamed(refusal, { source, isC: false }, { gccMajor, pointerBits }, 'install'));
  expect(reason).toEqual(named && expect.stringContaining(named));
});

it.each(['typedef long double ld;', 'long r = sqrtl(n);', 'x = 1.0L * a * b / m;', 'x = 1e-18L;'])(
  'doubts a wrong answer of %s only on Apple silicon',
  (source) => {
    const failure = { language: 'cpp', verdict: 'WA', source };
    expect(platformNotes(failure, APPLE_SILICON)).toEqual([expect.stringContaining('long double')]);
    expect(platformNotes(failure, windowsNative)).toEqual([]);
  },
);

it.each([
  ['cpp', 'WA', 'double x = sqrt(1L + 2LL + 0x1e5L); // long double'],
  ['cpp', 'MLE', 'long double x;'],
  ['python', 'WA', 'sqrtl(2)'],
])('has no note for %s with %s in %s', (language, verdict, source) => {
  expect(platformNotes({ language, verdict, source }, APPLE_SILICON)).toEqual([]);
});
