// Checks inputs against a notation, whether they are a program's or a function's.

import { compileNotation } from '../../format/notation/compile.js';
import { parseNotation } from '../../format/notation/parse.js';
import { parse } from '../../format/reader.js';
import type { Signature } from '../../model/signature.js';
import { unlessRefused } from '../facts/facts.js';
import { withoutLine } from './inputs.js';
import { translationOf } from './translation.js';

/** Throws `UserError` for a fault in the notation, which `source` names. The reader throws `IllegalInput`. */
export function readerOf(notation: string, signature: Signature | undefined, source: string): (input: string) => void {
  // Only the compiler's error points at the column.
  if (!unlessRefused(() => parseNotation(notation))) compileNotation(notation, source);
  const translation = translationOf(notation, signature);
  const format = compileNotation(translation.notation, source);
  return (input) => {
    const text = translation.toPlain(input);
    try {
      parse(format, text, false);
    } catch (error) {
      throw signature ? withoutLine(error) : error;
    }
  };
}

export const takesAll = (notation: string, signature: Signature | undefined, inputs: readonly string[]): boolean =>
  unlessRefused(() => inputs.map(readerOf(notation, signature, 'the format'))) !== undefined;
