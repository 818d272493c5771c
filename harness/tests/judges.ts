// Problems with judges and checkers of their own, for the tests of both tiers.
import fs from 'node:fs';
import { counted, js, sumProblem, TestProject, WRONG_JS } from './project.js';

export function withJudge(files) {
  const project = new TestProject(sumProblem(), { 'right.js': js(), 'wrong.js': WRONG_JS });
  fs.rmSync(project.path('oracles/sum.ts'));
  project.write(files);
  return project;
}

export const verdictOf = async (checker, program, more = {}) => {
  const project = new TestProject(sumProblem(`checker: ${checker},`), { 'a.js': program, ...more });
  const { verdict, error, counterexample } = await project.json([
    'check',
    'sum',
    'a.js',
    ...counted(10),
    '--shrink-time',
    '0',
  ]);
  return error ?? [verdict, counterexample?.detail].filter(Boolean).join(' ');
};
