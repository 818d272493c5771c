import { beforeAll, describe, expect, it } from 'vitest';
import { build } from '../../build/build.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { Runner } from '../../exec/runner.js';
import {
  AMPLE_TIME,
  asCandidates,
  counted,
  cpp,
  fixture,
  hasLanguage,
  java,
  js,
  python,
  sumProblem,
  TestProject,
} from '../project.js';

const hasAll = (await Promise.all(['cpp', 'java', 'python', 'rust'].map(hasLanguage))).every(Boolean);
const CASES = 1000;
/** A thousand fresh starts of a runtime take minutes, so the slow ones get fewer. */
const freshCasesOf = (name) => (/\.(cpp|rs)$/.test(name) ? CASES : process.env.CI ? 200 : 20);

/** Programs that leak state, and the runner that each must end on. `SKEW` is where a wrong twin goes wrong. */
const LEAKY = {
  'globals.cpp': 'snapshot',
  'heap.cpp': 'snapshot',
  'iostream.cpp': 'snapshot',
  'read.cpp': 'snapshot',
  'mmap.cpp': 'snapshot',
  'exit.cpp': 'snapshot',
  'closes.cpp': 'snapshot',
  'threads.cpp': 'snapshot',
  'rand.cpp': 'snapshot',
  'reads-early.cpp': 'snapshot',
  'tables.cpp': 'snapshot',
  'wide.cpp': 'snapshot',
  'tables.java': 'loader',
  'tables.py': 'reuse',
  'statics.java': 'loader',
  'nested.java': 'loader',
  'statics.rs': 'snapshot',
  'exit.java': 'loader',
  'thread.java': 'loader',
  'modules.py': 'reuse',
  'open.py': 'reuse',
  'os.py': 'reuse',
  'class-state.py': 'fork',
  'exit.cjs': 'reuse',
  'late.cjs': 'reuse',
};
const sourceOf = (name, skew) => fixture(`leaky/${name}`).replace('SKEW', skew);
const inputOf = (at) =>
  `${1 + (at % 9)}\n${Array.from({ length: 1 + (at % 9) }, (_, place) => (at * 37 + place) % 1001).join(' ')}\n`;
const sumOf = (input) =>
  input
    .split(/\s/)
    .slice(1)
    .reduce((sum, token) => sum + Number(token), 0);

describe.runIf(hasAll)('programs that leak state', () => {
  let host = null;
  let run = null;
  beforeAll(async () => {
    ({ host } = await prepareHost('auto'));
    const programs = Object.fromEntries(Object.keys(LEAKY).map((name) => [name, sourceOf(name, '0')]));
    run = await new TestProject(sumProblem(), asCandidates(programs)).fuzz([...counted(CASES), ...AMPLE_TIME]);
  });

  it.each(Object.entries(LEAKY))('%s, when right, is not accused, and ends on %s', (name, runner) => {
    expect(run.of[name]).toMatchObject({ verdict: 'OK', cases: CASES, runner });
  });

  it.each(Object.entries(LEAKY))('%s, when wrong, fails the same cases on %s as when fresh', async (name, rung) => {
    const order = { host, language: languageOf(name), allowance: { seconds: 5, megabytes: 256 } };
    const { program } = await build(
      sourceOf(name, '(n / 8 | 0)'.replace('/', name.endsWith('.py') ? '//' : '/')),
      order,
    );
    const runner = new Runner(host, program);
    runner.stepDown(program.warm.findIndex((each) => each.name === rung));
    const inputs = Array.from({ length: CASES }, (_, at) => inputOf(at));
    const [warm, fresh] = [[], []];
    while (warm.length < CASES)
      warm.push(...(await runner.warm(inputs.slice(warm.length), 20)).map(({ stdout }) => Number(stdout)));
    for (const input of inputs.slice(0, freshCasesOf(name)))
      fresh.push(Number((await runner.fresh({ input, cpuSeconds: 10 })).stdout));
    runner.close();
    expect(warm).toEqual(inputs.map((input) => sumOf(input) + Number(Number.parseInt(input, 10) >= 8)));
    expect(fresh).toEqual(warm.slice(0, fresh.length));
  });

  it.each([
    ['a.cpp', cpp('if (n == 2) abort();\nif (n == 4) for (volatile int i = 0;; i = 0) {}')],
    ['a.py', python('import os\nif n == 2: os.abort()\nwhile n == 4: pass')],
    ['a.js', js('if (n === 2) null.x;\nwhile (n === 4);')],
    ['a.java', java('if (n == 2) Runtime.getRuntime().halt(1);\nwhile (n == 4);')],
  ])('%s loses one case to a crash or a hang, not the batch', async (name, source) => {
    const { program } = await build(source, {
      host,
      language: languageOf(name),
      allowance: { seconds: 5, megabytes: 256 },
    });
    const runner = new Runner(host, program);
    const inputs = [0, 1, 2, 3, 4].map(inputOf);
    const kinds = [];
    while (kinds.length < inputs.length)
      kinds.push(...(await runner.warm(inputs.slice(kinds.length), 3)).map(({ kind }) => kind));
    runner.close();
    expect(kinds).toEqual(['output', 'fault', 'output', 'stuck', 'output']);
  });

  it('are caught by the fresh repeats when only a fresh process fails', async () => {
    const project = new TestProject(sumProblem(), {
      'a.cpp': cpp('sum += n >= 3 && n < 99 && !getenv("BANRYE_RUNNER");'),
    });
    const result = await project.json(['check', 'sum', 'a.cpp', '--time', '1h', '--shrink-time', '0']);
    expect(result.verdict).toBe('WA');
  });

  it('run in a fresh process for every case under --runner fresh', async () => {
    const project = new TestProject(sumProblem(), { 'a.cpp': cpp('sum += !!getenv("BANRYE_RUNNER");') });
    for (const runner of ['auto', 'fresh']) {
      expect(await project.json(['check', 'sum', 'a.cpp', '--cases', '50', '--runner', runner])).toMatchObject({
        verdict: 'OK',
        runner: 'fresh',
        cases: 50,
      });
    }
  });
});
