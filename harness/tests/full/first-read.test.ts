import { describe, expect, it } from 'vitest';
import { languageOf } from '../../build/languages/index.js';
import { system } from '../../exec/system/index.js';
import { countingCopy } from '../counting.js';
import { NUMBERS, preludeRuns, runnerOf, stampedC, stampedPython, warmOutputs } from '../first-read.js';
import { hasLanguage } from '../project.js';

const hasAll = (await Promise.all(['cpp', 'java', 'python', 'pypy', 'rust'].map(hasLanguage))).every(Boolean);
/** A busy machine may have the prelude renewed. */
const FEW = 4;
const SCANF = 'scanf("%s", text);';
const IOSTREAM = (first) => `#include <iostream>
#include <string>
int main() {
  ${first}
  for (volatile int i = 0; i < 5000000; i++) {}
  std::cout << __builtin_ia32_rdtsc() << ' ';
  std::string text;
  std::cin >> text;
  std::cout << text;
}`;

describe.runIf(hasAll && system.nativeWarming.trapsSystemCalls)('the prelude', () => {
  it.each([
    'for (int at = 0, c; (c = getchar()) > 0;) text[at++] = c;',
    'fread(text, 1, sizeof text, stdin);',
    'read(0, text, sizeof text);',
    'pread(0, text, sizeof text, 0);',
    'syscall(SYS_read, 0, text, sizeof text);',
    'fstat(0, &file), memcpy(text, mmap(0, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0), file.st_size);',
    'fseek(stdin, 0, SEEK_END); long size = ftell(stdin); rewind(stdin), fread(text, 1, size, stdin);',
    'fscanf(fopen("/dev/stdin", "r"), "%s", text);',
    'freopen("/dev/stdin", "r", stdin), scanf("%s", text);',
    'read(dup(0), text, sizeof text);',
    'if (fopen("input.txt", "r")) abort(); isatty(0); scanf("%s", text);',
    'void *get(void *to) { scanf("%s", (char *)to); return 0; } pthread_t t; pthread_create(&t, 0, get, text), pthread_join(t, 0);',
  ])('runs once in C before %s', async (read) => {
    const runner = await runnerOf('a.c', stampedC(read));
    expect(await preludeRuns(runner)).toBeLessThan(FEW);
  });

  it.each([
    ['', 'judged'],
    ['std::ios::sync_with_stdio(false), std::cin.tie(0);', 'judged'],
    ['std::ios::sync_with_stdio(false), std::cin.tie(0);', 'sanitized'],
  ])('runs once in C++ with "%s", when %s', async (first, purpose) => {
    expect(await preludeRuns(await runnerOf('a.cpp', IOSTREAM(first), { purpose }))).toBeLessThan(FEW);
  });

  it('runs once in Rust', async () => {
    const source = `fn main() {
      let input = std::io::stdin();
      print!("{} ", unsafe { std::arch::x86_64::_rdtsc() } + (0..5000000u64).map(std::hint::black_box).sum::<u64>());
      println!("{}", input.lines().next().unwrap().unwrap());
    }`;
    expect(await preludeRuns(await runnerOf('a.rs', source))).toBeLessThan(FEW);
  });

  const THREAD = 'threading.stack_size(1 << 26)\nthread = threading.Thread(target=lambda: (fill(), print(input())))\n';
  it.each([
    'read = sys.stdin.readline\nfill()\nprint(read())',
    'read = sys.stdin.buffer.read\nfill()\nprint(read().decode())',
    'stream = open(0)\nfill()\nprint(*stream)',
    'stream = open("/dev/stdin", "rb")\nfill()\nprint(stream.read().decode())',
    'from os import read\nfill()\nprint(read(0, 99).decode())',
    'fill()\nprint(io.BytesIO(os.read(0, os.fstat(0).st_size)).read().decode())',
    'fill()\nprint(mmap.mmap(0, 0, access=mmap.ACCESS_READ).read().decode())',
    'fill()\nout = open(1, "w")\nout.write(input())',
    `${THREAD}thread.start()`,
    `${THREAD}thread.start()\nthread.join()`,
    'fill()\ngot = []\nthread = threading.Thread(target=lambda: got.append(input()))\nthread.start()\nthread.join()\nprint(*got)',
  ])('runs once in Python: %j', async (rest) => {
    expect(await preludeRuns(await runnerOf('a.py', stampedPython(rest)))).toBeLessThan(FEW);
  });

  it.each([
    ['a.c', stampedC(SCANF)],
    ['a.py', stampedPython('for _ in range(9999): pass\nfill()\nprint(input())')],
  ])('runs once in the counting copy of %s, and is counted for each case', async (name, source) => {
    const { run, runner } = await countingCopy(languageOf(name), source);
    const runs = [];
    for (const input of ['1', '2', '3', '4']) runs.push(await run(input));
    expect(new Set(runs.map(({ output }) => output.split(/\s/)[0])).size).toBe(1);
    expect(runner.level).toBe(0);
    runner.stepDown(Infinity);
    const { work } = await run('5');
    expect(runs.map((each) => each.work)).toEqual(Array(4).fill(work));
  });

  it('leaves no thread behind that has work to do', async () => {
    const rest = `${THREAD}thread.start()\nthread.join()\nsys.exit(3)`;
    const outputs = await warmOutputs(await runnerOf('a.py', stampedPython(rest)), ['1', '2']);
    expect(outputs).toEqual(['fault', 'fault']);
  });

  const JAVA = (first) => `import java.util.*;
    public class Main {
      static Scanner in = new Scanner(System.in);
      static String text;
      static {
        for (long end = System.nanoTime() + 150_000_000; System.nanoTime() < end;) {}
        System.out.println(System.nanoTime());
        ${first}
      }
      public static void main(String[] words) { System.out.println(text == null ? in.next() : text); }
    }`;
  it("is Java's static initializer, unless that reads", async () => {
    expect(await preludeRuns(await runnerOf('Main.java', JAVA('')))).toBeLessThan(FEW);
    const outputs = await warmOutputs(await runnerOf('Main.java', JAVA('text = in.next();')), ['1', '2', '3']);
    expect(outputs.map((output) => output.split('\n')[1])).toEqual(['1', '2', '3']);
  });

  it.each([
    ['a.c', stampedC(SCANF, 'for (volatile int i = 0; i < 1500000000; i++) {}')],
    ['a.py', stampedPython('fill()\nprint(input())', 'import time\ntime.sleep(1.5)')],
  ])('is not taken for a hang of the first case in %s, nor counted in its time', async (name, source) => {
    const [result] = await (await runnerOf(name, source)).warm(['1'], 0.5);
    expect(result).toMatchObject({ kind: 'output', seconds: expect.toSatisfy((seconds) => seconds < 0.5) });
  });

  it.each([
    [
      'a.c',
      stampedC(
        SCANF,
        'char *all = malloc(99 << 20); for (int i = 0; i < 99 << 20; i += 999) ((volatile char *)all)[i] = 1; free(all);',
      ),
    ],
    ['a.py', stampedPython('fill()\nprint(input())', 'len(b"1" * (99 << 20))')],
    ['a.c', stampedC(SCANF, 'abort();')],
  ])('fails each case if it takes too much memory, or crashes: %s %#', async (name, source) => {
    const runner = await runnerOf(name, source, { megabytes: 64 });
    expect(await warmOutputs(runner, ['1', '2', '3'])).toEqual(['fault', 'fault', 'fault']);
  });

  it.each([
    [
      'a.c',
      stampedC(
        `${SCANF} if (*text == '2') abort(); if (*text == '4') memset(all, 1, sizeof all); asm("" :: "r"(all) : "memory");`,
        'static char all[99 << 20];',
      ),
    ],
    ['a.py', stampedPython('fill()\nn = int(input())\nif n == 2: os.abort()\nlen(b"1" * (99 << 20) * (n == 4))')],
  ])('outlasts a case that crashes or takes too much memory in %s', async (name, source) => {
    const outputs = await warmOutputs(await runnerOf(name, source, { megabytes: 64 }), ['1', '2', '3', '4', '5']);
    const stamps = outputs.map((output) => output.split(/\s/)[0]);
    expect(stamps).toEqual([stamps[0], 'fault', stamps[0], 'fault', stamps[0]]);
  });

  it('blames no case for the memory of earlier ones', async () => {
    const read = `${SCANF} memset(all[atoi(text)], 1, sizeof *all); asm("" :: "r"(all) : "memory");`;
    const runner = await runnerOf('a.c', stampedC(read, 'static char all[4][20 << 20];'), { megabytes: 32 });
    expect(await warmOutputs(runner, ['0', '1', '2', '3'])).not.toContain('fault');
  });

  const SEEDED = (seed) => `#include <bits/stdc++.h>
    int main() { unsigned long long seed = ${seed}; getchar(); printf("%llu", seed); }`;
  it.each([
    ['a.cpp', SEEDED('std::random_device{}()')],
    ['a.cpp', SEEDED('std::chrono::steady_clock::now().time_since_epoch().count()')],
    ['a.c', '#include <stdio.h>\nint main(void) { printf("%llu", __builtin_ia32_rdtsc()); }'],
    ['a.py', 'import random\nsum(range(5000000))\ninput()\nprint(random.random())'],
  ])('leaves each case a seed of its own: %s %#', async (name, source) => {
    expect(new Set(await warmOutputs(await runnerOf(name, source))).size).toBe(NUMBERS.length);
  });

  it('keeps a seed that the program chose', async () => {
    const runner = await runnerOf(
      'a.py',
      stampedPython('sum(range(5000000))\ninput()\nprint(random.random())', 'random.seed(1)'),
    );
    const { stdout } = await runner.fresh({ input: '1', cpuSeconds: 10 });
    expect(new Set(await warmOutputs(runner))).toEqual(new Set([stdout]));
  });

  it('takes in a seed that much work follows', async () => {
    const runner = await runnerOf('a.c', stampedC(SCANF, 'srand(clock());'));
    expect(await preludeRuns(runner)).toBeLessThan(FEW + 4);
  });

  it.each([
    ['a.c', '#include <stdio.h>\nint main(int count, char **words) { printf("%s\\n", words[1]); getchar(); }'],
    ['a.py', 'import sys\nprint(sys.argv[1], flush=sum(range(5000000)))\nsys.stdin.read()'],
  ])('holds no argument of %s', async (name, source) => {
    const runner = await runnerOf(name, source);
    const outputs = [];
    const calls = ['a', 'b', 'c'].map((word) => ({ input: '1', arguments: [word] }));
    while (outputs.length < calls.length) outputs.push(...(await runner.warmCalls(calls.slice(outputs.length), 20)));
    expect(outputs.map(({ stdout }) => stdout)).toEqual(['a\n', 'b\n', 'c\n']);
  });
});
