import { execSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { packagePath } from '../../bundle.js';
import { asCandidates, hasTool, sumProblem, TestProject, WRONG_JS } from '../project.js';

it.runIf(await hasTool('bwrap'))('checks the candidates that a pull request adds, and no others', async () => {
  const project = new TestProject(sumProblem(), asCandidates({ 'old.js': WRONG_JS }));
  const commit = () =>
    execSync('git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm Add', {
      cwd: project.root,
    });
  commit();
  project.write(asCandidates({ '-$(new) one.js': '(', '_shared.js': '(' }));
  commit();
  project.command = ['bash', packagePath('.github/check-candidates.sh')];
  const { status, stdout } = await project.run(['HEAD^1']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('CE  -$(new) one.js on sum')]);
  expect(stdout).not.toMatch(/old.js|_shared/);
});
