import { describe, expect, it } from 'vitest';
import { verdictOf, withJudge } from '../judges.js';
import { codesOf, counted, hasLanguage, js, python } from '../project.js';

describe.runIf(await hasLanguage('python'))('judges that fail', () => {
  it.each([
    ['oracles/sum.py', python('while n >= 3: pass')],
    ['oracles/sum.ts', 'export default { solve(a) { while (a.length >= 3); return a.reduce((x, y) => x + y); } };'],
  ])('cases on which %s times out are run, but count as unanswered', async (file, source) => {
    const result = await withJudge({ [file]: source }).json([
      'check',
      'sum',
      'wrong.js',
      ...counted(20),
      '--jobs',
      '1',
    ]);
    expect([result.verdict, result.evidence, codesOf(result), result.cases]).toEqual([
      'OK',
      'partial',
      ['unanswered'],
      20,
    ]);
    expect(result.tried.unanswered).toBeGreaterThan(0);
    // A busy machine may leave more generated cases unanswered, but the sample's own answer is always compared.
    const { passed, unjudged } = result.tried;
    expect([passed > 0, passed + unjudged.unanswered]).toEqual([true, 21]);
  });

  it('a checker’s exception is a wrong answer only if the right answer causes none', async () => {
    const throwing = (source) => verdictOf("{ testlib: '_c.py' }", js('sum = "x";'), { 'generators/_c.py': source });
    expect(await throwing('import sys\nint(open(sys.argv[2]).read())')).toMatch(/^WA/);
    expect(await throwing('import sys\nopen(sys.argv[9])')).toContain('the checker failed: IndexError');
  });
});
