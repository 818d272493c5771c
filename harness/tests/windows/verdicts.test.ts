import { describe, expect, it } from 'vitest';
import { counted, cpp, js, python, SMALLEST, SPIN, sumProblem } from '../project.js';
import { WindowsProject } from './project.js';

/** Each fails from three numbers on. A program holds its memory for a while, since Wine shows it only while it runs. */
const MISTAKES = {
  'a.cpp': {
    WA: cpp('if (n >= 3) sum++;'),
    RE: cpp('if (n >= 3) *(volatile int *)0 = 1;'),
    TLE: cpp(`if (n >= 3) ${SPIN}`),
    MLE: cpp(
      `if (n >= 3) { for (int i = 0; i < 1 << 27; i += 4096) big[i] = 1; ${SPIN} }`,
      'volatile char big[1 << 27];',
    ),
  },
  'a.py': {
    WA: python('if n >= 3: total += 1'),
    RE: python('if n >= 3: a[n]'),
    TLE: python('while n >= 3: pass'),
    MLE: python('held = []\nwhile n >= 3: held.append(b"x" * 2 ** 24)'),
  },
  'a.js': {
    WA: js('if (n >= 3) sum++;'),
    RE: js('if (n >= 3) null.x;'),
    TLE: js('while (n >= 3);'),
    MLE: js('for (const held = []; n >= 3; ) held.push(Buffer.alloc(2 ** 24, 1));'),
  },
};

/** A try at a limit takes seconds, so the problem has few inputs. */
const PROBLEM = {
  ...sumProblem(),
  'generators/sum.ts': sumProblem()['generators/sum.ts'].replace('1, 20000', '1, 4').replace('0, 1000', '0, 2'),
};

describe.each(Object.entries(MISTAKES))('check of %s', (file, sources) => {
  it.each(Object.entries(sources))('finds and shrinks %s', async (verdict, source) => {
    const project = new WindowsProject(PROBLEM, { [file]: source });
    const result = await project.json([
      'check',
      'sum',
      file,
      ...counted(20),
      '--time-factor',
      verdict === 'TLE' ? '0.3' : '4',
    ]);
    expect(result).toMatchObject({ status: 1, verdict, counterexample: { input: SMALLEST } });
  });
});
