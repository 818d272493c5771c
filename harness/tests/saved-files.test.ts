// Files as people save them. Those of every language are in full/.
import fs from 'node:fs';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { VISUAL_STUDIO } from '../build/visual-studio.js';
import { codesOf, js, sumProblem, TestProject, WRONG_JS } from './project.js';

it('keeps the checked-in copy byte for byte, and says what it adapted', async () => {
  const bytes = iconv.encode(`// 똠\r\n${js()}`, 'cp949');
  const project = new TestProject(sumProblem(), { "내 '풀이' [1]/-a b.JS": bytes });
  const result = await project.json(['add', 'sum', '--cases', '5', '--', "내 '풀이' [1]/-a b.JS"]);
  expect(result).toMatchObject({ status: 0, adapted: 'read as CP949; made the line ends LF' });
  expect(fs.readFileSync(project.path('solvers/sum/-a b.JS'))).toEqual(bytes);
});

it('puts what a judge would reject in the headline, and fails on it under --strict', async () => {
  const project = new TestProject(sumProblem(), { 'a.js': `\n${js().replace('(0,', "('in.txt',")}` });
  const words = ['check', 'sum', 'a.js', '--cases', '20'];
  expect(await project.run(words)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('logic OK; a judge would reject line 2'),
  });
  const strict = await project.json([...words, '--strict']);
  expect([strict.status, strict.verdict, codesOf(strict)]).toEqual([1, 'RE', ['local-file']]);
});

it.each([
  ['CRLF and a mark', '\uFEFF3\r\n4 5 6\r\n'],
  ['blank lines and spaces', '\n 3 \n\n4  5\t6 \n\n\n'],
  ['UTF-16 and no last newline', iconv.encode('3\r\n4\u00A05 6', 'utf16le', { addBOM: true })],
])('reads an --input with %s', async (_, content) => {
  const project = new TestProject(sumProblem(), { 'a.js': WRONG_JS, 'case.in': content });
  const { counterexample } = await project.json(['check', 'sum', 'a.js', '--input', 'case.in', '--shrink-time', '0']);
  expect(counterexample.input).toBe('3\n4 5 6\n');
});

it.each([
  ['scanf_s("%s %d %c", word, sizeof(word),\n &n, &c, 1);', 'scanf("%s %d %c", word, &n, &c\n);'],
  ['scanf_s("%*s %d", &n); // scanf_s("%s", a, 1)', 'scanf("%*s %d", &n); // scanf_s("%s", a, 1)'],
  ['strcpy_s(a, 10, b); __int64 x;', 'strcpy(a, b); long long x;'],
])('rewrites %j on the same lines', (before, after) => {
  expect(VISUAL_STUDIO.apply(before)).toBe(after);
});
