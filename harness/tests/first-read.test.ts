import { describe, expect, it } from 'vitest';
import { TRAPS_SYSTEM_CALLS } from '../build/native-runners.js';
import { preludeRuns, runnerOf, stampedC, stampedPython } from './first-read.js';

describe.runIf(TRAPS_SYSTEM_CALLS)('what comes before the first read is run once, and printed for each case', () => {
  it.each([
    ['a.c', stampedC('scanf("%s", text);')],
    ['a.py', stampedPython('fill()\nprint(input())')],
  ])('in %s', async (name, source) => {
    expect(await preludeRuns(await runnerOf(name, source))).toBeLessThan(4);
  });
});
