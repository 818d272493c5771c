// No Mac has run this code.

import { ASKS_FOR_SYSTEM } from '../asks-for-system.js';
import type { Native } from '../native.js';
import { posixNative } from '../posix/native.js';

/**
 * The most that Apple's linker takes for arm64, and a whole number of pages of 16 KB or 4 KB. x86-64 allows more,
 * but a Node that runs under Rosetta reports x86-64 while its compiler may build for arm64.
 */
const STACK_BYTES = 512 * 2 ** 20;

/** macOS caps `ulimit -s` at 64 MB, so a larger stack must be written into the program. The size is hexadecimal. */
const STACK_FLAGS = [`-Wl,-stack_size,0x${STACK_BYTES.toString(16)}`];

/** How compilers for arm64 refuse code that is written for x86-64. */
const NEEDS_X86 = new RegExp(
  [
    'only meant to be used on x86', // clang's immintrin.h
    String.raw`fatal error: '?(\w*mmintrin|x86intrin|cpuid)\.h\b`,
    String.raw`error: .*\b__builtin_ia32_`,
    String.raw`error: .*target\("(avx|sse|ssse|bmi|popcnt|lzcnt|abm|fma|mmx).*is not valid`, // GCC's pragma
    `error: invalid (in|out)put constraint '[=+&]*[abcdAD]'`,
    String.raw`error: .*\b__float128\b.* not (supported|declared|name a type)`,
    'could not find `x86_64` in `arch`', // Rust
    'the feature named `(avx|sse|ssse|bmi|popcnt|lzcnt|fma).*` is not valid for this target',
  ].join('|'),
);

/** The type, the usual functions that take it, and a constant of it such as `1.0L`. */
const LONG_DOUBLE =
  /\b(long\s+double|double\s+long)\b|\b(sqrt|cbrt|pow|exp|log|log2|log10|hypot|a?(sin|cos|tan)|atan2|floor|ceil|round)l\s*\(|(\.\d+|\d\.|\b\d+[eE][-+]?\d+)[lL]\b/;

export const APPLE_SILICON = {
  lacksInMessage: [
    { pattern: NEEDS_X86, reason: 'It has code for x86-64 processors, which cannot be built on Apple silicon.' },
  ],
  doubtfulArithmetic: {
    pattern: LONG_DOUBLE,
    reason:
      'The program uses long double, which is only a double on Apple silicon. ' +
      'If it needs the extra digits, it may pass on a judge.',
  },
} satisfies Partial<Native>;

export const macosNative: Native = {
  ...posixNative,
  linkFlags: () => STACK_FLAGS,
  rustLinkFlags: [STACK_FLAGS],
  filledHeap: { MallocPreScribble: '1' },
  asksForSystem: ASKS_FOR_SYSTEM,
  ...(process.arch === 'arm64' && APPLE_SILICON),
};
