import { describe, expect, it } from 'vitest';
import { cpp } from '../build/languages/cpp.js';
import { python } from '../build/languages/python.js';
import { busiestIn, countingCopy, ENOUGH, PYTHON, testCounting } from './counting.js';

const CPP = `#include <algorithm>
#include <cstdio>
#include <string>
#include <unistd.h>
#include <unordered_map>
#include <vector>
using namespace std;
int main() {
  int mode, n;
  scanf("%d %d", &mode, &n);
  long long sum = 0;
  vector<int> a(n);
  string s;
  unordered_map<long long, int> seen;
  seen.reserve(5000);
  for (int i = 0; i < n; i++) {
    if (mode == 0) sum += find(a.begin(), a.end(), 1) - a.begin();
    if (mode == 1) a.erase(a.begin()), a.push_back(i);
    if (mode == 2) s = s + "abcd";
    if (mode == 3) seen[1LL * i * seen.bucket_count()]++;
    if (mode == 4) sort(a.begin(), a.begin() + n / 50);
  }
  printf("%lld\\n", sum + s.size() + seen.size());
  if (mode == 5) for (volatile int i = 0; ; i = 1 - i) {}
  if (mode == 6) exit(0);
  if (mode == 7) fflush(stdout), _exit(0);
  if (mode == 8) abort();
}
`;

describe('the counting copy of a C++ program', async () => {
  const { run, count, runner } = await countingCopy(cpp, CPP);

  it.runIf(process.platform === 'linux').each([
    ['std::find', 0],
    ['vector::erase', 1],
    ['adding strings', 2],
    ['unordered_map', 3],
    ['std::sort', 4],
  ])('gives the work of %s to the line that asks for it', async (_, mode) => {
    const [small, large] = [await run(`${mode} 2000`), await run(`${mode} 4000`)];
    expect(busiestIn(CPP, large)).toContain(`mode == ${mode}`);
    expect(large.work.steps / small.work.steps).toBeGreaterThan(3);
  });

  it.each([0, 6, 7])('prints what the program prints, however it ends (%d)', async (mode) => {
    expect(await run(`${mode} 3`)).toMatchObject({ isCut: false, output: mode ? '0\n' : '9\n' });
  });

  it('stops at the budget, and gives no counts for a crash', async () => {
    expect(await run('5 1', { ...ENOUGH, steps: 123_456 })).toMatchObject({ isCut: true, work: { steps: 123_456 } });
    expect(await count('8 1', ENOUGH)).toBe('fault');
    expect(runner.level).toBe(0);
  });

  it.runIf(process.platform === 'linux')('samples the running line', async () => {
    expect(busiestIn(CPP, await run('5 1', { ...ENOUGH, sampledSeconds: 0.2 }))).toContain('mode == 5');
  });

  it('counts the same on every runner', async () => {
    const { work } = await run('3 500');
    for (; runner.isWarm; runner.stepDown()) expect((await run('3 500')).work).toEqual(work);
    expect((await run('3 500')).work).toEqual(work);
  });
});

testCounting(python, PYTHON);
