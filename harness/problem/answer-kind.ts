// An ICPC answer file holds whatever the output validator wants. The package's tests show whether one can be made.

import { statSync } from 'node:fs';
import path from 'node:path';
import { cached } from '../build/cache.js';
import { endsWell, type Host } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { stampsOf } from '../exec/stamps.js';
import { sameTokens } from '../judge/checker.js';
import { programChecker } from '../judge/program-checker.js';
import type { AnswerKind, ProblemPlan } from './plan.js';
import { readTestAnswer, readTestInput } from './test-files.js';

/** So many of the short tests are tried, evenly spread. */
const TRIED = { count: 8, bytes: 200_000 };
/** So many tests must show a rule for answer files, or it may be an accident. */
const LEAST_SHOWN = { constant: 5, firstLine: 3 };

const firstLineOf = (text: string): string => `${text.split('\n', 1)[0]}\n`;

/** The answer file of an input on which a right solution prints `output`. */
export function answerFrom(kind: AnswerKind | undefined, output: string): string | undefined {
  if (!kind) return output;
  return kind.kind === 'constant' ? kind.text : kind.kind === 'first-line' ? firstLineOf(output) : undefined;
}

function kindShownBy(answers: readonly string[], tried: readonly { answer: string; output: string }[]): AnswerKind {
  const [text] = answers;
  if (answers.every((each) => sameTokens(each, text)) && (text.trim() === '' || answers.length >= LEAST_SHOWN.constant))
    return { kind: 'constant', text };
  const isFirstLine = tried.every(({ answer, output }) => sameTokens(answer, firstLineOf(output)));
  return isFirstLine && tried.length >= LEAST_SHOWN.firstLine ? { kind: 'first-line' } : { kind: 'unknown' };
}

/** Undefined where the answer files are outputs. `isDenied` if the package itself says that they are not. */
export async function answerKindOf(plan: ProblemPlan, host: Host, isDenied: boolean): Promise<AnswerKind | undefined> {
  const { oracle, checker, group } = plan;
  if (oracle?.kind !== 'program' || !checker?.convention.hasFreeAnswers || plan.interactor) return undefined;
  const tests = plan.tests.flatMap(({ input, answerFile, checkerArguments = group?.checkerArguments[0] }) =>
    'file' in input && answerFile ? [{ file: input.file, answerFile, words: checkerArguments }] : [],
  );
  const short = tests.filter(({ file }) => statSync(file).size <= TRIED.bytes);
  const chosen =
    short.length > 0 ? short.filter((_, at) => at % Math.ceil(short.length / TRIED.count) === 0) : tests.slice(0, 1);
  const programs = [oracle.program, checker.program].map(({ folder }) => path.basename(folder));
  const stamps = stampsOf(tests.flatMap(({ file, answerFile }) => [file, answerFile]));
  const key = ['answer kind', ...programs, JSON.stringify([chosen, stamps, isDenied])];
  const { made } = await cached(host, 'parts', key, async () => {
    const runners = [oracle.program, checker.program, ...(checker.more ?? [])].map(
      (program) => new Runner(host, program),
    );
    const [solving, judging, ...more] = runners;
    const tried: { answer: string; output: string }[] = [];
    let differs = isDenied;
    try {
      for (const { file, answerFile, words } of chosen) {
        const [input, answer] = [readTestInput(plan, file), readTestAnswer(plan, answerFile)];
        const ending = await solving.fresh({ input, cpuSeconds: oracle.seconds });
        const { stdout: output } = ending;
        const check = programChecker(judging, checker.convention, { words, hasAnswerFile: true }, more);
        const accepts = async (asAnswer: string, asOutput: string): Promise<boolean> =>
          (await check(input, asAnswer, asOutput)).kind === 'right';
        const isSame = sameTokens(answer, output);
        // A wrong answer file, or a wrong oracle, says nothing of what answer files are.
        if (!endsWell(ending) || !(isSame || (await accepts(answer, output)))) continue;
        tried.push({ answer, output });
        differs ||= !isSame && !((await accepts(output, output)) && (await accepts(output, answer)));
      }
    } finally {
      for (const runner of runners) runner.close();
    }
    if (!differs) return { made: null, cacheable: true };
    const answers = tests.map(({ answerFile }) => readTestAnswer(plan, answerFile));
    return { made: answers.length > 0 ? kindShownBy(answers, tried) : { kind: 'unknown' as const }, cacheable: true };
  });
  return made ?? undefined;
}
