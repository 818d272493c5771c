// What MinGW and Windows' C library have and lack, beside a judge's glibc.

import { runtimePath } from '../../runtimes.js';
import type { CLibrary, Lack } from '../native.js';

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const WRAPPED = [
  ...['rand', 'srand', 'qsort', 'system', 'fopen', 'fopen64', 'freopen', 'open', 'fcntl'],
  ...['malloc', 'getline', 'strcmp', 'memcmp', 'strtol', 'setlocale'],
  ...['fflush', 'setvbuf', 'getc', 'getchar', 'putc', 'fputc', 'putchar'],
];
const ADDED = [
  ...['getchar_unlocked', 'putchar_unlocked', 'setlinebuf', 'clock', 'ushort', 'uint', 'ulong'],
  ...['random', 'srandom', 'drand48', 'lrand48', 'srand48'],
];
const LOCKING = ['getc', 'putc', 'fgetc', 'fputc', 'fgets', 'fputs', 'fread', 'fwrite', 'fflush', 'feof'];

export const windowsLibrary: CLibrary = {
  folder: runtimePath('as-linux'),
  linkFlags: [`-Wl,${WRAPPED.map((name) => `--wrap=${name}`).join(',')}`],
  neededBy: new RegExp(
    String.raw`\b(?:${anyOf('s?rand random_shuffle qsort system mmap malloc _IOLBF strcmp memcmp compare setlocale')}|banrye_\w+)\b|"/dev/|fflush\s*\(\s*stdin`,
  ),
  added: ADDED,
  renamed: {
    ...Object.fromEntries(LOCKING.map((name) => [`${name}_unlocked`, name])),
    bzero: '__builtin_bzero',
    RAND_MAX: '2147483647',
    CLOCKS_PER_SEC: '1000000LL',
    clock_t: 'time_t',
  },
  ownNames: new RegExp(
    `^${anyOf(`
      [sf]?scanf_s [sf]?printf_s gets_s strcpy_s strcat_s f(?:re)?open_s __int64
      _?(?:itoa|u?l?ltoa|strrev|strupr|strlwr|strn?set|strn?icmp|strcmpi|getche?|flushall|onexit) _(?:get|put)char_nolock
      __max __min DOMAIN SING OVERFLOW UNDERFLOW HUGE`)}$`,
  ),
  // testlib brings in io.h and windows.h.
  clashingNames: new RegExp(
    String.raw`\b${anyOf(`
      eof tell filelength setmode ftime timeb fgetchar fputchar chgsign memicmp TLOSS PLOSS WIN32 WIN64 WINNT UNALIGNED
      near far pascal NEAR FAR IN OUT OPTIONAL CONST DELETE IGNORE INFINITE FAILED STRICT TEXT TRUE FALSE VOID Yield
      M(?:AX|IN)(?:U?INT(?:32|64)?|LONG|SHORT|CHAR|WORD) SIZE POINT RECT COORD ATOM HANDLE CONTEXT
      BOOL BOOLEAN BYTE FLOAT U?(?:CHAR|SHORT|INT(?:32|64)?|LONG(?:LONG)?)`)}\b`,
    'g',
  ),
  ownHeaders: /^(conio|windows|tchar|intrin)\.h$/i,
  ownMacros: /^(_?_?WIN(32|64|NT)(__)?|__MINGW(32|64)__)$/,
};

const LINUX_HEADERS = anyOf(`
  sys/(?:resource|syscall|ioctl|wait|uio|times|socket|select|random|sysinfo|auxv) (?:linux|asm|arpa|netinet)/\\w+
  alloca endian byteswap execinfo termios ucontext dlfcn poll err error regex features pthread`);
const LINUX_NAMES = anyOf(`
  \\w+_unlocked [dl]rand48 srand48 fork p(?:read|write) s?brk sigaction setitimer [gs]etrlimit getrusage getpagesize sysconf mprotect
  strsep strndup stpcpy strcasestr strchrnul memmem memrchr rawmemchr getdelim v?(?:as|d)printf fmemopen qsort_r
  rand_r bcopy bcmp ffsl{0,2} exp10[fl]? aligned_alloc posix_memalign quick_exit f(?:un)?lockfile
  usleep isatty lseek setbuffer setenv timegm strptime
  M_[A-Z0-9_]+l u_(?:int|long|char|short)(?:\\d+_t)? __u?int\\d+_t __WORDSIZE SIGKILL SIGALRM PROT_EXEC MAP_(?:FIXED|STACK|HUGETLB|GROWSDOWN) MADV_[A-Z]+`);
const QUOTE = "[`'‘’]";
const missing = (names: string): string =>
  `(?<=(?:undefined reference to|undeclared identifier|unknown type name) ${QUOTE}_?)${names}(?=${QUOTE})|` +
  `(?<=error: ${QUOTE})${names}(?=${QUOTE} (?:was not declared|undeclared|does not name a type|has not been declared))`;

export const LIBRARY_LACKS: readonly Lack[] = [
  {
    pattern: new RegExp(String.raw`(?<=fatal error: '?)${LINUX_HEADERS}\.h\b`),
    reason: 'It includes $&, which Linux has and MinGW lacks.',
  },
  {
    pattern: new RegExp(`${missing(LINUX_NAMES)}|(?<=undefined reference to ${QUOTE})(?:read|write)(?=${QUOTE})`),
    reason: 'It uses $&, which Linux has and MinGW lacks.',
  },
  {
    pattern: new RegExp(
      `(?<=${QUOTE})(?:j?thread|mutex|condition_variable)(?=${QUOTE} (?:is not a member of|in namespace))`,
    ),
    reason: 'It uses std::$&, which this MinGW may lack.',
  },
];
