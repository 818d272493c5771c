import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { counted, TestProject, trustingWords } from './project.js';

const README = `# [level 1] 무거운 상자

### 문제 설명

<p>상자의 무게가 담긴 배열 weights와 정수 limit가 매개변수로 주어질 때, limit 이상인 상자의 수를 return 하도록 solution 함수를 완성해주세요.</p>

<h5>제한사항</h5>

<ul>
<li>weights의 길이는 1 이상 50 이하입니다.</li>
<li>weights의 원소는 1 이상 100 이하인 자연수입니다.</li>
<li>limit는 1 이상 100 이하인 자연수입니다.</li>
</ul>

<h5>입출력 예</h5>
<table><thead><tr><th>weights</th><th>limit</th><th>result</th></tr></thead>
<tbody><tr><td>[3, 9, 7]</td><td>5</td><td>2</td></tr><tr><td>[1]</td><td>4</td><td>0</td></tr></tbody></table>
`;
const RIGHT = `function solution(boxes, least) {
  console.log('noise');
  return boxes.splice(0).filter((box) => box >= least).length;
}
`;
const heavy = (sign) => `seen = []
def solution(weights, limit):
    print(weights)
    seen.extend(w for w in weights if w ${sign} limit)
    return len(seen)
`;
const CHECK = ['check', 'a.py', '--oracle', 'right.js', ...counted(200)];
const contestant = (sign) => new TestProject({ 'README.md': README, 'right.js': RIGHT, 'a.py': heavy(sign) });

describe('a function with its statement', () => {
  it('gets the smallest call, which replays, repeats by hand and is located', async () => {
    const project = contestant('>');
    const { status, counterexample } = await project.json([...CHECK, '--locate']);
    expect(status).toBe(1);
    expect(counterexample).toMatchObject({
      call: 'solution([1], 1)',
      input: '[1]\n1\n',
      expected: '1\n',
      actual: '0\n',
      legality: 'statement',
    });
    expect(counterexample.lines[0]).toBe(4);

    const { version, command, snippet } = JSON.parse(project.read(counterexample.path, 'finding.json'));
    expect(version).toBe(3);
    expect(project.read(counterexample.path, 'README.md')).toContain(snippet.trim());
    const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: counterexample.path, encoding: 'utf8' });
    expect(run('sh', '-c', command)).toBe('0\n');
    expect(run('python3', '-c', heavy('>') + snippet)).toMatch(/\n0\n$/);

    expect((await project.json(['replay', counterexample.id])).results).toMatchObject([
      { status: 'fails', call: 'solution([1], 1)' },
    ]);
    project.write({ 'a.py': heavy('>=') });
    expect(await project.json(['check', 'a.py', ...counted(200)])).toMatchObject({ status: 0, verdict: 'OK' });
  });

  it('is kept as a problem, to which a class is added', async () => {
    const project = contestant('>');
    expect((await project.json(['new', 'heavy', '--oracle', 'right.js'])).status).toBe(0);
    project.write({
      'hw/kim/solution.py': heavy('>'),
      'hw/lee/solution.js': `${RIGHT}require('./util.js');\n`,
      'hw/lee/util.js': 'function add(a, b) { return a + b; }\n',
      'hw/park/solution.py': 'x = 1\n',
    });
    const { results } = await project.json(['add', 'heavy', 'hw', ...counted(100), ...(await trustingWords())]);
    expect(results.map(({ verdict, counterexample }) => [verdict, counterexample?.call])).toEqual([
      ['WA', 'solution([1], 1)'],
      ['OK', undefined],
      ['CE', undefined],
    ]);
  });
});

describe('a function with no statement', () => {
  const method = (body, parameters = 'nums') =>
    `class Solution:\n    def work(self, ${parameters}):\n        ${body}\n`;
  const checked = (own, oracle, ...words) =>
    new TestProject({ 'a.py': own, 'b.py': oracle }).json([
      'check',
      'a.py',
      '--oracle',
      'b.py',
      ...words,
      ...counted(200),
    ]);
  const LIST = ['--format', 'nums[1..9]:0..9'];

  it('is judged by the argument that it changes', async () => {
    const { counterexample } = await checked(method('nums.reverse()'), method('nums.sort()'), ...LIST);
    expect(counterexample).toMatchObject({ call: 'work([0, 1])', expected: '[0, 1]\n', actual: '[1, 0]\n' });
  });

  it('may work in place while its oracle returns the list, and the other way round it may not', async () => {
    const programs = [method('nums.sort()'), method('return sorted(nums)')];
    expect((await checked(...programs, ...LIST)).verdict).toBe('OK');
    expect((await checked(...programs.toReversed(), ...LIST)).verdict).toBe('WA');
  });

  it.each([
    [method('return n - k', 'n, k'), method('return n - k', 'k, n'), 'n:1..9 k:1..9', 'Put them in one order'],
    [method('return 1'), 'print(len(input().split()))\n', LIST[1], 'would get one JSON value on each line'],
    ['def solution(nums):\n    print(1)\n', 'def solution(nums):\n    print(2)\n', LIST[1], 'returns nothing'],
  ])('refuses an oracle that could not judge it: %#', async (own, oracle, format, cause) => {
    expect((await checked(own, oracle, '--format', format)).error).toContain(cause);
  });

  it('is not held to an integer that JavaScript has rounded', async () => {
    const project = new TestProject({ 'a.py': method('return n', 'n'), 'b.js': 'function work(n) { return n; }\n' });
    const result = await project.json(['check', 'a.py', '--oracle', 'b.js', '--format', 'n:1..1e18', ...counted(200)]);
    expect(result).toMatchObject({ verdict: 'OK', evidence: 'partial' });
  });

  it('may return a list in any order', async () => {
    const programs = [method('return nums[::-1]'), method('return nums')];
    expect((await checked(...programs, ...LIST)).verdict).toBe('WA');
    expect((await checked(...programs, ...LIST, '--any-order')).verdict).toBe('OK');
  });

  it('takes a tree, whose shape is drawn and shrunk', async () => {
    const depth = (left) =>
      method(`return 1 + max(${left}, self.work(root.right)) if root else 0`, 'root: Optional[TreeNode]');
    const { counterexample } = await checked(depth('0'), depth('self.work(root.left)'), '--format', 'root[0..30]:0..9');
    expect(counterexample.input).toBe('[0, 0]\n');
  });

  it('is not held to an oracle that returns nothing', async () => {
    const oracle = method('for x in nums:\n            if x > 4: return x');
    expect((await checked(method('return next((x for x in nums if x > 4), -1)'), oracle, ...LIST)).verdict).toBe('OK');
  });

  it('asks which function is meant, and what its arguments are', async () => {
    const two = 'def first(nums):\n    return 1\ndef second(nums):\n    return 2\n';
    expect((await checked(two, method('return 2'), ...LIST)).error).toContain('first, second. Say which to call');
    expect((await checked(two, method('return 2'), ...LIST, '--function', 'second')).verdict).toBe('OK');
    expect((await checked(method('return 2'), method('return 2'))).error).toContain('the type of the parameter nums');
  });
});
