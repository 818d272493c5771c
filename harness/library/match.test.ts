import { expect, test } from 'vitest';
import { cluesOfPath } from './clues.js';
import { matchesOf } from './match.js';
import { linksIn } from './sites.js';

const ENTRIES = Object.entries({ 16236: '아기 상어', 2048: 'Hello, 2048!', 2024: '선분 덮기', 1234: '트리' }).map(
  ([number, title]) => ({
    folder: number,
    number,
    title,
    link: `acmicpc.net/problem/${number}`,
    site: 'BOJ',
    samples: {},
  }),
);

const matched = (file, head = '') =>
  matchesOf(ENTRIES, { ...cluesOfPath(file), links: { head: linksIn(head), body: [] }, samples: [] })
    .flat()
    .map(({ entry, isSure }) => `${entry.number}${isSure ? '' : '?'}`)
    .join();

test.each([
  ['/백준/Gold/16236. 아기 상어/아기 상어.cpp', '16236'],
  ['/x/16236. 아기 상어/a.cpp'.normalize('NFD'), '16236'],
  ['/x/boj16236.py', '16236'],
  ['/boj/2024/16236.cpp', '16236'],
  ['/x/Main_16236.java', '16236?'],
  ['/boj/2024/a.cpp', '2024?'],
  ['/boj/1234A.cpp', '1234?'],
  ['/백준/Gold/1234. 다른 문제/a.cpp', '1234?'],
  ['/백준/Gold/12100. 2048 （Easy）/2048 （Easy）.cpp', ''],
  ['/baekjoon/SWEA/D3/1234. 비밀번호/비밀번호.py', ''],
  ['/codeforces/1234/a.cpp', ''],
  ['/boj/20241234.cpp', ''],
])('%s points at %j', (file, numbers) => expect(matched(file)).toBe(numbers));

test('the link at the head of the statement goes before the path', () => {
  expect(matched('/boj/1234.cpp', '[문제 링크](https://www.acmicpc.net/problem/16236)')).toBe('16236');
  expect(matched('/x/a.cpp', 'boj.kr/16236')).toBe('16236');
  expect(matched('/boj/1234.cpp', 'https://www.acmicpc.net/problem/9999')).toBe('');
  expect(matched('/x/1234.cpp', 'https://school.programmers.co.kr/learn/courses/30/lessons/1234')).toBe('');
});
