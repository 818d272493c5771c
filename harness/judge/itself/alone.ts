// A file of several tests against each of its tests run alone. This finds state that is not reset.

import { present } from '../../base/collections.js';
import type { Editor } from '../../format/inputs.js';
import { LENGTH_OF, labelOf } from '../../format/tape.js';
import { countTokens, tokensOf } from '../../model/case.js';
import { type Printed, quickOutputs, type SelfCheck, type Subject, steadyOutput } from './check.js';

/** Each test costs a process when a difference is confirmed. */
const MOST = { tests: 12, bytes: 100_000 };
const NAME_OF_TESTS = /^(t|tc|tt|(n|num)?_?(tests?(_?cases?)?|cases))$/i;
/** The 1 of "Case #1:", "#1" or "1.". */
const CASE_NUMBER = /(?<=^\s*(?:[^\d\n]*[\p{L}#] ?0*))1(?!\d)|(?<=^\s*)1(?=[.:)]\s)/u;

/** The rounds may be days that add up, and only a sample of several would show it. */
const INDEPENDENT = { claim: 'a test may be run on its own' };

interface Tests {
  /** Each as an input of its own. */
  readonly parts: readonly string[];
  readonly isNamed: boolean;
  readonly isUncounted: boolean;
  readonly holdLists: boolean;
}

/** Present if the whole input is one repeat of two rounds or more. Those may still be queries, and no tests. */
async function testsIn(text: string, editor: Editor): Promise<Tests | undefined> {
  const { entries = [], lists = [] } = (text.length <= MOST.bytes && (await editor.read(text))) || {};
  const { starts = [] } =
    lists.find((each) => each.count === 0 && each.starts[0] === 1 && each.starts.at(-1) === entries.length) ?? {};
  if (starts.length < 3 || starts.length > MOST.tests + 1) return undefined;
  const { field } = entries[0];
  const edits = starts.slice(1).map((end, at) => [{ field, value: 1 }, ...entries.slice(starts[at], end)]);
  const parts = present(await editor.write(edits)).map((each) => each.text);
  if (parts.length < edits.length) return undefined;
  // Writing moves a value that would be illegal alone.
  for (const [at, part] of parts.entries()) {
    const values = (await editor.read(part))?.entries.map(({ value }) => value);
    if (String(values) !== String(edits[at].map(({ value }) => value))) return undefined;
  }
  return {
    parts,
    isNamed: NAME_OF_TESTS.test(labelOf(field)),
    isUncounted: field.startsWith(LENGTH_OF),
    holdLists: lists.some(({ count }) => count > 0 && !entries[count].field.startsWith(LENGTH_OF)),
  };
}

/** With case numbers counted up in the places where `whole` has each test's number for the 1 of the test alone. */
function numberedAs(whole: string, outputs: readonly string[]): string {
  const [got, parts] = [tokensOf(whole), outputs.map(tokensOf)];
  const starts = parts.map((_, at) => parts.slice(0, at).flat().length);
  const counted = (token: string, test: number): string => token.replace(/(?<![1-9]\d*)1(?!\d)/, String(test + 1));
  const isNumber = (place: number): boolean =>
    parts.every(
      (tokens, test) =>
        tokens.length > 1 &&
        counted(tokens[place] ?? '', 1) !== (tokens[place] ?? '') &&
        counted(tokens[place], test) === got[starts[test] + place],
    );
  const numbered = outputs.map((output, test) => {
    let place = 0;
    return output.replace(/\S+/g, (token) => (isNumber(place++) ? counted(token, test) : token));
  });
  return numbered.map((output) => `${output.trimEnd()}\n`).join('');
}

/** What the whole output may be. */
const joinings = (whole: string, outputs: readonly string[]): string[] => [
  numberedAs(whole, outputs),
  outputs.map((output, at) => `${output.replace(CASE_NUMBER, String(at + 1)).trimEnd()}\n`).join(''),
];

export function aloneCheck(subject: Subject, editor: Editor): SelfCheck {
  const { plain, samples, agree, once } = subject;

  const isJoining = async ({ text, output }: Printed, alone: readonly string[]): Promise<boolean> => {
    for (const joined of new Set(joinings(output, alone))) if (await agree(text, joined, output)) return true;
    return false;
  };
  const outputsAlone = async ({ parts }: Tests): Promise<string[] | undefined> => {
    const outputs = present(await quickOutputs(plain, parts));
    return outputs.length === parts.length ? outputs : undefined;
  };
  /** Whether some sample has several rounds, and whether each such sample's answer is that of its rounds alone. */
  const samplesAre = (kind: 'several' | 'apart'): Promise<boolean> =>
    once(`samples ${kind}`, async () => {
      for (const { input: text, output } of samples) {
        const tests = output === undefined ? undefined : await testsIn(text, editor);
        if (!tests) continue;
        if (kind === 'several') return true;
        const alone = await outputsAlone(tests);
        if (!alone || !(await isJoining({ text, output: output ?? '' }, alone))) return false;
      }
      return kind === 'apart';
    });
  const mayBeTests = (): Promise<boolean> =>
    once('repeats', async () => {
      const drawn = present(await subject.inputs.draw('alone', 'small', [...Array(40).keys()]));
      for (const { text } of drawn) if (await testsIn(text, editor)) return samplesAre('apart');
      return false;
    });
  const testsOf = async (text: string): Promise<Tests | undefined> => {
    const tests = (await mayBeTests()) ? await testsIn(text, editor) : undefined;
    if (!tests) return undefined;
    const { isNamed, isUncounted, holdLists } = tests;
    return ((await samplesAre('several')) ? isNamed || isUncounted || holdLists : isNamed && holdLists)
      ? tests
      : undefined;
  };
  /** The first test starts afresh, and only a sample can rule out a heading, or a line between the tests. */
  const differs = async (run: Printed, alone: readonly string[]): Promise<boolean> => {
    const first = tokensOf(alone[0]);
    const opens = String(tokensOf(run.output).slice(0, first.length)) === String(first);
    const isAsLong = countTokens(run.output) === countTokens(alone.join('\n'));
    return opens && (isAsLong || (await samplesAre('several'))) && !(await isJoining(run, alone));
  };

  return {
    name: 'alone',
    async suspects(runs) {
      const suspected: boolean[] = [];
      for (const run of runs) {
        const tests = await testsOf(run.text);
        const alone = tests && (await outputsAlone(tests));
        suspected.push(!!alone && (await differs(run, alone)));
      }
      return suspected;
    },
    async verify(run) {
      const { parts = [] } = (await testsOf(run.text)) ?? {};
      const alone: string[] = [];
      for (const text of [run.text, ...parts]) {
        const output = await steadyOutput(plain, text, text === run.text || parts.length === 2 ? 3 : 1);
        if (typeof output === 'object' || (text === run.text && output !== run.output)) return 'unsound';
        if (output === undefined) return undefined;
        alone.push(output);
      }
      alone.shift();
      if (alone.length === 0 || !(await differs(run, alone))) return undefined;
      // Of the ways to number the cases, the program's own is the one that its output follows furthest.
      const got = tokensOf(run.output);
      const sharedWith = (joined: string): number => tokensOf(joined).filter((token, at) => token === got[at]).length;
      const [expected] = joinings(run.output, alone).sort((a, b) => sharedWith(b) - sharedWith(a));
      return {
        detail: 'a test gets another answer after an earlier one than alone',
        itself: { check: 'alone', expected, assumes: (await samplesAre('several')) ? undefined : INDEPENDENT },
      };
    },
  };
}
