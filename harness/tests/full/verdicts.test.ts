import { beforeAll, describe, expect, it } from 'vitest';
import {
  AMPLE_TIME,
  classOf,
  counted,
  cpp,
  FEW,
  hasLanguage,
  java,
  js,
  onSample,
  POSIX,
  python,
  SMALLEST,
  SPIN,
  sumProblem,
  TestProject,
  UNHURRIED,
} from '../project.js';

const hasAll = (await Promise.all(['cpp', 'java', 'python'].map(hasLanguage))).every(Boolean);
const ENDLESS_RECURSION = 'int down(int k) { volatile int pad[99]; pad[0] = k; return down(k + 1) + pad[0]; }';

/** For each program: its source, its verdict, and what the verdict's detail says. */
const PROGRAMS = {
  'spins.cpp': [cpp(SPIN), 'TLE', /stopped after (0\.[5-9]|1\.\d)\d s of CPU time; the limit is 0.25 s/],
  'sleeps.cpp': [cpp('sleep(1000);', POSIX), 'TLE', /slept or waited/],
  'floods.cpp': [cpp('for (;;) puts("0123456789012345678901234567890123456789");'), 'OLE', /over 32 MB/],
  'floods-errors.cpp': [cpp('for (;;) fprintf(stderr, "%0999d", 0);'), 'TLE', /stopped/],
  'hog.cpp': [
    cpp('for (;;) { char *volatile p = (char *)malloc(1 << 20); memset(p, 1, 1 << 20); }', POSIX),
    'MLE',
    /the limit is 64 MB/,
  ],
  'too-much-at-once.cpp': [
    cpp('std::vector<char> all(1ull << 44); sum += all[n];', '#include <vector>'),
    'MLE',
    /more memory/,
  ],
  // With a smaller stack, that runs out well before the memory does.
  'recurses.cpp': [
    cpp(
      'rlimit small = {8 << 20, 8 << 20}; setrlimit(RLIMIT_STACK, &small); sum = down(1);',
      `#include <sys/resource.h>\n${ENDLESS_RECURSION}`,
    ),
    'RE',
    /SIGSEGV/,
  ],
  'deep-enough.cpp': [
    cpp(
      onSample('sum += down(60000);'),
      'int down(int k) { volatile int pad[99]; pad[0] = 0; return k ? down(k - 1) + pad[0] : 0; }',
    ),
    'OK',
  ],
  'asserts.cpp': [cpp('assert(n < 0);', '#include <cassert>'), 'RE', /SIGABRT: Assertion .* at line 8/],
  'status.cpp': [cpp('return 3;'), 'RE', /exit status 3/],
  'closes.cpp': [cpp('close(1);', POSIX), 'WA', /^$/],
  'never-reads.cpp': ['int main() {}', 'WA', /^$/],
  'reads-to-the-end.cpp': [cpp('while (getchar() != EOF) {}'), 'OK'],
  'fills-a-pipe.cpp': [cpp('printf("%300000s", ""); fprintf(stderr, "%300000s", "noise");'), 'OK'],
  'no-newline.cpp': [cpp().replace('%d\\n', '%d'), 'OK'],
  'raises.py': [python('def f():\n    return a[n]\nf()'), 'RE', /IndexError at line 5/],
  'hog.py': [python('b = []\nwhile True: b.append(bytearray(b"x" * 10**6))'), 'MLE', /160 MB/],
  'throws.js': [js('null.x;'), 'RE', /TypeError at line 3/],
  'throws.ts': [`type A = 1;\n\n${js('null.x;')}`, 'RE', /TypeError at line 5/],
  'hog.js': [js('for (const b = []; ; ) b.push(new Array(1e5).fill(1.5));'), 'MLE', /128 MB/],
  'floods.js': [
    js('for (const s = "x".repeat(1e5); ; ) try { require("fs").writeSync(1, s); } catch {}'),
    'OLE',
    /over 32 MB/,
  ],
  'Throws.java': [java('new ArrayList<Integer>().get(0);'), 'RE', /IndexOutOfBoundsException at line 10/],
  'Hog.java': [java('for (List<int[]> b = new ArrayList<>(); n > 0; ) b.add(new int[1 << 20]);'), 'MLE', /144 MB/],
};

