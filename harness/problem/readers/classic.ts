import { existsSync } from 'node:fs';
import { present, withoutUndefined } from '../../base/collections.js';
import { IllegalInput, UserError } from '../../base/errors.js';
import { languageByExtension } from '../../build/languages/index.js';
import { notationQuote } from '../../build/tools.js';
import { parseNotation } from '../../format/notation/parse.js';
import { readerOf } from '../../inputs/arguments/reader.js';
import { readsAll, unlessRefused } from '../../inputs/facts/facts.js';
import { isLayoutSure } from '../../inputs/guess/guess.js';
import { type Rules, type Sample, signatureOf } from '../../model/problem.js';
import type { Signature } from '../../model/signature.js';
import type { ProblemDescription, ProblemReader } from '../description.js';
import { readsOf } from '../reads.js';
import { samplesOfOrigin } from '../samples/find.js';
import type { SampleStore } from '../samples/store.js';
import { statedJudgingOf } from '../stated-judging.js';

/** A sample that the format refuses shows a slip in one of them, and nothing is worth running before that is mended. */
export function requireSamplesMatch(notation: string, samples: readonly Sample[], signature?: Signature): void {
  const read = readerOf(notation, signature, '--format');
  for (const { name, input } of samples) {
    try {
      read(input);
    } catch (error) {
      if (!(error instanceof IllegalInput)) throw error;
      const joined = notation.replace(/\s*;\s*/g, ' ');
      const inputs = samples.map((sample) => sample.input);
      const advice =
        !signature && unlessRefused(() => readsAll(parseNotation(joined), inputs))
          ? `A ; ends a line, and the samples have one line only, so give --format ${notationQuote(joined)}`
          : 'Correct --format, or name other samples with --samples DIR.';
      throw new IllegalInput(`the sample ${name} does not match the format: ${error.message}. ${advice}`);
    }
  }
}

/** How the user's editor compares answers. What the command line says of that goes first. */
function comparingOfEditor(
  { checker, tolerance }: Pick<SampleStore, 'checker' | 'tolerance'>,
  rules: Rules,
): Partial<ProblemDescription> {
  if (rules.checker || rules.interactor || rules.exact || rules.tolerance !== undefined) return {};
  if (tolerance !== undefined) return { comparing: { tolerance } };
  if (!checker || rules.ignoreCase) return {};
  const { file, namedIn } = checker;
  if (!existsSync(file))
    throw new UserError(
      `${namedIn} names the checker ${file}, which does not exist. Correct it in cph, or give another with --checker.`,
    );
  return {
    checker: file,
    checkerConvention: { lastNewline: true, acceptsAnswer: true, omitsAnswer: true },
    languages: { [file]: languageByExtension(file)?.id ?? 'python' },
  };
}

/** Slow solutions and a generator or a format, named on the command line. */
export const readClassic: ProblemReader = async (origin) => {
  if (origin.kind !== 'classic') return undefined;
  const { generator, generatorArguments, format = '', isGuessed = false, timeLimit, memoryLimit } = origin;
  const [store, signature] = [samplesOfOrigin(origin), signatureOf(origin)];
  const { samples, limits = {}, isInteractive, files } = store;
  if (isInteractive && !origin.interactor)
    throw new UserError(`${files[0]} says that the problem is interactive. Give its interactor with --interactor.`);
  if (!generator) requireSamplesMatch(format, samples, signature);
  const reading = origin.statement?.reading;
  const isLayoutDoubted =
    isGuessed &&
    !reading &&
    !signature &&
    !isLayoutSure(format, { samples, programs: readsOf([origin.oracle, origin.samplesOf]) });
  const [oracle, ...moreOracles] = present([origin.oracle, ...(origin.moreOracles ?? [])]).map((file) => ({
    file,
    isBruteForce: true,
  }));
  const { seconds, megabytes, tolerance, ignoreCase, anyOrder, manyAnswers } = statedJudgingOf(origin);
  const ofEditor = comparingOfEditor(store, origin);
  const comparing = { ...withoutUndefined({ tolerance, ignoreCase, anyOrder }), ...ofEditor.comparing };
  return {
    // An editor fills in limits of its own where it knows none, so the command line and the statement go first.
    limits: {
      seconds: timeLimit ?? seconds ?? limits.seconds,
      megabytes: memoryLimit ?? megabytes ?? limits.megabytes,
    },
    samples,
    signature,
    inputs: generator
      ? { kind: 'programs', generators: [generator], generatorArguments, singles: [] }
      : { kind: 'notation', text: format, isGuessed, reading, isLayoutDoubted, doubted: origin.doubted },
    oracle,
    moreOracles,
    flags: origin.flags,
    ...ofEditor,
    comparing: Object.keys(comparing).length > 0 ? comparing : undefined,
    hasManyAnswers: manyAnswers !== undefined,
  };
};
