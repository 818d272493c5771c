// From a statement to formats: its sentences, a sketch of the input, a layout, the limits, and what is left unread.

import { present } from '../base/collections.js';
import { printNotation } from '../format/notation/print.js';
import type { Example } from '../inputs/facts/facts.js';
import { withBlankLines } from '../inputs/guess/blank-lines.js';
import type { Ending } from '../inputs/guess/ending.js';
import { LANGUAGES } from './languages/index.js';
import { type Layout, layoutsOf } from './layout/fit.js';
import { sketchOf } from './layout/read.js';
import { fieldsOf } from './limits/field.js';
import { limitsOf } from './limits/limits.js';
import type { Reading, Statement } from './statement.js';
import { withClaims } from './text/claims.js';
import { says } from './text/marks.js';
import { sentencesOf } from './text/sentences.js';
import { unreadOf, unsureOf } from './unread.js';
import { fitted, withLikelyFacts } from './writing/fitted.js';

/** Each takes every sample, and the likeliest is first. `ending` is what the oracle has shown of how an input ends. */
export function readingsOf(statement: Statement, samples: readonly Example[], ending?: Ending): Reading[] {
  const language = LANGUAGES[statement.language];
  const texts = samples.map(({ input }) => input);
  const sentences = withClaims(sentencesOf(statement, language), language);
  const sketch = sketchOf(statement, sentences, language);
  const isDirected = sentences.some(({ text }) => says(text, language.directed));

  const readingOf = (layout: Layout): Reading | undefined => {
    const laid = { layout, fields: fieldsOf(layout), language, isDirected };
    const stated = limitsOf(laid.fields, sentences, language);
    const format = fitted(
      laid,
      stated.flatMap(({ limits }) => limits),
      () => texts,
    );
    if (!format) return undefined;
    const understanding = { sentences, told: sketch.told, stated, laid, format, hasSamples: samples.length > 0 };
    const unread = unreadOf(understanding);
    const listed = new Set([...unread, ...unsureOf(understanding)]);
    return {
      notation: printNotation(withBlankLines(withLikelyFacts(format, samples, unread.length > 0), texts)),
      unread: [...new Set(sentences.filter((each) => listed.has(each)).map(({ source }) => source))],
      guessed: [...format.guessed.values()],
    };
  };

  for (const layouts of layoutsOf(sketch, language, texts, ending)) {
    const readings = present(layouts.map(readingOf));
    if (readings.length > 0) return readings;
  }
  return [];
}
