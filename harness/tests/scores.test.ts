import { expect, it } from 'vitest';
import { counted, TestProject, trustingWords } from './project.js';

const TRUSTED = await trustingWords();
const program = (answer) => `const n = Number(require('fs').readFileSync(0, 'utf8'));\nconsole.log(${answer});\n`;
const TWICE = {
  'generators/twice.ts': `import { problem } from 'banrye';
export default problem({ format: 'n:1..30', samples: [{ input: '5\\n', output: '10\\n' }] });`,
  'oracles/twice.ts': `import { solver } from 'banrye';\nexport default solver({ solve: ({ n }) => 2 * n });`,
};

it('scores everyone on one set, which no seed changes, and which stays once it is given out', async () => {
  const files = {
    ...TWICE,
    'class/right.js': program('2 * n'),
    'class/one.js': program('n > 1 ? 2 * n : 0'),
    'class/never.js': program('2 * n + 1'),
    'late.js': program('n === 17 ? 1 : 2 * n'),
  };
  const [project, other] = [new TestProject(files), new TestProject(files)];
  const add = (where, source, seed) =>
    where.json(['add', 'twice', source, ...counted(300), '--seed', seed, ...TRUSTED]);
  const [{ results, groups }] = await Promise.all([add(project, 'class', '1'), add(other, 'class', '2')]);
  expect(results.map(({ candidate, score }) => `${candidate} ${score.passed}/${score.tests}`).sort()).toEqual([
    'never.js 0/4',
    'one.js 3/4',
    'right.js 4/4',
  ]);
  expect(groups.find(({ candidates }) => candidates[0] === 'one.js')).toMatchObject({
    says: { en: expect.stringMatching(/whenever n = 1$/) },
    example: { input: '1\n', expected: '2\n', actual: '0\n' },
  });
  const testsIn = (where) => JSON.parse(where.read('reports/_scores/twice.json')).tests;
  expect(testsIn(other)).toEqual(testsIn(project));

  const rows = async (where) => {
    await where.json(['report', '--csv', 'grades.csv', '--score-tests', 'set']);
    return where
      .read('grades.csv')
      .trim()
      .split('\r\n')
      .slice(1)
      .map((row) => /,(\d*,\d+),[^,]*$/.exec(row)[1]);
  };
  expect(await rows(project)).toEqual(['0,4', '3,4', '4,4']);
  expect([project.read('set/1.in'), project.read('set/2.out')]).toEqual(['5\n', '2\n']);
  for (const where of [project, other]) {
    await add(where, 'late.js', '1');
    await where.json(['fuzz', ...counted(50), ...TRUSTED]);
  }
  expect(await rows(project)).toEqual(['4,4', '0,4', '3,4', '4,4']);
  expect(await rows(other)).toEqual(['4,5', '0,5', '4,5', '5,5']);
});

it('gives a late mistake its test at once, or else says what to run', async () => {
  const project = new TestProject({
    ...TWICE,
    'class/right.js': program('2 * n'),
    'class/never.js': program('2 * n + 1'),
    'class/unseen.js': program('n > 18 && n < 29 ? 0 : 2 * n'),
    'late/late.js': program('n === 17 ? 1 : 2 * n'),
    'later/later.js': program('n > 18 && n < 29 ? 1 : 2 * n'),
  });
  const run = (cases, ...words) => project.run([...words, ...counted(cases), '--jobs', '1', ...TRUSTED]);
  const scores = () =>
    Object.values(JSON.parse(project.read('reports/_scores/twice.json')).programs)
      .map(({ verdicts }) => `${verdicts.filter((verdict) => verdict === 'OK').length}/${verdicts.length}`)
      .sort();
  await run(1, 'add', 'twice', 'class');
  expect(scores()).toEqual(['0/4', '4/4', '4/4']);
  expect((await run(300, 'add', 'twice', 'late')).stderr).not.toContain('full marks');
  expect(scores()).toEqual(['0/5', '4/5', '5/5', '5/5']);
  expect((await run(300, 'add', 'twice', 'later')).stderr).toMatch(/later\.js: full marks.*run: banrye fuzz twice/);
  expect(scores()).toEqual(['0/5', '4/5', '5/5', '5/5', '5/5']);
  await run(1, 'fuzz', 'twice');
  expect(scores()).toEqual(['0/6', '5/6', '5/6', '5/6', '6/6']);
});
