import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../bundle.js';
import { counted } from '../project.js';
import { isWine, NODE, WindowsProject, windowsPath } from './project.js';

/** Runs the sources for a user whose name is Korean, and has a space in it. */
async function runSources(sources) {
  const project = new WindowsProject({ 'sources.json': JSON.stringify(sources), '홍 길동/kept': '' });
  const script = `process.env.TEMP = process.env.TMP = require('path').resolve('홍 길동');
import(require('url').pathToFileURL(process.argv[1])).then((bundle) => bundle.importSource(process.argv[2]))`;
  const files = ['bundle.js', 'tests/windows/run-sources.ts'].map((name) => windowsPath(packagePath('harness', name)));
  const { status, stdout, stderr } = await project.startProgram([NODE, '-e', script, ...files]).ended;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const INPUT = '한글 2\n';
const prints = (actual) => ({ verdict: 'OK', actual, warm: [actual, actual] });

describe('Python', () => {
  it('has the streams, modules, signals and stack of Linux', async () => {
    const source = `import array, functools, io, os, resource, signal, sys, threading
resource.setrlimit(resource.RLIMIT_STACK, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
sys.setrecursionlimit(10 ** 6)
threading.stack_size(1 << 29)
signal.signal(signal.SIGALRM, lambda *_: sys.exit())
signal.setitimer(signal.ITIMER_REAL, 0.01)
try:
    for _ in iter(int, 1): os.getpid()
except SystemExit:
    pass

def go_deep():
    depth = functools.lru_cache(None)(lambda k: k and 1 + depth(k - 1))
    return depth(3000 if (3, 12) <= sys.version_info < (3, 14) else 20000) > 0

def main():
    with open('/dev/stdout', 'w') as answers:
        print(*words, go_deep(), file=answers)

words = [open('/dev/stdin').read().split()[0], len(os.read(0, 99)), len(os.linesep) * io.FileIO('/dev/stdin').readable(), array.array('l', [1 << 40])[0], go_deep()]
threading.Thread(target=main).start()
`;
    const results = await runSources({
      'linux.py': { source, input: INPUT },
      'depth.py': { source: 'def deep(k): return k and deep(k - 1)\ndeep(998)\ndeep(999)\n' },
      'memory.py': { source: 'import sys\nsys.setrecursionlimit(10 ** 6)\nb"x" * int(1e8)\n', megabytes: 64 },
      'fork.py': { source: 'import os\nos.fork()\n' },
      'date.py': { source: 'import time\ntime.strftime("%-d")\n' },
    });
    expect(results).toMatchObject({
      'linux.py': prints('한글 9 1 1099511627776 True True\n'),
      'depth.py': {
        detail: 'RecursionError at line 1',
        stderr: expect.stringMatching(/^Traceback.*\n {2}File "main.py", line 3, in <module>/),
      },
      'memory.py': { verdict: 'MLE', warm: ['fault', 'fault'] },
      'fork.py': { lacksModule: true, place: 'os.fork' },
      'date.py': { lacksModule: true },
    });
  });

  it('has its steps counted, and is sampled inside a built-in call', async () => {
    const source = 'n = int(input())\nfor _ in range(50):\n    -1 in iter(range(n))\n    for _ in range(9): n += 0\n';
    expect(
      await runSources({
        'counted.py': { source, input: '1', counted: {} },
        'sampled.py': { source, input: String(1e12), counted: { sampledSeconds: 0.3 } },
      }),
    ).toEqual({ 'counted.py': { busiestLine: 4, level: 0 }, 'sampled.py': { busiestLine: 3, level: 0 } });
  });

  it('is found behind a batch file, past the advertisement of the Microsoft Store', async () => {
    const real = isWine ? windowsPath(`${process.env.BANRYE_TEST_WINE}/runtimes/python.exe`) : 'python.exe';
    const project = new WindowsProject({
      '내 도구/python.bat': '@echo Python was not found; run without arguments to install it.\r\n@exit /b 9009\r\n',
      '내 도구/py.bat': `@echo used> "%~dp0used"\r\n@"${real}" %2\r\n`,
    });
    const tools = windowsPath(project.path('내 도구'));
    const env = isWine ? { WINEPATH: tools } : { PATH: tools + path.delimiter + process.env.PATH };
    const { toolchains } = await project.json(['list'], env);
    expect(toolchains.find(({ language }) => language === 'python').version).toMatch(/^cpython 3\./);
    expect(project.read('내 도구/used')).toContain('used');
  });

  it('has a mistake in a function located, past edits that never end', async () => {
    const project = new WindowsProject({
      'a.py':
        'def solution(n):\n    k = total = 0\n    while k < n:\n        total += k\n        k += 1\n    return total\n',
      'right.py': 'def solution(n):\n    return n * (n + 1) // 2\n',
    });
    const result = await project.json([
      ...['check', 'a.py', '--oracle', 'right.py', '--format', 'n:1..50'],
      ...[...counted(20), '--jobs', '1', '--locate'],
    ]);
    expect(result).toMatchObject({ counterexample: { call: 'solution(1)', edit: { line: 3 } } });
  });
});

it('gives JavaScript the name, streams and stack of Linux', async () => {
  const streams = `const fs = require('fs');
const text = process.platform === 'linux' ? fs.readFileSync('/dev/stdin', 'utf8') : 'a sample';
const depth = (k) => k && 1 + depth(k - 1);
if (require.main === module) fs.writeFileSync('/dev/stdout', text + depth(300000) + require('os').EOL);
`;
  const lines = `import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
const depth = (k: number): number => k && 1 + depth(k - 1);
for await (const line of createInterface({ input: createReadStream('/dev/stdin') })) console.log(line, depth(1e6));
throw new RangeError();
`;
  const results = await runSources({
    'streams.js': { source: streams, input: INPUT },
    'lines.ts': { source: lines, input: INPUT },
    'memory.js': {
      source: 'Buffer.alloc(4e8, 1);\nfor (const end = Date.now() + 200; Date.now() < end; );',
      megabytes: 128,
    },
  });
  expect(results).toMatchObject({
    'streams.js': prints(`${INPUT}300000\n`),
    'lines.ts': { actual: '한글 2 1000000\n', detail: 'RangeError at line 5' },
    'memory.js': { verdict: 'MLE', warm: ['fault', 'fault'] },
  });
});

it('gives Java the streams and line ends of Linux, and makes its copies', async () => {
  const source = `import java.util.Scanner;
public class Main {
  public static void main(String[] words) throws Exception {
    Scanner in = new Scanner(new java.io.File("/dev/stdin"));
    String word = in.next();
    int n = in.nextInt();
    System.out.println(word + System.lineSeparator().length() + " " + n * 2000000000);
  }
}
`;
  expect(
    await runSources({
      'plain.java': { source, input: INPUT },
      'wide.java': { source, input: INPUT, options: { rewrite: 'wide' } },
    }),
  ).toMatchObject({ 'plain.java': prints('한글1 -294967296\n'), 'wide.java': prints('한글1 4000000000\n') });
});
