// The replies here were written by a model, and are replayed by a script.

import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { counted, hasLanguage, js, TestProject, trustingWords } from './project.js';

const statement = ({ output = 'Print the sum.', answer = '24', more = '' } = {}) => `# Sum

Add the numbers.

## Input

The first line contains an integer N. The second line contains N integers A_1, A_2, ..., A_N. ${more}

## Constraints

- 1 ≤ N ≤ 8
- 0 ≤ A_i ≤ 9

## Output

${output}
${answer && `\n## Sample Input 1\n\n\`\`\`\n5\n3 1 4 9 7\n\`\`\`\n\n## Sample Output 1\n\n\`\`\`\n${answer}\n\`\`\`\n`}`;

const fenced = (code) => `Here is the program.\n\n\`\`\`python\n${code}\n\`\`\`\n\nIt follows the statement.\n`;
const reading = (rest) => fenced(`n = int(input())\na = list(map(int, input().split()))\n${rest}`);
const RIGHT = {
  'brute-1': reading('print(sum(a))'),
  'brute-2': reading('total = 0\nfor x in a:\n    total += x\nprint(total)'),
  // It is too lax, since it has no bounds.
  validator: reading('assert len(a) == n'),
};
const MISREAD = reading('print(sum(set(a)))');
const WRONG = 'if (n >= 6) sum++;';

/** It keeps each request, and prints the reply for that try, or else the role's usual one. */
const MODEL = `request=$(cat)
name=$(printf '%s\\n' "$request" | sed -n '1s/^banrye request: //p' | sed 's/,* /./g')
printf '%s\\n' "$request" > "asked/$name"
echo "$name" >> log
cat "replies/$name" 2>/dev/null || cat "replies/\${name%%.*}"
`;

const TRUST = await trustingWords();
const words = (file = 'a.js') => ['check', file, '--jobs', '1', ...counted(80), ...TRUST];
const asking = (file = 'a.js') => [...words(file), '--ask', 'sh model.sh'];

function contestant(mistake, replies = {}, files = {}) {
  const project = new TestProject(
    { 'a.js': js(mistake), 'README.md': statement(), 'model.sh': MODEL, log: '', 'asked/.keep': '' },
    Object.fromEntries(Object.entries({ ...RIGHT, ...replies }).map(([name, text]) => [`replies/${name}`, text])),
    files,
  );
  return Object.assign(project, {
    asked: () => project.read('log').split('\n').filter(Boolean).sort(),
    judge(name) {
      const hash = fs.readdirSync(project.path('reports/_judges')).find((each) => !each.startsWith('.'));
      return project.path('reports/_judges', hash, name);
    },
  });
}

