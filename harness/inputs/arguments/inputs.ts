// The inputs of a notation, written as a function's arguments.

import { IllegalInput } from '../../base/errors.js';
import type { Assumptions, Inputs } from '../../format/inputs.js';
import type { Case } from '../../model/case.js';
import type { Translation } from './translation.js';

/** The plain text has other lines than the input that the user knows. */
export const withoutLine = (error: unknown): unknown =>
  error instanceof IllegalInput ? new IllegalInput(error.message.replace(/^line \d+: /, '')) : error;

export function asArguments(plain: Inputs, translation: Translation): Inputs {
  const { editor, scaler, assumptions, remark } = plain;
  // A failure is asked about again and again, and a long one takes seconds to translate.
  let last: { input: string; text: string } | undefined;
  const toPlain = (input: string): string => {
    if (last?.input !== input) last = { input, text: translation.toPlain(input) };
    return last.text;
  };
  const written = (input: Case): Case => {
    for (const name of translation.shapes) input.ranges?.delete(name);
    const { text, value, ranges, recipe } = input;
    return { text: translation.fromPlain(text), value, ranges, recipe };
  };
  const allWritten = (cases: readonly (Case | undefined)[]): (Case | undefined)[] =>
    cases.map((each) => each && written(each));
  const translated = (given: Assumptions): Assumptions => ({
    of: (input) => given.of(toPlain(input)),
    doubtOf: (input) => given.doubtOf(toPlain(input)),
    within: (input) => asArguments(given.within(toPlain(input)), translation),
    *surerThan(input) {
      for (const [key, inputs] of given.surerThan(toPlain(input))) yield [key, asArguments(inputs, translation)];
    },
  });
  return {
    remark,
    hasHints: plain.hasHints,
    draw: async (...given) => allWritten(await plain.draw(...given)),
    async accept(input) {
      const text = toPlain(input);
      const read = await plain.accept(text).catch((error) => Promise.reject(withoutLine(error)));
      // The notation's reader forgives spaces and empty lines, which here are values.
      if (read.text !== text) throw new IllegalInput('it has a space or an empty value that the format rules out');
      return written(read);
    },
    editor: editor && {
      read: async (input) => editor.read(toPlain(input)),
      write: async (edits) => allWritten(await editor.write(edits)),
    },
    scaler: scaler && {
      ...scaler,
      draw(...given) {
        const drawn = scaler.draw(...given);
        return drawn && written(drawn);
      },
    },
    assumptions: assumptions && translated(assumptions),
  };
}
