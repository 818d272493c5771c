// Generators and checkers on their warm runners, and what is shown before a run ends.
import { expect, it } from 'vitest';
import { build } from '../../build/build.js';
import { prepareHost } from '../../build/host.js';
import { languageOf } from '../../build/languages/index.js';
import { Runner } from '../../exec/runner.js';
import { classic, RIGHT } from '../folders.js';
import { counted, cpp, hasLanguage, js, python, SPIN, sumProblem, TestProject, WRONG_JS } from '../project.js';

/** Each prints its first argument, and the file that its second names. */
const ECHOES = {
  'a.cpp': '#include <cstdio>\nint main(int, char **v) { printf("%s %c\\n", v[1], fgetc(fopen(v[2], "r"))); }',
  'a.py': 'from sys import argv\nprint(argv[1], open(argv[2]).read())',
  'a.js': 'console.log(process.argv[2], require("fs").readFileSync(process.argv[3], "utf8"));',
  'a.java': `public class Main { public static void main(String[] v) throws Exception {
    System.out.println(v[0] + " " + (char) new java.io.FileInputStream(v[1]).read()); } }`,
  'a.rs': `fn main() { let v: Vec<String> = std::env::args().collect();
    println!("{} {}", v[1], std::fs::read_to_string(&v[2]).unwrap()); }`,
};

it.for(Object.entries(ECHOES))(
  '%s gets arguments and files on each of its warm runners',
  async ([name, source], { skip }) => {
    const language = languageOf(name);
    skip(!(await hasLanguage(language.id)));
    const { host } = await prepareHost('auto');
    const { program } = await build(source, { host, language, allowance: { seconds: 9, megabytes: 256 } });
    const calls = ['one 1', 'two 2', 'a 3']
      .map((each) => each.split(' '))
      .map(([word, text]) => ({ input: '', arguments: [word, 'data'], files: { data: text } }));
    expect(program.warm.length).toBeGreaterThan(0);
    for (const runner = new Runner(host, program); runner.isWarm; runner.stepDown()) {
      const printed = [];
      while (printed.length < calls.length && runner.isWarm)
        printed.push(...(await runner.warmCalls(calls.slice(printed.length), 9)));
      expect(printed.map(({ stdout }) => stdout)).toEqual(['one 1\n', 'two 2\n', 'a 3\n']);
    }
  },
);

it('accuses no one on an input that a generator prints only when warm', async () => {
  const leaky = `import collections, sys
runs = collections.Counter.runs = getattr(collections.Counter, "runs", 0) + 1
print(1)
print(-5 if runs == 2 else int(sys.argv[1]) % 1000)`;
  const project = new TestProject({ 'gen.py': leaky, 'brute.py': python(), 'a.js': js('sum = Math.abs(sum);') });
  const result = await project.json(['check', 'a.js', '--gen', 'gen.py', '--oracle', 'brute.py', '--cases', '200']);
  expect(result).toMatchObject({ status: 0, verdict: 'OK' });
});

it('judges a classic test by its checker', async () => {
  const checker = 'import sys\nsys.exit(abs(int(open(sys.argv[2]).read())) != int(open(sys.argv[3]).read()))';
  const negated = (more) => RIGHT.replace('printf', `sum = -sum - (${more}); printf`);
  const verdictOf = async (more) =>
    (await classic({ 'check.py': checker, 'a.cpp': negated(more) }, '--checker', 'check.py')).verdict;
  expect([await verdictOf('0'), await verdictOf('n == 7')]).toEqual(['OK', 'WA']);
});

it('prints a counterexample before it shrinks it, and says when the saved one still fails', async () => {
  const project = new TestProject(sumProblem(), { 'a.js': WRONG_JS });
  const printed = async () => (await project.run(['check', 'sum', 'a.js'])).stdout;
  expect(await printed()).toMatch(/fails with WA; shrinking\n {2}input .*expected.*actual.*\nWA {2}a\.js/s);
  expect(await printed()).toMatch(/still fails with WA on its saved input\n {2}input {5}3\n/);
});

it('finishes a TLE with a short case where it is a hang', async () => {
  const project = new TestProject(sumProblem(), { 'a.cpp': cpp(`if (n > 2) ${SPIN}`) });
  const { counterexample } = await project.json(['check', 'sum', 'a.cpp', ...counted(100)]);
  expect(counterexample).toMatchObject({ verdict: 'TLE', shrinking: 'finished', input: expect.stringMatching(/^3\n/) });
});
