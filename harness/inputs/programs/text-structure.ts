import type { Entry } from '../../format/tape.js';
import { tokensOf } from '../../model/case.js';
import { guessLists } from './guess-lists.js';
import type { Structure } from './recorder.js';
import { pushNumber, pushText, tokensOfEdit } from './tokens.js';

const LINE_END: Entry = { field: 'line end', kind: 'int', value: 0, min: 0, max: 0 };
const NUMBER = /^(0|-?[1-9]\d{0,17})$/;

/** Lines of one width in a row are taken for one list, and a lone line as long as an earlier number for an array. */
function entriesOf(text: string): Entry[] {
  const lines = text.replace(/\n$/, '').split('\n').map(tokensOf);
  const entries: Entry[] = [];
  const stated = new Set<number>();
  let block = 0;
  lines.forEach((tokens, row) => {
    const continues = row > 1 && lines[row - 1].length === tokens.length;
    if (!continues) block = row + 1;
    const isAlone = !continues && lines[row + 1]?.length !== tokens.length;
    const isArray = stated.has(tokens.length) && (isAlone || tokens.length > 5);
    for (const [column, token] of tokens.entries()) {
      const field = isArray ? `a value on line ${block}` : `value ${column + 1} on line ${block}`;
      // No bound is known, so the guess is a few digits more.
      const reach = `1${'0'.repeat(Math.min(18, token.length + 2))}`;
      if (NUMBER.test(token)) pushNumber(entries, field, token, token[0] === '-' ? `-${reach}` : '0', reach);
      else pushText(entries, field, '', token);
    }
    if (tokens.length <= 5) for (const token of tokens) stated.add(Number(token));
    // An array's line end belongs to none of its items.
    entries.push(
      isArray
        ? { ...LINE_END, field: `${LINE_END.field} ${row}` }
        : { ...LINE_END, field: `${LINE_END.field} of ${block}` },
    );
  });
  return entries;
}

/** What the text alone shows of an input's structure. */
export const TEXT_STRUCTURE: Structure = {
  read: async (text) => guessLists(entriesOf(text)),
  write: async (edits) =>
    edits.map((edit) => {
      const tokens = tokensOfEdit(edit).map(({ field, token }) => (field.startsWith(LINE_END.field) ? '\n' : token));
      return tokens
        .filter(Boolean)
        .join(' ')
        .replace(/ ?\n ?/g, '\n');
    }),
};
