import { ASKS_FOR_SYSTEM } from '../asks-for-system.js';
import type { Lack, Native } from '../native.js';
import { LIBRARY_LACKS, windowsLibrary } from './c-library.js';
import { STREAM_CALLS } from './stream-calls.js';
import { toolCall } from './tool-call.js';

/** Every thread reserves this many addresses, also those that Windows starts. A 32-bit program has 4 GB of them. */
const STACK_BYTES = { wide: 2 ** 30, narrow: 2 ** 28 };

const COMPILE_FLAGS = [
  // msvcrt's own printf knows no %Lf, and rounds otherwise.
  '-D__USE_MINGW_ANSI_STDIO=1',
  // A judge's C++ has M_PI under every standard.
  '-D_USE_MATH_DEFINES=',
  // testlib would want CRLF in an input.
  '-DFOR_LINUX=',
  // testlib includes windows.h, whose names clash with a program's, as Polygon and Rectangle do.
  ...['-DWIN32_LEAN_AND_MEAN=', '-DNOGDI=', '-DNOUSER='],
];
/** MinGW's GCC 8 cannot compile its own <filesystem>, which bits/stdc++.h includes. This is that header's guard. */
const WITHOUT_FILESYSTEM = '-D_GLIBCXX_FILESYSTEM';

const onlyOnLinux = (pattern: RegExp): Lack => ({ pattern, reason: 'It uses $&, which works only on Linux.' });

export const windowsNative: Native = {
  suffix: '.exe',
  longBits: 32,
  hasSanitizers: false,
  notice:
    'MinGW has no sanitizers, so C and C++ are checked for overflow and indexes, but not for pointers. ' +
    'Its long has 32 bits, and the built copy gets 64, as on a judge that runs Linux.',
  triedFlags: [
    // A 32-bit compiler would keep more digits between the steps of a sum, and give 99 for (int)pow(10, 2).
    ['-msse2'],
    ['-mfpmath=sse'],
    // GCC does not align the stack for AVX on Windows. Only binutils 2.38 and later can make up for that.
    ['-Wa,-muse-unaligned-vector-move', '-mprefer-avx128'],
  ],
  compileFlags: ({ gccMajor }) => [...COMPILE_FLAGS, ...(gccMajor === 8 ? [WITHOUT_FILESYSTEM] : [])],
  // Linked otherwise, a program takes the first libstdc++ on the PATH, which may be that of Git.
  linkFlags: ({ pointerBits }) =>
    pointerBits === 64
      ? ['-static', `-Wl,--stack,${STACK_BYTES.wide}`]
      : ['-static', `-Wl,--stack,${STACK_BYTES.narrow}`, '-Wl,--large-address-aware'],
  rustLinkFlags: [[`/STACK:${STACK_BYTES.wide}`], [`-Wl,--stack,${STACK_BYTES.wide}`]],
  // MinGW.org has no such library. Where std::thread needs it, the compiler links it unasked.
  libraries: (source) => ['-lm', ...(source.includes('pthread') ? ['-pthread'] : [])],
  toolCall,
  // An old MinGW prints 1e+020.
  environment: { PRINTF_EXPONENT_DIGITS: '2' },
  filledHeap: { BANRYE_FILLED: '1' },
  library: windowsLibrary,
  streamCalls: STREAM_CALLS,
  lacksInSource: {
    c: onlyOnLinux(/\b(syscall|__libc_start_main|_start(?=\s*\(\s*(void)?\s*\)\s*\{))\b/),
    cpp: onlyOnLinux(/\b(syscall|__libc_start_main)\b|\b_start(?=\s*\()(?<=extern\s*"C"[^;()]*)/),
    python: {
      pattern: /\bc_u?long\b|\b(pack|unpack|unpack_from|Struct|calcsize|cast)(?=\(\s*[bf]?['"][^'"<>=!\n]*[lL])/,
      reason: 'It uses $& with a long of C, which has 32 bits here and 64 on a judge.',
    },
    rust: onlyOnLinux(/\bsyscall\b|\/dev\/std\w+|\bfn (mmap|read|write)(?=\([^)]*\)[^;{]*;)/),
    go: onlyOnLinux(/\bsyscall\.(Read|Write|Mmap|\w*Syscall)\b|\bos\.NewFile\b|\/dev\/std\w+/),
  },
  lacksInMessage: [
    ...LIBRARY_LACKS,
    {
      pattern: /(?<=could not find `)(unix|fd|linux)(?=` in `os`)/,
      reason: 'It uses std::os::$&, which Rust lacks on Windows.',
    },
    {
      pattern: /linker `[\w.-]+` not found/,
      reason: 'Rust says: $&. Install the build tools of Visual Studio, or run: rustup default stable-gnu',
    },
  ],
  asksForSystem: ASKS_FOR_SYSTEM,
};
