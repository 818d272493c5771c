import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { type Build, build } from '../../build/build.js';
import type { Copies } from '../../build/copies/copies.js';
import { nativeCopier } from '../../build/copies/native/index.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { endsWell } from '../../exec/program.js';
import { Runner } from '../../exec/runner.js';
import { parseSignature } from '../../model/signature.js';
import { hasLanguage } from '../project.js';

const { host } = await prepareHost('auto');

function copiesOf(id: string, source: string, signature?: string): Promise<Copies> {
  const order = { host, language: languageOf('', id), allowance: { seconds: 5, megabytes: 256 } };
  return nativeCopier(source, (text, options) =>
    build(text, { ...order, options: { ...options, signature: signature ? parseSignature(signature) : undefined } }),
  );
}

/** What a copy prints, which must be the same in a fresh process and twice on its warm runner. */
async function printed(copy: Build | undefined, input: string): Promise<string> {
  if (!copy) return 'no copy';
  const runner = new Runner(host, copy.program);
  try {
    const ending = await runner.fresh({ input, cpuSeconds: 5 });
    if (!endsWell(ending)) return 'stopped';
    const same = { kind: 'output', stdout: ending.stdout };
    expect(await runner.warm([input, input], 20)).toMatchObject([same, same]);
    return ending.stdout.trim();
  } finally {
    runner.close();
  }
}

describe.runIf(await hasLanguage('cpp'))('the copies of a C or C++ program', () => {
  it('gives the true sums and products in C++, and stops where it is too narrow or too short itself', async () => {
    const { wide } = await copiesOf(
      'cpp',
      `#include <iostream>
      #include <numeric>
      #include <vector>
      using namespace std;
      typedef long long ll;
      int a[3];
      int main() {
        int n, total = 0; ll big, m; cin >> n >> big >> m;
        for (int i = 1; i <= n; i++) a[i] = 2000000000, total += big;
        vector<int> v(a + 1, a + n + 1);
        cout << accumulate(v.begin(), v.end(), 0) << ' ' << total << ' ' << big * big % m << ' ' << (1 << n * 10);
        cout << ' ' << to_string(big * big) << ' ' << abs(-big);
      }`,
    );
    expect(await printed(wide, '4 1000000000000 1000000000007')).toBe(
      `8000000000 4000000000000 49 ${2 ** 40} 1${'0'.repeat(24)} 1000000000000`,
    );
    expect(await printed(wide, '6 4000000000000000000 7')).toBe('stopped');
    expect(await printed(wide, '1000 1 7')).toBe('stopped');
  });

  it('keeps the meaning of sentinels, sizes and mixed types in C++', async () => {
    const { wide } = await copiesOf(
      'cpp',
      `#include <algorithm>
      #include <climits>
      #include <cstdio>
      #include <cstring>
      #include <vector>
      using namespace std;
      struct Counter { int n = 0; Counter operator++(int) { n++; return *this; } };
      int d[4][4], ones[5]; long long far[4];
      int main() {
        int x; char c; double r; scanf("%d %c %lf", &x, &c, &r);
        memset(d, 0x3f, sizeof d); memset(far, 0x7f, sizeof(far));
        int count = 0; for (int one : ones) count += one + 1;
        vector<int> none; long long last = none.size() - 1;
        Counter counter; counter++;
        printf("%d %lld %d %lld ", d[3][3], far[1], count, last);
        printf("%d %03d %.2f %d %x", max(x, c - '0'), __builtin_clz(x), r / 2, numeric_limits<int>::max() == INT_MAX, -x);
      }`,
    );
    expect(wide?.source).toContain('__int128');
    expect(await printed(wide, '5 7 0.5')).toBe('1061109567 9187201950435737471 5 -1 7 029 0.25 1 fffffffb');
  });

  it('sorts by the whole difference in C, and has room for a segment tree', async () => {
    const { wide } = await copiesOf(
      'c',
      `#include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      int tree[8], a[3];
      int cmp(const void *p, const void *q) { return *(int *)p - *(int *)q; }
      int main(void) {
        int n = 0; long long product = 1;
        memset(tree, 0x3f, sizeof tree);
        while (scanf("%d", &a[n]) == 1) product *= a[n++];
        qsort(a, n, sizeof(int), cmp);
        printf("%d %d %lld %d\\n", a[0], abs(a[0] - a[2]), product, tree[n * 10]);
      }`,
    );
    expect(await printed(wide, '2000000000 -2000000000 5')).toBe(
      '-2000000000 4000000000 -20000000000000000000 1061109567',
    );
  });

  it.each([
    ['cpp', '#include <vector>\nlong long solution(std::vector<int> a) { return 1LL * a[0] * a[1] * a[1] % 1000003; }'],
    ['c', 'long long solution(int a[], int a_len) { return 1LL * a[0] * a[1] * a[1] % 1000003; }'],
  ])('widens a function in %s', async (id, source) => {
    const { wide } = await copiesOf(id, source, 'solution(a: int[]): long');
    expect(await printed(wide, '[1000000000, 1000000000]')).toBe(String(10n ** 27n % 1000003n));
  });

  it('fills locals and the heap, under its shell command too', async () => {
    const { filled } = await copiesOf(
      'c',
      `#include <stdio.h>
      #include <stdlib.h>
      int main(void) {
        int at, counts[100], *heap = malloc(400), *clean = calloc(100, 4);
        scanf("%d", &at);
        counts[at / 2] = heap[at / 2] = 0;
        printf("%d %d %d", counts[at] != 0, heap[at] != 0, clean[at] != 0);
      }`,
    );
    expect(await printed(filled, '50')).toBe('1 1 0');
    const { file = '', text = '', shell = '' } = filled?.compiled ?? {};
    const cwd = fs.mkdtempSync(path.join(host.scratch, 'shell-'));
    fs.writeFileSync(path.join(cwd, file), text);
    expect(execSync(shell, { cwd, input: '50', encoding: 'utf8' })).toBe('1 1 0');
  });
});
