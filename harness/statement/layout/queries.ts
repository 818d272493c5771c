// The kinds of query that a statement lists, as in "1 l r: print the sum".

import type { Claiming } from '../text/claims.js';
import { isIndexed } from '../text/formula.js';
import { termOfIndex } from '../text/parse-formula.js';
import type { Mention } from './sketch.js';

const FORM =
  /^[`"«']?(\d|[A-Za-z_]+|[-+?!])((?: [A-Za-z](?:_?\d|_\w|_\{\w\}|[a-z]{0,5}))*)[`"»']? ?(?:\([^()]*\))? ?(?::|—|- )/;

/** Undefined unless it lists two kinds or more. */
export function kindsOfQuery(sentences: readonly Claiming[]): Map<string, Mention[]> | undefined {
  const kinds = new Map<string, Mention[]>();
  for (const sentence of sentences.filter(
    ({ block, section }, at) => block !== sentences[at - 1]?.block && ['story', 'input'].includes(section),
  )) {
    const [, token, operands] = FORM.exec(sentence.source) ?? [];
    if (token === undefined) continue;
    const names = operands.split(' ').map(termOfIndex);
    const place = { sentence, start: 0, end: 0 };
    kinds.set(
      token,
      names.flatMap((name) =>
        name?.kind === 'variable' ? [{ name, isIndexed: isIndexed(name), isOfQuery: true, nouns: [], place }] : [],
      ),
    );
  }
  return kinds.size > 1 && [...kinds.values()].some(({ length }) => length > 0) ? kinds : undefined;
}
