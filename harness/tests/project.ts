// Temporary projects, and the command line run in them as a user would run it.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from 'vitest';
import { whyNoSandbox } from '../build/host.js';
import { languageOf, toolchainOf } from '../build/languages/index.js';
import { findTool } from '../build/tools.js';
import { packagePath } from '../bundle.js';

/** Keeps the record of written files out of the home folder, and the user's libraries out of the tests. */
const stateFolder = fs.mkdtempSync(path.join(tmpdir(), 'banrye-state-'));
const made = [stateFolder];
afterAll(() => {
  for (const folder of made) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** CI has every tool, so there nothing is skipped. */
export const hasLanguage = async (id) => !!process.env.CI || !!(await toolchainOf(languageOf('', id)));
export const hasTool = async (name) => !!process.env.CI || !!(await findTool(name));

/** Where there is no sandbox, a class runs only with these words. */
export const trustingWords = async () => ((await whyNoSandbox()) ? ['--sandbox', 'off'] : []);

export const fixture = (name) => fs.readFileSync(packagePath('harness/tests/programs', name), 'utf8');

export function sumProblem(more = '') {
  return {
    'generators/sum.ts': `import { problem } from 'banrye';
export default problem({
  timeLimit: 0.25, memoryLimit: 64, ${more}
  format(io) {
    const count = io.count('N', 1, 20000);
    io.endLine();
    return io.ints('a', count, 0, 1000);
  },
  samples: [{ input: '2\\n1 2\\n', output: '3\\n' }],
});`,
    'oracles/sum.ts': `import { solver } from 'banrye';
export default solver({
  tags: ['a zero', 'never'],
  solve(numbers, story) {
    if (numbers.includes(0)) story.tag('a zero');
    return numbers.reduce((sum, number) => sum + number, 0);
  },
});`,
  };
}

/** Programs for the sum problem. `rest` runs with `n`, `a` and `sum` set, just before the answer is printed. */
export const cpp = (rest = '', top = '') => `#include <cstdio>
#include <cstdlib>
${top}
int n, a[20000], sum;
int main() {
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", a + i), sum += a[i];
  ${rest}
  printf("%d\\n", sum);
}
`;
export const python = (rest = '') =>
  `import sys\nn, *a = map(int, sys.stdin.read().split())\ntotal = sum(a)\n${rest}\nprint(total)\n`;
export const js = (
  rest = '',
) => `const [n, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);
let sum = a.reduce((x, y) => x + y);
${rest}
console.log(sum);
`;
export const java = (rest = '', { name = 'Main', first = '', top = '' } = {}) => `${top}
import java.util.*;
import java.io.*;
public class ${name} {
  public static void main(String[] args) throws Exception {
    ${first}
    Scanner in = new Scanner(System.in);
    int n = in.nextInt(), sum = 0;
    for (int i = 0; i < n; i++) sum += in.nextInt();
    ${rest}
    System.out.println(sum);
  }
}
`;

/** Parts of C++ programs. */
export const POSIX = '#include <unistd.h>\n#include <cstring>\n#include <ctime>';
export const SPIN = 'for (volatile int i = 0;; i = 0) {}';
export const onSample = (code) => `if (n == 2 && a[0] == 1 && a[1] == 2) { ${code} }`;

/** Wrong from three numbers on, so that the smallest counterexample is known. */
export const WRONG_JS = js('if (n >= 3) sum++;');
export const SMALLEST = '3\n0 0 0\n';

export const asCandidates = (programs) =>
  Object.fromEntries(Object.entries(programs).map(([name, source]) => [`solvers/sum/${name}`, source]));

export class TestProject {
  root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'banrye-test-')));
  command = [process.execPath, packagePath('harness/banrye.js')];

  constructor(...trees) {
    made.push(this.root);
    for (const files of trees) this.write(files);
  }

  path(...parts) {
    return path.resolve(this.root, ...parts);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
  }

  read(...parts) {
    return fs.readFileSync(this.path(...parts), 'utf8');
  }

  /** Every file below a folder, with its content. */
  tree(folder) {
    const names = fs.existsSync(this.path(folder)) ? fs.readdirSync(this.path(folder), { recursive: true }).sort() : [];
    return Object.fromEntries(
      names
        .filter((name) => fs.statSync(this.path(folder, name)).isFile())
        .map((name) => [name, this.read(folder, name)]),
    );
  }

  findings(folder = 'reports') {
    return Object.fromEntries(Object.entries(this.tree(folder)).filter(([name]) => !name.startsWith('_run')));
  }

  /** A run may not have made the folder yet, or may move a file meanwhile. Then there are none for now. */
  #records(folder, pattern) {
    try {
      return fs
        .readdirSync(this.path(folder), { recursive: true })
        .filter((name) => pattern.test(name))
        .sort()
        .map((name) => JSON.parse(this.read(folder, name)));
    } catch (error) {
      if (error.code === 'ENOENT') return [];
      throw error;
    }
  }

  /** Each `finding.json` of a problem. */
  recordsOf(problem) {
    return this.#records(`reports/${problem}`, /\/\w+\/finding\.json$/);
  }

  /** The stored state of the latest run. */
  state(reports = 'reports') {
    return this.#records(`${reports}/_run/runs`, /^\w.*\.json$/).at(-1);
  }

  start(words, env = {}, input = undefined) {
    const [program, ...first] = this.command;
    const child = spawn(program, [...first, ...words], {
      cwd: this.root,
      env: { ...process.env, XDG_STATE_HOME: stateFolder, XDG_DATA_HOME: stateFolder, ...env },
      stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
    });
    child.stdin?.end(input);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => Object.assign(output, { [name]: output[name] + text }));
    return {
      child,
      output,
      ended: new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output }))),
    };
  }

  run(words, env, input) {
    return this.start(words, env, input).ended;
  }

  async json([command, ...words], env) {
    const { status, stdout, stderr } = await this.run([command, '--json', ...words], env);
    return { status, stderr, ...JSON.parse(stdout) };
  }

  /** The results of a run over every candidate, by name. */
  async fuzz(words = [], env = {}) {
    const run = await this.json(['fuzz', 'sum', ...words], env);
    if (run.error) throw new Error(run.error);
    return { ...run, of: Object.fromEntries(run.results.map((result) => [result.candidate, result])) };
  }
}

/** Shrinking goes on to its end, however slow the machine. */
export const UNHURRIED = ['--shrink-time', '1h'];
/** A search that a count of cases ends, and no clock. */
export const counted = (cases) => ['--cases', String(cases), '--seed', '1', ...UNHURRIED];
export const FEW = counted(100);
/** For programs whose verdict must not turn into TLE on a slow machine. */
export const AMPLE_TIME = ['--time-factor', '40'];

/** The sum problem with these candidates checked in. */
export const classOf = (programs) => new TestProject(sumProblem(), asCandidates(programs));

export function copyOfExamples() {
  const project = new TestProject();
  for (const folder of ['solvers', 'generators', 'oracles', 'reports']) {
    fs.cpSync(packagePath(folder), project.path(folder), {
      recursive: true,
      filter: (file) => !/reports\/_/.test(file),
    });
  }
  return project;
}

/** Short runs always have few cases, which evidence.test.ts looks at. */
export const codesOf = (result) => result.warnings.map(({ code }) => code).filter((code) => code !== 'few-cases');

export const processesWith = (text) =>
  execFileSync('ps', ['-A', '-ww', '-o', 'stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(text) && !line.startsWith('Z'));

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 2400) throw new Error(`never came true: ${condition}`);
    await sleep(50);
  }
}
