// The online judges, by the words that people put in their paths and by the links to their problems.

interface Site {
  readonly name: string;
  readonly word: RegExp;
  /** Matches a link in its plain form. */
  readonly problem: RegExp;
}

/** A short word must stand apart from other letters, and a long one may be a part of a name. */
const words = (short: string, long: string): RegExp => new RegExp(`(?<![a-z])(?:${short})(?![a-z])|${long}`, 'i');

const SITES: readonly Site[] = [
  { name: 'BOJ', word: words('boj|bj', 'ba[ec]+kjoon|acmicpc|백준'), problem: /^acmicpc\.net\/problem\/\d+$/ },
  {
    name: 'Programmers',
    word: words('pgs|pg|prg', 'programmers|프로그래머스'),
    problem: /^[\w.]*programmers\.co\.kr\/./,
  },
  { name: 'SWEA', word: words('swea', 'sw.?expert'), problem: /^swexpertacademy\.com\/./ },
  { name: 'LeetCode', word: words('lc', 'leetcode|리트코드|릿코드'), problem: /^leetcode\.(com|cn)\/problems\// },
  { name: 'Codeforces', word: words('cf', 'codeforces|코드포스'), problem: /^codeforces\.com\/.*problem/ },
  { name: 'AtCoder', word: words('a[brg]c(?=\\d)', 'atcoder|앳코더'), problem: /^atcoder\.jp\/contests\// },
  { name: 'JUNGOL', word: words('jol', 'jungol|정올'), problem: /^jungol\.co\.kr\/./ },
  { name: 'CodeUp', word: /codeup|코드업/i, problem: /^codeup\.kr\/problem/ },
  { name: 'Softeer', word: /softeer|소프티어/i, problem: /^softeer\.ai\/./ },
  { name: 'Codetree', word: /codetree|코드트리/i, problem: /^codetree\.ai\/./ },
  { name: 'goorm', word: /goorm|구름level/i, problem: /^level\.goorm\.io\/./ },
  { name: 'CSES', word: /cses/i, problem: /^cses\.fi\/problemset\// },
  { name: 'Luogu', word: /luogu/i, problem: /^luogu\.com\.cn\/problem\// },
  { name: 'UVa', word: words('uva', 'onlinejudge\\.org'), problem: /^onlinejudge\.org\/./ },
  { name: 'POJ', word: words('poj', 'poj\\.org'), problem: /^poj\.org\/problem/ },
  { name: 'Timus', word: /timus/i, problem: /^acm\.timus\.ru\/problem/ },
];

/** One spelling for the links to one page. */
export const plainLink = (link: string): string =>
  link
    .toLowerCase()
    .replace(/^(https?:\/\/)?(www\.)?/, '')
    .replace(/^(?:boj\.kr|icpc\.me|acmicpc\.net\/problem)\/(\d+).*/, 'acmicpc.net/problem/$1')
    .replace(/#.*|[/.,]+$/, '');

export const linksIn = (text: string): string[] =>
  (text.match(/(?:https?:\/\/|\b(?=boj\.kr\/|acmicpc\.net\/))[\w./?=&%#~+:-]+/gi) ?? []).map(plainLink);

export const siteOfLink = (link: string): string | undefined => SITES.find(({ problem }) => problem.test(link))?.name;

/** The judge that the first of these names to mention any stands for. A name that mentions several stands for none. */
export function siteOfNames(names: readonly string[]): string | undefined {
  const named = names.map((name) => SITES.filter(({ word }) => word.test(name))).find((sites) => sites.length > 0);
  return named?.length === 1 ? named[0].name : undefined;
}

export const withoutSiteWords = (name: string): string =>
  SITES.reduce((rest, { word }) => rest.replace(word, ''), name);
