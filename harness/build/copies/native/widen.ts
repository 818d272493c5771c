import { system } from '../../../exec/system/index.js';
import { lengthenArrays } from './arrays.js';
import { widenFormats } from './formats.js';
import { safeWidth } from './hazards.js';
import { widenLibraryCalls } from './library.js';
import { Tokens } from './tokens.js';
import { setsAtAnyWidth, typesIn, type Width, widenLiterals, widenTypes } from './types.js';

const WIDTHS: readonly Width[] = [128, 64, 32];

/** The source with longer arrays and, above 32 bits, with wider numbers. Its lines keep their numbers. */
export function widen(source: string, width: Width): string {
  const tokens = new Tokens(source);
  lengthenArrays(tokens);
  if (width > 32) {
    widenTypes(tokens, width);
    widenLiterals(tokens, width);
    widenLibraryCalls(tokens, width);
    widenFormats(tokens, width);
  }
  return tokens.toString();
}

/** The texts that mean what the source means, the widest first. */
export function widerTexts(source: string): string[] {
  const tokens = new Tokens(source);
  const hasLong =
    typesIn(tokens).some(({ kind, isUnsigned }) => kind === 'long' && !isUnsigned) || tokens.has(/^\d\w*ll$/i);
  const most = Math.min(safeWidth(tokens), hasLong ? 128 : 64);
  // If a widened int is a long long too, runtimes/wide.h cannot tell the two apart by their types.
  const looksAtTypes = tokens.has('numeric_limits') || !tokens.find('memset').every((at) => setsAtAnyWidth(tokens, at));
  const confuses = system.native.longBits === 32 && hasLong && looksAtTypes;
  return WIDTHS.filter((width) => width <= most && !(width === 64 && confuses))
    .map((width) => widen(source, width))
    .filter((text) => text !== source);
}