describe.runIf(await hasLanguage('python'))('--ask', () => {
  it('finds a mistake, says who judged, and keeps the judges for every later command', async () => {
    const notes = `\n## Notes\n\n\`\`\`\n${js(WRONG)}\n\`\`\`\n`;
    const files = { 'README.md': statement() + notes, 'b.js': js(), 'own.js': js() };
    const project = contestant(WRONG, { 'brute-1.try.1': reading('print(max(a))') }, files);
    const { status, stdout } = await project.run(asking());
    expect(status).toBe(1);
    expect(stdout).toContain(`written by a model: brute-1.py, brute-2.py, validator.py in ${project.judge('')}`);
    expect(stdout).toContain('A model wrote the judges.');
    const asked = ['brute-1.try.1', 'brute-1.try.2', 'brute-2.try.1', 'validator.try.1'];
    expect(project.asked()).toEqual(asked);
    expect(project.read('asked/brute-1.try.2')).toMatch(/max\(a\).*sample 1 is wrong.*\b9\b.*\b24\b/s);
    expect(project.read('asked/brute-2.try.1')).toMatch(/1 ≤ N ≤ 8.*3 1 4 9 7/s);
    expect(project.read('asked/brute-2.try.1')).not.toContain('sum++');

    const { counterexample } = await project.json(words());
    expect(counterexample).toMatchObject({ judgedBy: 'model', legality: 'statement', verdict: 'WA' });
    expect(fs.readFileSync(`${counterexample.path}/README.md`, 'utf8')).toContain('A model wrote the judges.');
    expect((await project.json(['replay', counterexample.id, ...TRUST])).results[0].status).toBe('fails');
    expect((await project.json(['new', 'kept', '--from', 'a.js'])).error).toMatch(/a model wrote those in/);
    const unconfined = await project.json(['check', 'a.js'], { BANRYE_WITHOUT: 'bubblewrap' });
    expect(unconfined.error).toMatch(/no sandbox/);

    fs.appendFileSync(project.judge('brute-1.py'), '# mine\n');
    expect(await project.json(asking('b.js'))).toMatchObject({ status: 0, verdict: 'OK' });
    expect(project.asked()).toEqual(asked);
    expect(fs.readFileSync(project.judge('brute-1.py'), 'utf8')).toContain('# mine');

    const own = await project.json([...words(), '--oracle', 'own.js']);
    expect(own.counterexample).toMatchObject({ judgedBy: 'oracle', legality: 'statement' });
  });

  it('shows two brute forces the input on which they differ, and takes the correction', async () => {
    const project = contestant('', { 'brute-2.try.1': MISREAD });
    expect(await project.json(asking())).toMatchObject({ status: 0, verdict: 'OK', dispute: null });
    expect(project.read('asked/brute-2.dispute')).toMatch(/set\(a\).*another answer.*Yours gives/s);
  });

  it('accuses no one where they still differ, or where one crashes or is too slow', async () => {
    const stubborn = contestant('', { 'brute-1': MISREAD });
    const { stdout } = await stubborn.run(asking());
    expect(stdout).toMatch(/^OK +a\.js/m);
    expect(stdout).toContain('says nothing of your program');

    const giveUp = 'if n == 2: a[n]\nif n >= 6: raise RecursionError\nprint(sum(a))';
    const result = await contestant(WRONG, { 'brute-2': reading(giveUp) }).json(asking());
    expect(result).toMatchObject({ status: 0, verdict: 'OK', evidence: 'partial' });
    expect(Object.keys(result.tried.unjudged).sort()).toEqual(['oracle-failed', 'unanswered']);
  });

  it('ends on prose, and then asks only for what is missing', async () => {
    const project = contestant('', { 'brute-2': 'I am sorry, but I cannot help.', validator: fenced('print("ok")') });
    const { status, error } = await project.json(asking());
    expect(status).toBe(2);
    expect(error).toMatch(/no usable brute-2\.py in 3 tries.*no Python program.*I am sorry/);
    expect(project.read('asked/validator.try.2')).toContain('garbage');
    project.write({ log: '', 'replies/brute-2': RIGHT['brute-2'], 'replies/validator': RIGHT.validator });
    expect((await project.json(asking())).verdict).toBe('OK');
    expect(project.asked()).toEqual(['brute-2.try.1', 'validator.try.1']);
  });

  it('filters by the validator, which vouches for nothing', async () => {
    const validator = reading('assert len(a) == n and sum(a) % 2 == 0');
    const more = 'It is guaranteed that the robot can reach the goal.';
    const project = contestant('if (sum % 2 || n >= 6) sum++;', { validator }, { 'README.md': statement({ more }) });
    const { counterexample, unread, format } = await project.json(asking());
    expect(counterexample).toMatchObject({ legality: 'guessed', input: expect.stringMatching(/^6\n/) });
    expect([unread, format]).toEqual([[more], 'N:1..8; A[N]:0..9']);
  });

  it('asks for a checker where several answers are right', async () => {
    const output = 'Print one of the numbers. If there are multiple answers, print any of them.';
    const checker = `import sys
a = open(sys.argv[1]).read().split()[1:]
sys.exit(0 if open(sys.argv[2]).read().strip() in a else 1)`;
    const project = contestant(
      '',
      {
        'brute-1': reading('print(a[0])'),
        'brute-2': reading('print(a[-1])'),
        'checker.try.1': fenced('print("right")'),
        checker: fenced(checker),
      },
      { 'README.md': statement({ output, answer: '4' }), 'a.py': 'input()\nprint(max(input().split()))\n' },
    );
    const result = await project.json(asking('a.py'));
    expect(result).toMatchObject({ status: 0, verdict: 'OK', dispute: null });
    expect(result.tried.passed).toBeGreaterThan(50);
    expect(project.asked()).toContain('checker.try.2');
  });

  it('has functions written for a function', async () => {
    const readme = `# Sum\n\nReturn the sum of nums.\n\n**Example 1:**\n\n\`\`\`\nInput: nums = [3,1,4]\nOutput: 8\n\`\`\`\n\n**Constraints:**\n\n- 1 <= nums.length <= 8\n- 0 <= nums[i] <= 9\n`;
    const method = (body) => `class Solution:\n    def total(self, nums):\n        return ${body}\n`;
    const project = contestant(
      '',
      {
        'brute-1': fenced(method('sum(nums)')),
        'brute-2': fenced(method('sum(reversed(nums))')),
        validator: fenced('import json\nassert 1 <= len(json.loads(input())) <= 8'),
      },
      { 'README.md': readme, 'a.py': method('sum(nums[:4])') },
    );
    const { counterexample } = await project.json(asking('a.py'));
    expect(counterexample).toMatchObject({ judgedBy: 'model', call: expect.stringMatching(/^total\(/) });
    expect(project.read('asked/brute-1.try.1')).toContain('def total(self, nums):');
  });

  it('asks nothing without a statement, an answered sample or a sandbox', async () => {
    const project = contestant('');
    const unconfined = await project.json(['check', 'a.js', '--ask', 'sh model.sh'], { BANRYE_WITHOUT: 'bubblewrap' });
    expect(unconfined.error).toMatch(/no sandbox/);
    project.write({ 'README.md': statement({ answer: '' }) });
    expect((await project.json(asking())).error).toMatch(/needs a sample with its answer/);
    fs.rmSync(project.path('README.md'));
    expect((await project.json(asking())).error).toMatch(/needs the problem's statement/);
    expect(project.asked()).toEqual([]);
  });
});
