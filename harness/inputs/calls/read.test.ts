import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { buildAsSaved } from '../../build/adapt.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { packagePath } from '../../bundle.js';
import { Runner } from '../../exec/runner.js';
import { hasLanguage } from '../../tests/project.js';
import { runEach } from '../programs/recorder.js';
import { withMarkedComparisons } from './comparisons.js';
import { readCalls } from './read.js';

/** For each notation, the body of a validator, with one call on each line. */
const VALIDATORS = {
  'n:0..20; a[2^n]:0..9; p[2^n-1]:0..i-1': `
    int n = Int(0, 20); Endl();
    SpacedInts(1 << n, 0, 9);
    for (int i = 1; i < 1 << n; i++) { if (i > 1) Space();
      int p = Int(0, i - 1); }
    Endl();`,
  'T:1..1000; T*(n:1..2e5; a[n]:1..1e9) sum(n)<=3e5': `
    int T = Int(1, 1000), sum = 0; Endl();
    while (T--) {
      int n = Int(1, 200000); Endl(); sum += n;
      SpacedInts(n, 1, 1000000000); }
    assert(sum <= 300000);`,
  'r:1..1e5 c:1..1e5 r*c<=1e6; r*(a[c]:0..1)': `
    int r = Int(1, 100000); Space();
    int c = Int(1, 100000); Endl(); assert(1LL * r * c <= 1000000);
    while (r--) SpacedInts(c, 0, 1);`,
  'n:2..1e5; tree(n, from 0)': `
    int n = Int(2, 100000); Endl(); vector<int> top(n); iota(top.begin(), top.end(), 0);
    for (int i = 1; i < n; i++) {
      int a = Int(0, n - 1); Space();
      int b = Int(0, n - 1); Endl();
      while (top[a] != a) a = top[a];
      while (top[b] != b) b = top[b];
      if (a == b) die("a cycle");
      top[a] = b; }`,
  'n:1..1e5; a[n]:1..n distinct(a)': `
    int n = Int(1, 100000); Endl();
    AssertUnique(SpacedInts(n, 1, n));`,
  'q:1..1e5; q*((0 l:1..99 r:1..99 l<r | 1) kind!=1 or count(kind,0)>=count(kind,1))': `
    int q = Int(1, 100000), size = 0; Endl();
    while (q--) {
      if (int(Int(0, 1)) == 1) assert(--size >= 0);
      else { size++; Space();
        int l = Int(1, 99); Space();
        int r = Int(1, 99); assert(l < r); }
      Endl(); }`,
  's[1..5e5]:"a-z"': `
    string s = Line();
    assert(1 <= s.size() && s.size() <= 500000);
    for (char letter : s) assert(islower(letter));`,
  's[1..6]:"a-z"': `
    string s = Line();
    for (char letter : s) assert(islower(letter));`,
  'n:1..1e12 q:1..1e5; q*(a:1..n b:1..n)': `
    long long n = Int(1, 1000000000000); Space();
    int q = Int(1, 100000); Endl();
    while (q--) {
      long long a = Int(1, n); Space();
      long long b = Int(1, n); Endl(); }`,
  '1..500*(x:0..50); 0': `
    for (int cases = 1;; cases++) {
      int x = Int(0, 50); Endl();
      if (x == 0) break;
      assert(cases <= 500); }`,
};
const SOURCE = `#include "validator.h"
void run() { switch (int(Arg("which"))) {
${Object.values(VALIDATORS)
  .map((body, at) => `case ${at}: {${body}\nbreak; }`)
  .join('\n')}
} }`;

describe.runIf(await hasLanguage('cpp'))('a validator’s calls', () => {
  const runners = [];
  let open = (_) => undefined;
  beforeAll(async () => {
    const { host } = await prepareHost('auto');
    const options = { include: [packagePath('harness/inputs/programs/recorder')], purpose: 'helper' };
    const { program } = await buildAsSaved(
      Buffer.from(withMarkedComparisons(SOURCE)),
      { host, language: languageOf('validator.cpp'), allowance: { seconds: 5, megabytes: 512 }, options },
      async () => [],
    );
    open = (which) => runners[runners.push(new Runner(host, { ...program, arguments: [`which=${which}`] })) - 1];
  }, 120_000);
  afterAll(() => {
    for (const runner of runners) runner.close();
  });

  it.each([...Object.keys(VALIDATORS).entries()])('%i are read as %s', async (which, notation) => {
    const runner = open(which);
    // The recorder refuses what the validator does.
    const accepts = async (texts) =>
      (
        await runEach(
          runner,
          texts.map((text) => `T\n${text}`),
        )
      ).map((output) => !!output && output !== '!');
    expect(await readCalls(runner, SOURCE, ['banana\n'], [{ accepts }], 60)).toBe(notation);
  });
});
