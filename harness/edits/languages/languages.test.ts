import { describe, expect, it } from 'vitest';
import { build } from '../../build/build.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { Runner } from '../../exec/runner.js';
import { hasLanguage } from '../../tests/project.js';
import { grammarOf, proposeEdits } from '../propose.js';

/** Each prints 1, and 2 once `<` is `<=`. Its line that sets 7 never runs. */
const PROGRAMS = {
  c: '#include <stdio.h>\nint main() {\n  int n = 2, s = 0;\n  for (int i = 1; i < n; i++) s++;\n  if (n == 9)\n    s = 7;\n  printf("%d\\n", s);\n}\n',
  java: 'public class Main { public static void main(String[] args) {\n  int n = 2, s;\n  s = 0;\n  for (int i = 1; i < n; i++) s++;\n  if (n == 9)\n    s = 7;\n  System.out.println(s);\n} }\n',
  python:
    'class A:\n    def spare(self):\n        return 1\n    # a note\nA()\nn, s = 2, 0\ni = 1\nwhile i < n:\n    i, s = i + 1, s + 1\nif n == 9:\n    s = 7\nprint(s)\n',
};

for (const [id, source] of Object.entries(PROGRAMS))
  describe.runIf(await hasLanguage(id))(id, () => {
    it('switches one edit on at a time, and traps only a line that runs', async () => {
      const proposal = await proposeEdits(source, grammarOf(id));
      const mending = proposal.edits.find(({ before, after }) => after === before.replace('i < n', 'i <= n'));
      const idle = proposal.edits.find(({ after }) => after.includes('s = 8'));
      const { text, sites } = proposal.schemaOf([mending, idle]);
      const [ofMending, ofIdle] = [mending, idle].map((wanted) =>
        sites.find(({ edits }) => edits.some(({ edit }) => edit === wanted)),
      );
      const { host } = await prepareHost('auto');
      const { program } = await build(text, {
        host,
        language: languageOf('', id),
        allowance: { seconds: 20, megabytes: 256 },
        options: { purpose: 'edits', isLenient: true },
      });
      const runner = new Runner(host, program);
      const results = [];
      for (const number of [0, ofMending.edits[0].number, ofIdle.edits[0].number, ofMending.trap, ofIdle.trap]) {
        const ending = await runner.fresh({ input: '', arguments: [String(number), '20000'], cpuSeconds: 20 });
        results.push(ending.code || ending.signal ? 'trapped' : ending.stdout.trim());
      }
      runner.close();
      expect(results).toEqual(['1', '2', '1', 'trapped', '1']);
    });
  });

it.each([
  ['cpp', 'int main() {\nint a = 1, b[2];\n{ int gone; }\nreturn a;\nint later;\n}'],
  ['java', 'class Main { static void main(String[] b) {\nint a = 1;\n{ int gone; }\nf(a);\nint later;\n} }'],
  ['python', 'def f():\n    a, b = 1, []\n    b[0] = 1\n    return a\ndef g(gone): pass\nf(); g(1)'],
])('in %s, replaces a variable only with one of its type that is in scope', async (id, source) => {
  const withOther = source.replace(
    /int a = 1|a, b = 1, \[\]/,
    id === 'python' ? 'a, b, c = 1, [], 2' : 'int c = 2, a = 1',
  );
  const { edits } = await proposeEdits(withOther, grammarOf(id));
  const names = edits.filter(({ line }) => line === 4).flatMap(({ text }) => text.match(/^(b|c|gone|later)$/) ?? []);
  expect([...new Set(names)]).toEqual(['c']);
});
