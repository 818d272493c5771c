// The problem that `new` keeps. Its format is taken for the user's word, unless the problem says that it is a guess.

import { UserError } from '../base/errors.js';
import { notationQuote } from '../build/tools.js';
import type { Remembered } from '../findings/remembered.js';
import { type ClassicOrigin, modelFolderOf } from '../model/problem.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { amended } from './amend.js';
import { requireOraclesTakeJson, withFunction, withSettledTypes } from './function.js';
import { withGuessedFormat } from './guess.js';
import type { Settling } from './settling.js';
import { withStatement } from './statement.js';

export async function problemToKeep(
  check: Settling,
  stated: ClassicOrigin,
  remembered: Remembered | undefined,
): Promise<ClassicOrigin> {
  if (stated.author === 'model')
    throw new UserError(
      `a problem's judges are your word, and a model wrote those in ${modelFolderOf(stated)}. Read them, and name the ones that you vouch for with --oracle, --validator and --checker.`,
    );
  const origin = withSettledTypes(await withStatement(check, withFunction(stated, check), remembered));
  requireOraclesTakeJson(origin);
  const { statement } = origin;
  const { samples } = samplesOfOrigin(origin);
  if (origin.oracle && !origin.interactor && (origin.format ?? origin.generator) === undefined && samples.length > 0)
    return amended(await withGuessedFormat((await check.session()).preparation, check, origin), samples);
  if (!statement?.reading) return origin.required ? amended(origin, samples) : origin;
  const ruled = amended(origin, samples);
  const { guessed } = statement.reading;
  if (guessed.length === 0) return ruled;
  throw new UserError(
    `a problem needs a format that you vouch for, and no bounds for ${guessed.join(', ')} were read in ${statement.name}. Correct this one, and give it too: --format ${notationQuote(ruled.format ?? '')}`,
  );
}
