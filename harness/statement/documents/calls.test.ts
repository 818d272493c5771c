import { describe, expect, it } from 'vitest';
import type { Statement } from '../statement.js';
import { statementOf } from './read.js';

const read = async (text: string): Promise<Statement> => (await statementOf(Buffer.from(text), '-')) as Statement;
const pairsOf = ({ samples }: Statement): unknown[] => samples.map(({ input, output }) => [input, output]);
const LIMITS = '\n\nConstraints:\n1 <= k <= 9\n';
const example = (input: string, output: string, story = 'Count.'): Promise<Statement> =>
  read(`${story}\n\nExample 1:\nInput: ${input}\nOutput: ${output}\nExplanation: So it is.${LIMITS}`);

describe('the examples of a function', () => {
  it.each([
    ['a paste', `Add.\n\nExample 1:\nInput: xs = [1,2], s = "a<=b"\nOutput: 3${LIMITS}`],
    [
      'a <pre>',
      '<p>Add.</p><p><b>Example 1:</b></p><pre><b>Input:</b> xs = [1,\n 2], s = &quot;a&lt;=b&quot;\n<b>Output:</b> 3\n</pre>',
    ],
    [
      'a block',
      '<p>Add.</p><p>Example 1:</p><div class="example-block"><p><b>Input:</b> <span>xs = [1,2], s = "a&lt;=b"</span></p><p><b>Output:</b> <span>3</span></p></div>',
    ],
    [
      'a table',
      '# 합\n\n<h5>입출력 예</h5>\n<table><tr>\n<th>xs</th>\n<th>s</th><th>result</th></tr>\n<tr><td>[1, 2]</td><td><code>"a&lt;=b"</code></td><td>3</td></tr></table>',
    ],
    ['a table with tabs', '더합니다.\n입출력 예\nxs\ts\treturn\n[1, 2]\t“a<=b”\t3\n입출력 예 설명\n그렇습니다.'],
    ['a table with spaces', "더합니다.\n입출력 예\nxs s return\n[1, 2] 'a<=b' 3\n"],
    ['a table in Markdown', '## 입출력 예\n\n| xs | 글(s) | result |\n|---|---|---|\n| [1, 2] | a<=b | 3 |\n'],
  ])('are read from %s', async (_, text) => {
    const statement = await read(text);
    expect([statement.parameters, pairsOf(statement)]).toEqual([['xs', 's'], [['[1, 2]\n"a<=b"\n', '3\n']]]);
  });

  it('takes values that are not JSON, and the first of two results', async () => {
    expect(pairsOf(await example("k = 1,000, on = True, cs = ['a',None]", '2, cs = [1,_]'))).toEqual([
      ['1000\ntrue\n["a", null]\n', '2\n'],
    ]);
  });

  it('leaves out an example that cannot be read, and those of a class', async () => {
    const cut = await example('k = [1,2,...,9]', '3');
    expect([cut.parameters, cut.samples]).toEqual([['k'], []]);
    const ofClass = await example('\n["Box","put"]\n[[],[1]]', '[null,null]');
    expect([ofClass.parameters, ofClass.samples]).toEqual([undefined, []]);
  });

  it('leaves alone a program that reads assignments', async () => {
    const statement = await read(
      'Add.\nInput\nThe first line has a sum.\nOutput\nIts value.\nExample\nInput\nx = 1\nOutput\n1\n',
    );
    expect([statement.parameters, pairsOf(statement)]).toEqual([undefined, [['x = 1\n', '1\n']]]);
  });

  it.each([
    ['You may return the answer in any order.', { anyOrder: true }],
    ['If there are several, return any of them.', { manyAnswers: 'If there are several, return any of them.' }],
    ['Answers within 10^-5 of the actual answer will be accepted.', { tolerance: 1e-5 }],
    ['You can do the operations in any order, and return the cost.', {}],
  ])('finds how a result is judged: %s', async (story, judging) => {
    expect((await example('k = 1', '1', story)).judging).toEqual(judging);
  });
});

it('keeps the stars in an example, and drops a column that numbers the examples', async () => {
  const inputOf = async (text) => (await statementOf(Buffer.from(text), 'README.md')).samples[0].input;
  expect(await inputOf('# Signs\n\nReturn it.\n\nExample 1:\nInput: a = ["*","/","*"]\nOutput: 1\n')).toBe(
    '["*", "/", "*"]\n',
  );
  expect(await inputOf('# 수\n\n### 입출력 예\n\n| no | n | result |\n|---|---|---|\n| 예1 | 7 | 8 |\n')).toBe('7\n');
});
