// From a statement to formats. Each takes every sample, and a limit that a sample breaks is left out.

import { groupBy, present } from '../base/collections.js';
import { draw } from '../format/drawer.js';
import { printNotation } from '../format/notation/print.js';
import type { Item } from '../format/notation/syntax.js';
import { streamOf } from '../format/random.js';
import { CHANCES } from '../inputs/facts/fact.js';
import { type Example, factsOf, formatOfTree, readsAll, unlessRefused, withFactsAsBounds } from '../inputs/facts/facts.js';
import { namesIn } from '../inputs/facts/seen.js';
import { withBlankLines } from '../inputs/guess/blank-lines.js';
import type { Ending } from '../inputs/guess/ending.js';
import { LANGUAGES } from './languages/index.js';
import { layoutsOf } from './layout/fit.js';
import { sketchOf } from './layout/read.js';
import type { Mention } from './layout/sketch.js';
import { type Field, fieldsOf, type Limit } from './limits/field.js';
import { LimitFinder, type Stated } from './limits/limits.js';
import type { Reading, Statement } from './statement.js';
import { type Claiming, withClaims } from './text/claims.js';
import { phrasesIn, says } from './text/marks.js';
import { sentencesOf } from './text/sentences.js';
import { isUnread } from './unread.js';
import { type Laid, type Written, written } from './writing/write.js';

/** A fact about a field that the statement does bound must be this likely. */
const LIKELY = 0.7;
const DRAWING = { attempts: 60 };

const isDrawable = (items: readonly Item[]): boolean =>
  ['a', 'b', 'c'].some((seed) => unlessRefused(() => draw(formatOfTree(items), streamOf(seed), 'small', DRAWING)));

/** The format with as many of the limits as the samples and the notation allow, and the limits that it lacks. */
function fitted(laid: Laid, stated: readonly Stated[], texts: readonly string[]): { format?: Written; refused: Limit[] } {
  const tried = (limits: readonly Limit[]): Written | undefined => {
    const format = unlessRefused(() => written(laid, limits));
    return format && readsAll(format.items, texts) && isDrawable(format.items) ? format : undefined;
  };
  const all = stated.flatMap(({ limits }) => limits);
  const whole = tried(all);
  if (whole) return { format: whole, refused: [] };
  // The parts of an alphabet hold only together, and a rule may need the bounds.
  const units = [...groupBy(all, (limit) => ('field' in limit && limit.kind !== 'range' ? limit.kind + limit.field.key : limit)).values()];
  const isRule = ([{ kind }]: readonly Limit[]): number => Number(kind === 'rule' || kind === 'graph');
  let [taken, format]: [Limit[], Written | undefined] = [[], tried([])];
  for (const unit of units.sort((a, b) => isRule(a) - isRule(b))) {
    const next = tried([...taken, ...unit]);
    if (next) [taken, format] = [[...taken, ...unit], next];
  }
  return { format, refused: all.filter((limit) => !taken.includes(limit)) };
}

/** What the samples all do may be what was not understood. */
function withSampleFacts({ items, guessed }: Written, samples: readonly Example[], hasUnread: boolean): readonly Item[] {
  const names = [...guessed.values()];
  const firm = factsOf(items, samples).filter(({ chance, rule, isRange, bound }) => {
    const isOfGuessed = (bound ? [bound.name] : namesIn(rule)).some((name) => names.includes(name));
    const isNew = !printNotation(items).includes(rule);
    return chance >= CHANCES.firm && isNew && (isOfGuessed || (hasUnread && chance >= LIKELY && !isRange && !bound && !rule.includes(':')));
  });
  const ruled = withFactsAsBounds(items, firm, samples.map(({ input }) => input));
  return isDrawable(ruled) ? ruled : items;
}

function readingOf(laid: Laid, sentences: readonly Claiming[], told: ReadonlySet<Claiming>, samples: readonly Example[]): Reading | undefined {
  const { fields, language, layout } = laid;
  const texts = samples.map(({ input }) => input);
  const { stated } = new LimitFinder(fields, sentences, language);
  const { format, refused } = fitted(laid, stated, texts);
  if (!format) return undefined;
  const isKept = (limit: Limit): boolean =>
    !refused.includes(limit) && (limit.kind !== 'graph' || limit.trait === 'mayRepeatEdges' || (limit.trait === 'tree' ? !!format.graph?.isTree : !!format.graph && !(limit.trait === 'connected' && laid.isDirected)));
  const checked = groupBy(
    stated.map((each) => ({ ...each, isWhole: each.isWhole && each.limits.every(isKept) })),
    ({ sentence }) => sentence,
  );
  const isPassedOver = (each: Claiming): boolean =>
    samples.length === 0 && each.section === 'input' && !told.has(each) && phrasesIn(each.text, language.lines).some(({ kind, start }) => start === 0 && kind.startsWith('line'));
  const unread = sentences.filter((each) => isPassedOver(each) || isUnread(each, checked.get(each) ?? [], told.has(each), language));
  const items = samples.length > 0 && unread.length + format.guessed.size > 0 ? withSampleFacts(format, samples, unread.length > 0) : format.items;
  // With no sample to show it, a line that is only described may hold more than one value.
  const isVague = ({ name, kind, length, isInferred }: Mention): boolean => !!isInferred || (!name && !kind && !length);
  // A count of nothing shows that a list was missed.
  const countsNothing = ({ isCount, isMany, mention }: Field): boolean => !isCount && !isMany && says(mention.nouns.at(-1) ?? '', language.count) && fields.length > 1 && fields.every((other) => !other.isCount || other.mention.isTestCount) && !fields.at(-1)?.mention.name;
  const unshown = samples.length > 0 ? [] : fields.filter((field) => isVague(field.mention) || countsNothing(field)).map(({ mention }) => mention);
  const unsure = [...unshown, ...layout.missing.filter(({ name }) => name), ...[...format.guessed.keys()].map(({ mention }) => mention)];
  const vague = present(unsure.map(({ place }) => place?.sentence));
  return {
    notation: printNotation(withBlankLines(items, texts)),
    unread: [...new Set(sentences.filter((each) => unread.includes(each) || vague.includes(each)).map(({ source }) => source))],
    guessed: [...format.guessed.values()],
  };
}

/** The likeliest first. `ending` is what the oracle has shown of how an input ends. */
export function readingsOf(statement: Statement, samples: readonly Example[], ending?: Ending): Reading[] {
  const language = LANGUAGES[statement.language];
  const sentences = sentencesOf(statement, language).map((sentence) => withClaims(sentence, language));
  const sketch = sketchOf(statement, sentences, language);
  const isDirected = sentences.some(({ text }) => says(text, language.directed));
  for (const layouts of layoutsOf(sketch, language, samples.map(({ input }) => input), ending)) {
    const readings = present(layouts.map((layout) => readingOf({ layout, fields: fieldsOf(layout), language, isDirected }, sentences, sketch.told, samples)));
    if (readings.length > 0) return readings;
  }
  return [];
}
