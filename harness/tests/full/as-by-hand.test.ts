// Programs must do on every runner what they do when their author runs them.
import { execSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { build } from '../../build/build.js';
import { companionsOf } from '../../build/companions.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { Runner } from '../../exec/runner.js';
import { AMPLE_TIME, counted, hasLanguage, java, python, sumProblem, TestProject } from '../project.js';

const { host } = await prepareHost('auto');
const BRIEFLY = [...counted(20), ...AMPLE_TIME, '--jobs', '1'];

/** What the first file prints for each input, or null where it fails: fresh, and on each warm runner that starts. */
async function resultsOf(files, inputs, id = undefined) {
  const project = new TestProject(files);
  const [name] = Object.keys(files);
  const language = languageOf(name, id);
  const options = { companions: companionsOf(project.path(name), language) };
  const { program } = await build(files[name], { host, language, allowance: { seconds: 9, megabytes: 256 }, options });
  const runner = new Runner(host, program);
  const [fresh, warm] = [[], []];
  for (const input of inputs) {
    const { code, signal, stdout } = await runner.fresh({ input, cpuSeconds: 20 });
    fresh.push(code || signal ? null : stdout);
  }
  for (await runner.ready(); runner.isWarm; runner.stepDown(), await runner.ready()) {
    const results = [];
    while (results.length < inputs.length) results.push(...(await runner.warm(inputs.slice(results.length), 20)));
    warm.push(results.map(({ kind, stdout }) => (kind === 'output' ? stdout : null)));
  }
  runner.close();
  return { fresh, warm };
}

describe('a program that decides late', () => {
  const INPUTS = ['ok', 'no', 'ok', '', 'ok'];
  const EXPECTED = ['', null, '', null, ''];
  const JS =
    "const fs = require('fs'), read = () => fs.readFileSync(0, 'utf8'), decide = (text = read()) => process.exit(text === 'ok' ? 0 : 1);\n";

  it.each([
    'fs.readFile(__filename, () => fs.stat(__filename, () => decide()));',
    "require('fs/promises').readFile(__filename).then(() => { process.exitCode = Number(read() !== 'ok'); });",
    "require('timers/promises').setTimeout(2).then(() => decide());",
    "fs.createReadStream(__filename).on('end', () => decide()).resume();",
    "require('zlib').gzip('text', () => decide());",
    "let text = ''; process.stdin.on('data', (part) => { text += part; }).on('end', () => decide(text));",
    "process.once('exit', () => decide());",
    "fs.stat(__filename, () => { console.log('late'); process.exit(1); }); setInterval(() => {}, 1); decide();",
    "require('./rule.js');",
  ])('is waited for in JavaScript: %s', async (code) => {
    const results = await resultsOf({ 'a.js': JS + code, 'rule.js': `${JS}decide();` }, INPUTS);
    expect(results).toEqual({ fresh: EXPECTED, warm: [EXPECTED] });
  });

  const PYTHON = 'import atexit, os, sys, threading\ndef decide(): sys.stdin.read() == "ok" or os._exit(1)\n';
  const CPP = '#include <bits/stdc++.h>\n#include <unistd.h>\nvoid decide() { if (getchar() != 111) _exit(1); }\n';
  const JAVA =
    'public class Main { static void decide() { try { if (System.in.read() != 111) Runtime.getRuntime().halt(1); } catch (Exception e) {} }\npublic static void main(String[] a) {';
  it.for([
    ['a.js', `${JS}process.on('beforeExit', () => decide());`],
    ['a.js', `${JS}fs.readFile(0, 'utf8', (_, text) => process.exit(Number(text !== 'ok')));`],
    ['a.js', `${JS}fs.promises.readFile('/dev/stdin', 'utf8').then(decide, () => process.exit(0));`],
    ['a.py', `${PYTHON}atexit.register(decide)`],
    ['a.py', `${PYTHON}threading.Timer(0.01, decide).start()`],
    ['a.py', 'import rule'],
    ['a.cpp', `${CPP}int main() { atexit(decide); }`],
    ['a.cpp', `${CPP}int early = getchar();\nint main() { return early != 111; }`],
    ['a.java', `${JAVA} new Thread(Main::decide).start(); } }`],
    ['a.java', `${JAVA} Runtime.getRuntime().addShutdownHook(new Thread(Main::decide)); } }`],
  ])('never passes warm what it refuses fresh: %s %#', async ([name, source], { skip }) => {
    if (!(await hasLanguage(languageOf(name).id))) skip();
    const { fresh, warm } = await resultsOf({ [name]: source, 'rule.py': `${PYTHON}decide()` }, INPUTS);
    expect(fresh).toEqual(EXPECTED);
    expect(warm.flat().filter((result, at) => result !== null && fresh[at % fresh.length] === null)).toEqual([]);
  });

  it('prints by every method of the console', async () => {
    const { fresh, warm } = await resultsOf({ 'a.js': "console.info('a'); console.log('b'); console.error('c');" }, [
      '',
    ]);
    expect([fresh, ...warm]).toEqual([['a\nb\n'], ['a\nb\n']]);
  });
});

for (const id of ['python', 'pypy'])
  it.runIf(await hasLanguage(id))(
    `a module beside a program wins in ${id}, but over none that is built in`,
    async () => {
      const files = {
        'a.py': 'import fractions, ast, queue, sys\nprint(fractions.A, ast.A, queue.count(), sys.stdin.read())',
        'fractions.py': 'A = 1',
        // The warm runner imports this one for itself.
        'ast.py': 'A = 2',
        'queue.py': 'seen = []\ndef count():\n    seen.append(0)\n    return len(seen)',
        'sys.py': 'raise Exception',
      };
      const expected = ['1 2 1 x\n', '1 2 1 y\n'];
      expect(await resultsOf(files, ['x', 'y'], id)).toEqual({ fresh: expected, warm: [expected, expected] });
    },
  );

describe.runIf(process.platform === 'linux')('a program in the style that saves memory', () => {
  const BODY = '{ char t[4]; read(0, t, 3); write(1, t[0] > t[2] ? t : t + 2, 1); _exit(0); }';
  it.each([
    ['a.c', `int main;\nint __libc_start_main() ${BODY}`],
    ['a.c', `main(){}\n__libc_start_main() ${BODY}`],
    ['a.c', `void _start() ${BODY}`],
    ['a.c', `int main;\n__attribute__((constructor)) void f() ${BODY}`],
    ['a.c', `main() ${BODY}`],
    ['a.cpp', `int main() {}\nextern "C" int __libc_start_main() ${BODY}`],
    ['a.cpp', `extern "C" void _start() ${BODY}`],
    ['a.cpp', `void _start() ${BODY}\nint main() { _start(); }`],
  ])('is judged rightly: %s %j', async (name, code) => {
    const source = `#include <unistd.h>\n${code}\n`;
    const project = new TestProject({
      [name]: source,
      'max.py': 'print(max(input().split()))',
      'min.py': 'print(min(input().split()))',
    });
    const check = (oracle) =>
      project.json(['check', name, '--oracle', oracle, '--format', 'a:0..9 b:0..9', ...BRIEFLY]);
    const [right, wrong] = [await check('max.py'), await check('min.py')];
    expect([right.verdict, wrong.verdict]).toEqual(['OK', 'WA']);
    expect(right.warnings.map(({ code }) => code)).not.toContain('sanitizer');
  });
});

describe('an exception that ends a thread', () => {
  it.for([
    ['a.py', 'import threading\ndef f():\n    [][0]\nthreading.Thread(target=f).start()', 'IndexError'],
    [
      'a.java',
      'public class Main { public static void main(String[] a) {\nnew Thread(null, () -> {\nSystem.out.println(a[0]);\n}, "", 1 << 26).start(); } }',
      'ArrayIndexOutOfBoundsException',
    ],
    ['a.kt', 'fun main() {\nThread(null, {\nerror("no")\n}, "", 1L shl 26).start() }', 'IllegalStateException'],
    ['a.rs', 'fn main() {\nlet _ = std::thread::spawn(|| {\npanic!("no")\n}).join(); }', 'a panic'],
  ])('is shown with its line: %s', async ([name, source, what], { skip }) => {
    if (!(await hasLanguage(languageOf(name).id))) skip();
    const project = new TestProject(sumProblem(), { [`solvers/sum/${name}`]: source });
    const { stdout } = await project.run(['check', 'sum', `solvers/sum/${name}`, ...BRIEFLY]);
    const result = (await project.fuzz(BRIEFLY)).of[name];
    const files = Object.entries(project.tree('reports'));
    const texts = [/README\.md$/, /\.html$/].map((pattern) => files.find(([file]) => pattern.test(file))[1]);
    for (const text of [stdout, JSON.stringify(result), ...texts]) {
      expect(text).toContain(`A thread ended with ${what} at line 3.`);
      expect(text).not.toContain('flushed');
    }
  });

  it('is no failure after the right answer', async () => {
    const project = new TestProject(sumProblem(), {
      'a.py': `${python()}import threading\nthreading.Thread(target=lambda: [][0]).start()`,
    });
    expect((await project.json(['check', 'sum', 'a.py', '--strict', ...BRIEFLY])).verdict).toBe('OK');
  });
});

it.runIf(await hasLanguage('java')).each([
  ['Solution', null],
  ['Sum', 'the class Sum was taken for Main, which Baekjoon and AtCoder require'],
])('a Java class named %s is no rejection', async (name, adapted) => {
  const project = new TestProject(sumProblem(), { 'a.java': java('', { name }) });
  const result = await project.json(['check', 'sum', 'a.java', '--strict', ...BRIEFLY]);
  expect(result).toMatchObject({ verdict: 'OK', adapted });
  expect(JSON.stringify(result)).not.toContain('would reject');
});

it('a script keeps the files that it loads, when it is added, saved in a finding and replayed', async () => {
  const project = new TestProject(sumProblem(), {
    'work/day/a.sh': '. ../lib/sum.sh; read n; sum $(cat)',
    'work/lib/sum.sh': '. ./skew.sh; sum() { s=$(skew); for x; do s=$((s + x)); done; echo $s; }',
    'work/day/skew.sh': 'skew() { echo $((n >= 3)); }',
  });
  const words = ['sum', 'work/day/a.sh', '--command', 'sh {file}', ...BRIEFLY];
  const failure = { input: '3\n0 0 0\n', actual: '1\n' };
  for (const command of ['check', 'add'])
    expect((await project.json([command, ...words])).counterexample).toMatchObject(failure);
  rmSync(project.path('work'), { recursive: true });
  const [{ id, command }] = project.recordsOf('sum');
  expect((await project.json(['replay', id])).results).toMatchObject([
    { status: 'fails', ...failure },
    { status: 'fails', ...failure },
  ]);
  expect(execSync(command, { cwd: project.path('reports/sum/a.sh', id), encoding: 'utf8' })).toBe('1\n');
});

it('cph’s checker gets the input and the output, and decides', async () => {
  const project = new TestProject({
    '.cph/.a.py_0.prob': JSON.stringify({ tests: [], customCheckerPath: 'check.py' }),
    'check.py':
      'import sys\ngiven, printed = (open(name).read().split() for name in sys.argv[1:])\nsys.exit(sorted(given) != sorted(printed))',
    'brute.py': 'print(input())',
  });
  const verdictOf = async (source) => {
    project.write({ 'a.py': source });
    return (await project.json(['check', 'a.py', '--oracle', 'brute.py', '--format', 'a:0..9 b:0..9', ...BRIEFLY]))
      .verdict;
  };
  expect(await verdictOf('print(*input().split()[::-1])')).toBe('OK');
  expect(await verdictOf('print(0, 0)')).toBe('WA');
});

it('names the word, and not its length, when a shorter word passes', async () => {
  const project = new TestProject({ 'a.py': 'print(len(input()) > 1)', 'brute.py': 'print(False)' });
  const { stdout } = await project.run([
    'check',
    'a.py',
    '--oracle',
    'brute.py',
    '--format',
    's[1..9]:"a"',
    ...BRIEFLY,
  ]);
  expect(stdout).toContain('It passes when s is a, not aa');
});
