import { describe, expect, test } from 'vitest';
import { statementOf } from './documents/read.js';
import { readingsOf } from './readings.js';

async function read(text, ...inputs) {
  const statement = await statementOf(Buffer.from(text), 'problem.md');
  const samples = inputs.map((input) => ({ input }));
  return readingsOf(statement, samples)[0];
}

const english = (input, story = 'Solve it.') => `${story}\n\n## Input\n\n${input}\n\n## Output\n\nPrint the answer.\n`;
const korean = (input, story = '답을 구하자.') =>
  `## 문제\n\n${story}\n\n## 입력\n\n${input}\n\n## 출력\n\n답을 출력한다.\n`;
const pictured = (picture, ...limits) =>
  `Solve it.\n\n## Constraints\n\n${limits.map((each) => `- ${each}`).join('\n')}\n\n## Input\n\nInput is given from Standard Input in the following format:\n\n\`\`\`\n${picture}\n\`\`\`\n\n## Output\n\nPrint the answer.\n`;
const whole = (notation) => ({ notation, unread: [], guessed: [] });

describe('an English statement with no samples', () => {
  test.each([
    [
      'The first line contains two integers n and k (1 ≤ k < n ≤ 2⋅10^5). The second line contains n distinct integers a_1, a_2, ..., a_n (|a_i| ≤ 10^9).',
      'n:2..2e5 k:1..n-1; a[n]:-1e9..1e9 distinct(a)',
    ],
    [
      'The first line contains t (1 ≤ t ≤ 1000) — the number of test cases. The first line of each test case contains an integer n (1 ≤ n ≤ 500). The second line contains a string s of length n, consisting of lowercase English letters. The sum of n over all test cases does not exceed 5000.',
      't:1..1000; t*(n:1..500; s[n]:"a-z") sum(n)<=5000',
    ],
    [
      'The first line contains n (2 ≤ n ≤ 2⋅105). The next line contains n integers a1, a2, ..., an (0 ≤ ai ≤ 109).',
      'n:2..2e5; a[n]:0..1e9',
    ],
    [
      'The first line contains n (2 ≤ n ≤ 99). Each of the next n - 1 lines contains two integers x and y (1 ≤ x, y ≤ n). It is guaranteed that the edges form a tree.',
      'n:2..99; tree(n)',
    ],
    [
      'The first line contains n and m (2 ≤ n ≤ 99, 1 ≤ m ≤ 200). Each of the next m lines contains three integers a, b and c (1 ≤ a, b ≤ n, 1 ≤ c ≤ 9). The graph is connected. It has no loops or multiple edges.',
      'n:2..99 m:1..200; graph(n, m, connected, c:1..9)',
    ],
    [
      'The first line contains two integers r and c (1 ≤ r, c ≤ 30). Each of the next r lines contains c characters. "." is a free cell, and "#" is a wall.',
      'r:1..30 c:1..30; s[r][c]:".#"',
    ],
    ['The only line contains two non-zero integers a and b (-9 ≤ a, b ≤ 9).', 'a:-9..9 a!=0 b:-9..9 b!=0'],
    ['The only line contains an integer n ($1 \\le n \\le 105$).', 'n:1..105'],
    ['The only line contains an integer n (1 ≤ n ≤ 230).', 'n:1..230'],
    ['The only line contains an odd integer n, which is between 3 and 99.', 'n:3..99 n%2==1'],
    ['The only line contains an integer n (1 ≤ n ≤ 105, n ≤ 10^6).', 'n:1..105'],
  ])('%s', async (input, notation) => expect(await read(english(input))).toEqual(whole(notation)));
});

