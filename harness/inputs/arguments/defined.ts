// The inputs of a problem's definition, as its programs get them.

import type { Inputs } from '../../format/inputs.js';
import type { Signature } from '../../model/signature.js';
import { definedInputs } from '../defined.js';
import type { ProblemDefinition } from '../definition.js';
import { asArguments } from './inputs.js';
import { shapedTranslationOf, type Translation } from './translation.js';

export interface Defined {
  /** In the text that the format describes. */
  readonly plain: Inputs;
  /** Present for a function. */
  readonly translation?: Translation;
  /** Those or a narrower part of them, in the text that programs get. */
  asGiven(inputs: Inputs): Inputs;
}

export function definedFor<T>(name: string, definition: ProblemDefinition<T>, signature?: Signature): Defined {
  if (!signature || !('format' in definition) || typeof definition.format !== 'string')
    return { plain: definedInputs(name, definition), asGiven: (inputs) => inputs };
  const translation = shapedTranslationOf(definition.format, signature);
  const hints = definition.hints?.map((hint) => (random: () => number) => translation.toPlain(hint(random)));
  return {
    plain: definedInputs(name, { ...definition, format: translation.notation, hints }),
    translation,
    asGiven: (inputs) => asArguments(inputs, translation),
  };
}
