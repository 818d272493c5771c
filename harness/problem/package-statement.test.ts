import { expect, it } from 'vitest';
import { TestProject } from '../tests/project.js';
import { inputsFromStatement } from './package-statement.js';

const STATEMENT = String.raw`\problemname{Sum}
Add the numbers.
\section*{Input}
The first line contains an integer $n$ ($1 \le n \le 10^5$).
The second line contains $n$ integers $a_1, \ldots, a_n$ ($0 \le a_i \le 10^9$).
\section*{Output}
Print the sum.`;

function read(statement, bounds) {
  const file = new TestProject({ 'problem.tex': statement }).path('problem.tex');
  const source = `INT(1, 10^5, n) NEWLINE REP(n, SPACE) INT(${bounds}) END NEWLINE`;
  const validators = [{ name: 'v.ctd', kind: 'checktestdata', source }];
  return inputsFromStatement(file, { samples: [{ input: '3\n4 9 4\n' }], validators }, undefined);
}

it('takes the bounds of a package from its statement', async () =>
  expect(await read(STATEMENT, '0, 10^9')).toMatchObject({ text: 'n:1..1e5; a[n]:0..1e9', reading: { guessed: [] } }));

it('passes over a statement whose draws the validator refuses, and a file that is no statement', async () =>
  expect([await read(STATEMENT, '4, 9'), await read('To be written.', '0, 10^9')]).toEqual([undefined, undefined]));