describe('a Korean statement with no samples', () => {
  test.each([
    [
      '첫째 줄에 상자의 개수 N이 주어진다. N은 1 이상 200 이하의 자연수이다. 둘째 줄에 N개의 무게가 공백으로 구분되어 주어진다. 무게는 10억보다 작거나 같은 자연수 또는 0이다.',
      'N:1..200; a[N]:0..1e9',
    ],
    [
      '첫째 줄에 테스트 케이스의 개수 T(1 ≤ T ≤ 10)가 주어진다. 각 테스트 케이스는 한 줄로 이루어져 있고, 두 정수 A와 B가 주어진다. (0 < A < B < 1,000)',
      'T:1..10; T*(A:1..998 B:A+1..999)',
    ],
    [
      '첫째 줄에 단어가 주어진다. 단어는 알파벳 소문자 a, b로만 이루어져 있고, 길이는 50을 넘지 않는다.',
      's[1..50]:"ab"',
    ],
    [
      '입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 줄에는 정수 x, y가 주어진다. (1 ≤ x, y ≤ 9) 입력의 마지막 줄에는 0이 두 개 주어진다.',
      '1..10*(x:1..9 y:1..9); 0 0',
    ],
    [
      '첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄부터 N+1번째 줄까지 막대의 길이 L이 주어진다. 막대의 길이는 100 이하의 자연수이고, 모두 다르다.',
      'N:1..9; N*(L:1..100 distinct(L))',
    ],
  ])('%s', async (input, notation) => expect(await read(korean(input))).toEqual(whole(notation)));

  test.each([
    ['2만 5천', '25000'],
    ['1억 5천만', '15e7'],
    ['백만', '1e6'],
  ])('reads %s', async (words, bound) => {
    expect(await read(korean(`첫째 줄에 N이 주어진다. N은 ${words} 이하의 자연수이다.`))).toEqual(
      whole(`N:1..${bound}`),
    );
  });

  test('reads decomposed letters as composed ones', async () => {
    expect(await read(korean('첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다.').normalize('NFD'))).toEqual(whole('N:1..9'));
  });

  test('takes bounds and kinds of query from the story', async () => {
    const story =
      '칸이 N(1 ≤ N ≤ 50)개 있다.\n\n- 1 p: p번 칸을 칠한다. (1 ≤ p ≤ N)\n- 2 l r: 칠한 칸을 센다. (1 ≤ l ≤ r ≤ N)';
    const input = '첫째 줄에 N과 Q(1 ≤ Q ≤ 70)가 주어진다. 다음 Q개의 줄에 쿼리가 주어진다.';
    expect(await read(korean(input, story))).toEqual(whole('N:1..50 Q:1..70; Q*(1 p:1..N | 2 l:1..50 r:l..N)'));
  });

  test('takes the widest subtask where nothing else gives a bound', async () => {
    const text = `${korean('첫째 줄에 정수 N이 주어진다.')}\n## 서브태스크\n\n- 1 ≤ N ≤ 10\n- 1 ≤ N ≤ 5000\n- 1 ≤ N ≤ 70\n`;
    expect(await read(text)).toEqual(whole('N:1..5000'));
  });
});

describe('a picture of the input', () => {
  test.each([
    [
      ['N K\nA_1 A_2 ... A_N', '1 ≤ K ≤ N ≤ 9', '1 ≤ A_1 < A_2 < ... < A_N ≤ 99'],
      'N:1..9 K:1..N; A[N]:1..99 distinct(A) sorted(A)',
    ],
    [
      ['N\nx_1 y_1\n:\nx_N y_N', '1 ≤ N ≤ 9', '0 ≤ x_i, y_i ≤ 99', '(x_i, y_i) ≠ (x_j, y_j) (i ≠ j)'],
      'N:1..9; N*(x:0..99 y:0..99 distinct(x,y))',
    ],
    [['H W\nS_1\n:\nS_H', '1 ≤ H, W ≤ 9', '|S_i| = W', 'S_i consists of `o` and `x`.'], 'H:1..9 W:1..9; S[H][W]:"ox"'],
    [
      ['N\nP_1\n:\nP_N', '1 ≤ N ≤ 9', '(P_1, ..., P_N) is a permutation of (1, 2, ..., N).'],
      'N:1..9; N*(P:1..N distinct(P))',
    ],
  ])('%s', async (parts, notation) => expect(await read(pictured(...parts))).toEqual(whole(notation)));
});

