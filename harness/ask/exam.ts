// Puts a program that a model wrote to the samples. A failure is worded for the model, and is shown to the user too.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { writeAtomic } from '../base/files.js';
import { languageByExtension } from '../build/languages/index.js';
import { digest } from '../bundle.js';
import { classify } from '../exec/classify.js';
import type { Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { legalLayoutOf, programValidator } from '../inputs/validators.js';
import type { Checker } from '../judge/checker.js';
import { programChecker, USUAL_CONVENTION } from '../judge/program-checker.js';
import { checkerOf } from '../judge/value-checker.js';
import { type ClassicOrigin, type Sample, signatureOf } from '../model/problem.js';
import type { Outcome } from '../model/verdict.js';
import { allowanceOf } from '../problem/description.js';
import { type Preparation, Programs } from '../problem/programs.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { statedJudgingOf } from '../problem/stated-judging.js';
import { fenced, type Role } from './requests.js';

/** No problem's input has control characters, while signs alone may be a legal text. */
const GARBAGE = '\u0001#?! \u0002\n';
const NONSENSE = '#?!\n';

const lastLines = (text: string): string => text.trim().split('\n').slice(-8).join('\n');

export class Exam {
  private readonly programs: Programs;

  /** The checker of `origin` must be there by the time that a brute force is tried. */
  constructor(
    private readonly preparation: Preparation,
    private readonly origin: ClassicOrigin,
    private readonly samples: readonly Sample[],
  ) {
    const { limits, checker } = samplesOfOrigin(origin);
    this.programs = new Programs(
      {
        limits: { seconds: origin.timeLimit ?? statedJudgingOf(origin).seconds ?? limits?.seconds },
        samples,
        signature: signatureOf(origin),
        inputs: { kind: 'notation', text: '', isGuessed: true },
        languages: checker && { [checker.file]: languageByExtension(checker.file)?.id ?? 'python' },
      },
      preparation,
    );
  }

  /** Undefined for a program that passes. */
  async failureOf(role: Role, text: string): Promise<string | undefined> {
    const folder = path.join(this.preparation.host.scratch, `asked-${digest(role, text).slice(0, 20)}`);
    const file = path.join(folder, `${role}.py`);
    writeAtomic(file, text);
    let program: Program;
    try {
      program = await (role === 'validator' || role === 'checker'
        ? this.programs[role](file)
        : this.programs.build(file, 'solver'));
    } catch (error) {
      if (error instanceof UserError) return error.message.replaceAll(folder + path.sep, '');
      throw error;
    }
    return this.using(program, (runner) => {
      if (role === 'validator') return this.failureOfValidator(runner);
      if (role === 'checker') return this.failureOfChecker(programChecker(runner, USUAL_CONVENTION));
      return this.usingChecker((checker) => this.failureOfBruteForce(runner, checker));
    });
  }

  /** What a saved brute force does on one input, in words. */
  async behaviourOf(file: string, input: string): Promise<string> {
    const outcome = await this.using(await this.programs.build(file, 'solver'), (runner) => this.run(runner, input));
    return outcome.verdict === 'OK' ? `Yours gives:\n${fenced(outcome.actual)}` : `Yours fails: ${outcome.detail}`;
  }

  private async using<T>(program: Program, work: (runner: Runner) => Promise<T>): Promise<T> {
    const runner = new Runner(this.preparation.host, program);
    try {
      return await work(runner);
    } finally {
      runner.close();
    }
  }

  private async usingChecker<T>(work: (checker: Checker) => Promise<T>): Promise<T> {
    const { origin } = this;
    const editor = samplesOfOrigin(origin);
    const file = origin.checker ?? (origin.exact || origin.tolerance !== undefined ? undefined : editor.checker?.file);
    const convention = { ...USUAL_CONVENTION, omitsAnswer: !origin.checker };
    if (file) return this.using(await this.programs.checker(file), (own) => work(programChecker(own, convention)));
    const { tolerance = editor.tolerance, ignoreCase, anyOrder } = { ...origin, ...statedJudgingOf(origin) };
    return work(checkerOf({ tolerance, ignoreCase, anyOrder }, signatureOf(origin)));
  }

  private async run(runner: Runner, input: string): Promise<Outcome> {
    const cpuSeconds = allowanceOf(this.programs.description).seconds;
    return classify(await runner.fresh({ input, cpuSeconds }), runner.program);
  }

  private async failureOfBruteForce(runner: Runner, checker: Checker): Promise<string | undefined> {
    let hasAnswered = false;
    for (const [at, { input, output }] of this.samples.entries()) {
      const { verdict, detail, actual, stderr } = await this.run(runner, input);
      // A sample may be too much for a brute force.
      if (verdict === 'TLE' || verdict === 'MLE') continue;
      if (verdict !== 'OK') return `It fails on sample ${at + 1} (${detail}):\n${fenced(lastLines(stderr))}`;
      if (output === undefined) continue;
      const checked = await checker(input, output, actual);
      if (checked.kind !== 'right')
        return `Its answer to sample ${at + 1} is wrong${checked.reason && ` (${checked.reason})`}. It gives:\n${fenced(actual)}\nThe sample's answer is:\n${fenced(output)}`;
      hasAnswered = true;
    }
    const { seconds } = allowanceOf(this.programs.description);
    return hasAnswered ? undefined : `It answers no sample within ${seconds} s. It must be fast enough for one.`;
  }

  private async failureOfValidator(runner: Runner): Promise<string | undefined> {
    const validator = programValidator('validator.py', runner);
    for (const [at, { input }] of this.samples.entries()) {
      try {
        await legalLayoutOf(input, [validator]);
      } catch (error) {
        if (error instanceof UserError) return `It refuses sample ${at + 1}, which is legal: ${error.message}`;
        throw error;
      }
    }
    return (await validator.objection(GARBAGE)) === undefined
      ? `It exits with status 0 on the garbage ${JSON.stringify(GARBAGE)}. It must fail on an illegal input.`
      : undefined;
  }

  private async failureOfChecker(checker: Checker): Promise<string | undefined> {
    for (const [at, { input, output }] of this.samples.entries()) {
      if (output === undefined) continue;
      const checked = await checker(input, output, output);
      if (checked.kind !== 'right')
        return `It fails when the answer of sample ${at + 1} is the output: ${checked.reason}`;
      for (const wrong of output.trim() ? [NONSENSE, ''] : [NONSENSE])
        if ((await checker(input, output, wrong)).kind !== 'wrong')
          return `It does not exit with status 1 for the output ${JSON.stringify(wrong)} on sample ${at + 1}.`;
    }
    return undefined;
  }
}