describe.runIf(hasAll).each([
  ['with what Linux adds', {}],
  ['with no static linking, /proc or bubblewrap', { BANRYE_WITHOUT: 'static,proc,bubblewrap' }],
])('a verdict %s', (_, env) => {
  const results = {};
  beforeAll(async () => {
    // How long it takes to fill memory or the output is the machine's affair, so only a TLE runs under the usual limit.
    for (const isSlow of [true, false]) {
      const chosen = Object.entries(PROGRAMS).filter(([, [, verdict]]) => (verdict === 'TLE') === isSlow);
      const project = classOf(Object.fromEntries(chosen.map(([name, [source]]) => [name, source])));
      const words = [...counted(40), '--shrink-time', '0', ...(isSlow ? [] : AMPLE_TIME)];
      Object.assign(results, (await project.fuzz(words, env)).of);
    }
  });

  it.each(Object.keys(PROGRAMS))('%s', (name) => {
    const [, verdict, detail] = PROGRAMS[name];
    expect(results[name].verdict).toBe(verdict);
    if (detail) expect(results[name].counterexample.detail).toMatch(detail);
  });
});

describe.runIf(hasAll)('check', () => {
  const check = (source, ...words) =>
    new TestProject(sumProblem(), { 'a.cpp': source }).json(['check', 'sum', 'a.cpp', ...FEW, ...words]);

  it.runIf(process.platform === 'linux')('counts a stack that was filled as memory', async () => {
    const { counterexample } = await check(
      cpp('sum = down(1);', ENDLESS_RECURSION),
      ...AMPLE_TIME,
      '--shrink-time',
      '0',
    );
    expect(counterexample).toMatchObject({ verdict: 'MLE', detail: expect.stringContaining('the limit is 64 MB') });
  });

  it('shrinks a hang', async () => {
    expect((await check(cpp(`if (n >= 3) ${SPIN}`))).counterexample).toMatchObject({ verdict: 'TLE', input: SMALLEST });
  });

  it('shrinks a crash, and has the sanitizers name its line', async () => {
    const { counterexample } = await check(cpp('if (n >= 3) *(volatile int *)0 = 1;'));
    expect(counterexample).toMatchObject({
      verdict: 'RE',
      detail: 'SIGSEGV',
      input: SMALLEST,
      explanation: { cause: { line: 8 } },
    });
  });

  it('shows a read out of bounds that prints the right answer, and fails on it under --strict', async () => {
    const lucky = cpp('int *b = new int[2](); volatile int unused = b[n >= 3 ? 2 : 0];');
    expect(await check(lucky, '--cases', '50')).toMatchObject({
      status: 0,
      warnings: [{ code: 'sanitizer', line: 8 }, { code: 'few-cases' }],
    });
    const strict = await check(lucky, '--cases', '50', '--strict');
    expect(strict.counterexample.stderr).toMatch(/ in main main.cpp:8/);
    expect(strict).toMatchObject({
      status: 1,
      verdict: 'RE',
      counterexample: { input: SMALLEST },
    });
  });

  it('keeps the verdict of a program whose output changes, and says that it does', async () => {
    const result = await check(
      cpp('timespec t; clock_gettime(CLOCK_REALTIME, &t); sum += t.tv_nsec / 1000 % 1000;', POSIX),
      '--shrink-time',
      '1',
    );
    expect([result.verdict, result.warnings.find(({ code }) => code === 'flaky').message]).toEqual([
      'WA',
      expect.stringContaining('uninitialized'),
    ]);
  });

  it.each([
    ['eats memory', '#include "/dev/zero"\n'],
    ['never ends', `#define A(x) x x x x x x x x\n${'A('.repeat(14)}int;${')'.repeat(14)}\n`],
  ])('gives CE to a source on which the compiler %s', async (_, source) => {
    expect(await check(source)).toMatchObject({
      verdict: 'CE',
      compileError: expect.stringContaining('too much time or memory'),
    });
  });
});

it.runIf(hasAll)('meets a large case before it waits for a slow small one', async () => {
  // To wait for any small case but the sample is to end with TLE.
  const slow = cpp(`if (n > 10000) sum++; else if (sum != 3) ${SPIN}`);
  const project = new TestProject(sumProblem(`hints: [() => '20000\\n' + '1 '.repeat(20000)],`), { 'a.cpp': slow });
  const words = ['--time', '1h', '--time-factor', '8', '--seed', '1', '--jobs', '1', '--shrink-time', '0'];
  expect((await project.json(['check', 'sum', 'a.cpp', ...words])).verdict).toBe('WA');
});

it.runIf(hasAll)('shrinks an MLE to a case that is clearly over the limit', async () => {
  const hog = cpp('p = (char *)malloc(a[0] << 20); memset(p, 1, a[0] << 20);', `${POSIX}\nchar *volatile p;`);
  const project = new TestProject(sumProblem(), { 'a.cpp': hog, 'case.in': '2\n300 5\n' });
  const { verdict, input } = (
    await project.json(['check', 'sum', 'a.cpp', '--input', 'case.in', ...UNHURRIED, ...AMPLE_TIME])
  ).counterexample;
  // The limit is 64 MB, and the program itself takes a little.
  expect([verdict, input]).toEqual(['MLE', expect.stringMatching(/^1\n(6[6-9]|7[01])\n$/)]);
});
