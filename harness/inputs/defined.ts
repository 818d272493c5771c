import type { Value } from 'fast-check';
import { describeThrow, IllegalInput, messageOf, UserError } from '../base/errors.js';
import { CaseRandom } from '../format/case-random.js';
import type { Inputs } from '../format/inputs.js';
import type { Format } from '../format/io.js';
import { compileNotation } from '../format/notation/compile.js';
import { outlineOf } from '../format/outline.js';
import { caseKey, shortKey } from '../format/random.js';
import { parse } from '../format/reader.js';
import { replay } from '../format/replayer.js';
import { scalerOf } from '../format/scaling.js';
import { indexAt, type Lane } from '../format/schedule.js';
import { LATE_FROM, OPENING_STYLES } from '../format/style.js';
import { rangesOf } from '../format/tape.js';
import type { Case } from '../model/case.js';
import { FormatArbitrary } from './arbitrary.js';
import type { ArbitraryProblem, FormatProblem, ProblemDefinition } from './definition.js';

/** Hints open the large lane, and come round again this often with new randomness. */
const HINT_CYCLE = 16;

interface Parts extends Partial<Inputs> {
  drawOne(random: CaseRandom, lane: Lane, place: number): Case;
  read(text: string): Case;
}

function formatParts<T>(definition: FormatProblem<T>, beyond: boolean): Parts {
  const format = formatOf(definition);
  const { hints = [] } = definition;
  return {
    drawOne(random, lane, place) {
      const style = lane === 'large' ? OPENING_STYLES[place - hints.length] : undefined;
      return new FormatArbitrary(format, lane, { style, beyond, isLate: place >= LATE_FROM }).generate(random).value_;
    },
    read(input) {
      const { text, value, entries, beyond } = parse(format, input, false);
      return { text, value, beyond, ranges: rangesOf(entries) };
    },
    editor: {
      read: async (text) => parse(format, text),
      write: async (edits) => edits.map((edit) => replay(format, edit, beyond)),
    },
    scaler: scalerOf(format),
  };
}

function arbitraryParts<T>(definition: ArbitraryProblem<T>): Parts {
  const { arbitrary } = definition;
  const contexts = new WeakMap<Case, unknown>();
  const toCase = ({ value, context }: Value<T>): Case => {
    const made = { text: definition.print(value), value };
    contexts.set(made, context);
    return made;
  };
  return {
    // A bias of 2 leans half of fast-check's draws toward small and extreme values.
    drawOne: (random, lane) => toCase(arbitrary.generate(random, lane === 'small' ? 2 : undefined)),
    read(text) {
      try {
        const value = definition.parse(text);
        return { text: definition.print(value), value };
      } catch (error) {
        throw new IllegalInput(messageOf(error));
      }
    },
    simpler(start) {
      const canShrink = contexts.has(start) || arbitrary.canShrinkWithoutContext(start.value);
      return canShrink ? arbitrary.shrink(start.value as T, contexts.get(start)).map(toCase) : [];
    },
  };
}

/** The inputs of a problem that is written in TypeScript. */
export function definedInputs<T>(name: string, definition: ProblemDefinition<T>, beyond = false): Inputs {
  const { drawOne, read, ...parts } =
    'format' in definition ? formatParts(definition, beyond) : arbitraryParts(definition);
  const { hints = [] } = definition;

  const drawAt = (seed: string, lane: Lane, place: number): Case => {
    const key = caseKey(seed, name, indexAt(lane, place));
    const random = new CaseRandom(place >= LATE_FROM ? shortKey(key) : key);
    const turn = place % (HINT_CYCLE + hints.length);
    const hint = lane === 'large' ? hints[turn] : undefined;
    try {
      return hint ? read(hint(random.stream)) : drawOne(random, lane, place);
    } catch (error) {
      // A line in the notation is no generator, and its problem may have no name that the user knows.
      if (!hint && 'format' in definition && typeof definition.format === 'string' && error instanceof UserError)
        throw error;
      throw new UserError(`the generator of ${name}${hint ? `, hint ${turn + 1}` : ''}: ${describeThrow(error)}`);
    }
  };
  return {
    ...parts,
    hasHints: hints.length > 0,
    draw: async (seed, lane, places) => places.map((place) => drawAt(seed, lane, place)),
    accept: async (text) => read(text),
    remark: ({ value }) => definition.remark?.(value as T),
    get beyondStatement() {
      const isMarked = !beyond && 'format' in definition && outlineOf(formatOf(definition)).hasStatedBounds;
      return isMarked ? definedInputs(name, definition, true) : undefined;
    },
  };
}

export const formatOf = <T>({ format }: FormatProblem<T>): Format<T> =>
  typeof format === 'string' ? (compileNotation(format) as Format<T>) : format;