describe('what is not understood', () => {
  const LIST =
    'The first line contains n (1 ≤ n ≤ 9). The second line contains n integers a_1, ..., a_n (1 ≤ a_i ≤ 99).';

  test.each([
    'It is guaranteed that an answer exists.',
    'At least one of the numbers is even.',
    'If n is odd, then a_i ≤ 5.',
    'No three neighbours rise.',
    'The input is generated so that an answer exists.',
    'The given array is a palindrome.',
    'The integers are given from smallest to largest.',
    'The array is good (for example, 1 2 1).',
    'The answer fits in a 32-bit integer.',
    'The input is such that the answer is an integer.',
  ])('is listed, and limits nothing: %s', async (sentence) => {
    expect(await read(english(`${LIST} ${sentence}`))).toEqual({ ...whole('n:1..9; a[n]:1..99'), unread: [sentence] });
  });

  test.each(['You are given an array of n distinct integers.', 'There are n towers, and no two have the same height.'])(
    'is listed from the story: %s',
    async (sentence) => expect((await read(english(LIST, sentence))).unread).toEqual([sentence]),
  );

  test('is listed from the story and the output too', async () => {
    const sentence = '항상 답이 존재하는 경우만 입력으로 주어진다.';
    expect((await read(korean('첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다.', sentence))).unread).toEqual([sentence]);
  });

  test('includes a bound that a sample breaks, whose field is then guessed', async () => {
    const reading = await read(english('The only line contains an integer n (1 ≤ n ≤ 10).'), '700\n');
    expect(reading).toEqual({
      notation: 'n:1..1000',
      unread: ['The only line contains an integer n (1 ≤ n ≤ 10).'],
      guessed: ['n'],
    });
  });
});

test('the samples give the shape of a line that is only described', async () => {
  const input = '첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 20) 다음 N개의 줄에 지도가 주어진다. 0은 땅, 1은 물이다.';
  expect(await read(korean(input), '2 3\n010\n110\n')).toEqual(whole('N:1..20 M:1..20; s[N][M]:"01"'));
  expect(await read(korean(input), '2 3\n0 1 0\n1 1 0\n')).toEqual(whole('N:1..20 M:1..20; a[N][M]:0..1'));
  expect((await read(korean(input))).unread).toEqual(['다음 N개의 줄에 지도가 주어진다.']);
});

describe('how answers are judged', () => {
  const judgingOf = async (output, banner = '') => {
    const text = `${banner}\n\nSolve it.\n\nInput\n\nThe only line contains n (1 ≤ n ≤ 9).\n\nOutput\n\n${output}\n`;
    return (await statementOf(Buffer.from(text), 'problem.txt')).judging;
  };

  test('a number in the task is no tolerance, and of two tolerances the larger counts', async () => {
    expect(await judgingOf('Count the pairs whose absolute difference is less than 0.5.')).toEqual({});
    expect(await judgingOf('The relative error may be 10^{-9}, or the absolute error 10^{-2}.')).toEqual({
      tolerance: 0.01,
    });
  });

  test('any answer may come in any case', async () => {
    const sentence = 'If there are multiple answers, print any of them, and you can print each letter in any case.';
    expect(await judgingOf(sentence)).toEqual({ ignoreCase: true, manyAnswers: sentence });
  });

  test('a limit may have its digits in groups', async () => {
    expect(await judgingOf('Print n.', 'Time limit: 2 500 ms\nMemory limit: 262 144 KB')).toEqual({
      seconds: 2.5,
      megabytes: 256,
    });
  });
});

test('lists a sentence that tells of a repeat which the layout lacks', async () => {
  const sentence = 'Each day starts with a line with an integer N (1 ≤ N ≤ 10).';
  const text = english(`The first line contains an integer T (1 ≤ T ≤ 10). ${sentence}`);
  const [{ notation, unread }] = readingsOf(await statementOf(Buffer.from(text), 'a.md'), [{ input: '1\n3\n' }]);
  expect(notation.includes('T*(') || unread.includes(sentence)).toBe(true);
});
