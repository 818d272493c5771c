// What is added to a format before it is used: the rules of --require, and the empty lines that the samples have.

import { UserError } from '../base/errors.js';
import { parseNotation } from '../format/notation/parse.js';
import { printNotation } from '../format/notation/print.js';
import { type Item, NotationFault } from '../format/notation/syntax.js';
import { readerOf } from '../inputs/arguments/reader.js';
import { translationOf } from '../inputs/arguments/translation.js';
import { withRule } from '../inputs/facts/rules.js';
import { withBlankLines } from '../inputs/guess/blank-lines.js';
import { type ClassicOrigin, type Sample, signatureOf } from '../model/problem.js';

function withRequired(items: readonly Item[], rule: string, samples: readonly Sample[], origin: ClassicOrigin): Item[] {
  const source = `--require '${rule}'`;
  let ruled: Item[];
  try {
    ruled = withRule(items, rule);
  } catch (error) {
    throw error instanceof NotationFault ? new UserError(`${source}, column ${error.at + 1}: ${error.message}`) : error;
  }
  const read = readerOf(printNotation(ruled), signatureOf(origin), `the format with ${source}`);
  for (const { name, input } of samples) {
    try {
      read(input);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(
        `the sample ${name} breaks ${source}: ${error.message}. ${origin.doubted?.includes(name) ? '--keep made it of a counterexample, so delete it.' : 'Correct the rule, or drop all rules with --format guess.'}`,
      );
    }
  }
  return ruled;
}

/** A guess or a reading is made anew each time, so its rules are kept beside it. A stated format takes them in. */
export function amended(origin: ClassicOrigin, samples: readonly Sample[]): ClassicOrigin {
  const { format, required = [], isGuessed, statement } = origin;
  if (format === undefined) {
    if (required.length > 0)
      throw new UserError('--require adds a rule to a format, and --gen has none. Use --validator.');
    return origin;
  }
  const translation = translationOf(format, signatureOf(origin));
  const given: readonly Item[] = parseNotation(translation.notation);
  const ruled = required.reduce((items, rule) => withRequired(items, rule, samples, origin), given);
  // Among a function's arguments, an empty line is a value.
  const items = origin.signature
    ? ruled
    : withBlankLines(
        ruled,
        samples.map(({ input }) => input),
      );
  return items === given
    ? origin
    : {
        ...origin,
        format: printNotation(items),
        required: isGuessed || statement?.reading ? origin.required : undefined,
      };
}
