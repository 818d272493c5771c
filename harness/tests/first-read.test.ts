import { describe, expect, it } from 'vitest';
import { system } from '../exec/system/index.js';
import { preludeRuns, runnerOf, stampedC, stampedPython } from './first-read.js';

describe.runIf(system.nativeWarming.trapsSystemCalls)(
  'what comes before the first read is run once, and printed for each case',
  () => {
    it.each([
      ['a.c', stampedC('scanf("%s", text);')],
      ['a.py', stampedPython('fill()\nprint(input())')],
    ])('in %s', async (name, source) => {
      expect(await preludeRuns(await runnerOf(name, source))).toBeLessThan(4);
    });
  },
);
