// From the statement of a function to its format. The signature gives the layout, and the rest is the usual reader.

import { present } from '../../base/collections.js';
import { IllegalInput, UserError } from '../../base/errors.js';
import { printNotation } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { translationOf } from '../../inputs/arguments/translation.js';
import type { Example } from '../../inputs/facts/facts.js';
import type { Signature } from '../../model/signature.js';
import { parseArguments } from '../../model/values.js';
import { LANGUAGES } from '../languages/index.js';
import type { Language } from '../languages/language.js';
import type { Field, Limit } from '../limits/field.js';
import { limitsOf } from '../limits/limits.js';
import type { Reading, Statement } from '../statement.js';
import { type Claiming, withClaims } from '../text/claims.js';
import { says } from '../text/marks.js';
import { sentencesOf } from '../text/sentences.js';
import { fitted, withLikelyFacts } from '../writing/fitted.js';
import { type Argument, argumentsOf } from './arguments.js';
import { layoutOf } from './layout.js';
import { withLengthsMoved } from './lengths.js';
import { quantitiesOf } from './order.js';
import { type Passage, passagesOf } from './passages.js';
import { Sizes } from './sizes.js';
import { unreadOfFunction } from './unread.js';
import { Variables } from './variables.js';

/** The words that describe a parameter are at most so many. */
const MOST_NOUNS = 5;

/** The samples as the text that the notation reads. Undefined if it does not suit the signature or a sample. */
function plainTextsOf(items: readonly Item[], signature: Signature, samples: readonly Example[]): string[] | undefined {
  try {
    const translation = translationOf(printNotation(items), signature);
    return samples.map(({ input }) => translation.toPlain(input));
  } catch (error) {
    if (error instanceof IllegalInput || error instanceof UserError) return undefined;
    throw error;
  }
}

/** The passages without what the layout holds by itself: the names of places, and the equalities of sizes. */
function withoutLayout(
  passages: readonly Passage[],
  given: readonly Argument[],
  sizes: Sizes,
  language: Language,
): Passage[] {
  const withoutNaming = (text: string, naming: string): string => {
    const [before, ...after] = text.split(naming);
    return after.length === 0
      ? text
      : `${before.replace(/ = $/, ' ')}${after.join('').replace(language.functions.afterRecord, '')}`;
  };
  const rest = passages.map((passage) => {
    const text = present(given.map(({ naming }) => naming)).reduce(withoutNaming, passage.text);
    return { ...passage, text: passage.section === 'limits' ? sizes.withoutEqualities(text) : text };
  });
  for (const passage of rest) if (passage.section !== 'notes') sizes.readWords(passage, language);
  sizes.dropUnused();
  return rest;
}

/** The words before the parameter's name in the story, and the name itself. */
function nounsOf(name: string, passages: readonly Passage[], language: Language): string[] {
  const leads = passages.flatMap(({ section, text }) =>
    section === 'story' ? (new RegExp(`[^,›]*(?=‹${name}›)`).exec(text) ?? []) : [],
  );
  return [...language.nounsOf(leads.at(-1) ?? '').slice(-MOST_NOUNS), ...name.split(/_|(?=[A-Z])/)];
}

function claimsOf(
  statement: Statement,
  passages: readonly Passage[],
  names: readonly string[],
  language: Language,
): Claiming[] {
  const [story, limits, notes] = ['story', 'limits', 'notes'].map((own) =>
    passages.filter(({ section }) => section === own),
  );
  const sections = { story, limits, notes, input: [], subtasks: [], output: [] };
  const sources = [...story, ...limits, ...notes].map(({ source }) => source);
  const sentences = sentencesOf({ ...statement, sections }, language, names);
  return withClaims(
    sentences.map((each) => ({ ...each, source: sources[each.block] })),
    language,
  );
}

/** A legend may take the name of a field for one of its values. */
const withoutNames = (limit: Limit, names: readonly string[]): Limit =>
  limit.kind === 'options' ? { ...limit, options: limit.options.filter((each) => !names.includes(each)) } : limit;

const limitsOfTypes = (given: readonly Argument[], fields: readonly Field[]): Limit[] =>
  fields
    .filter(({ mention }) => given.some(({ name, type }) => type.base === 'bool' && name === mention.label))
    .map((field) => ({ kind: 'options', field, options: ['true', 'false'] }));

/** Each takes every sample. `signature` has no unknown parameter type, and a sample has a JSON value on each line. */
export function readingsOfFunction(statement: Statement, signature: Signature, samples: readonly Example[]): Reading[] {
  const language = LANGUAGES[statement.language];
  const said = passagesOf(statement, signature, language);
  const examples = samples.map(({ input }) => parseArguments(input));
  if (examples.some(({ length }) => length !== signature.parameters.length)) return [];
  const given = argumentsOf(signature, examples, said, language);
  if (!given?.length) return [];
  const sizes = new Sizes(given);
  const variables = new Variables(given, sizes);
  const passages = withoutLayout(said, given, sizes, language).map((each) => variables.written(each));
  const own = layoutOf(given, sizes, quantitiesOf(sizes, passages, variables), {
    variables,
    nounsOf: (name) => nounsOf(name, said, language),
    counting: language.functions.counting,
  });
  const { layout, fields, widths } = own;
  const sentences = claimsOf(statement, passages, variables.all, language);
  const laid = { layout, fields, language, isDirected: sentences.some(({ text }) => says(text, language.directed)) };
  const stated = limitsOf([...fields, ...widths.keys()], sentences, language).map((each) => ({
    ...each,
    limits: each.limits.flatMap((limit) => withLengthsMoved(withoutNames(limit, variables.all), own)),
  }));
  const textsOf = (items: readonly Item[]): string[] | undefined => plainTextsOf(items, signature, samples);
  const format = fitted(laid, [...limitsOfTypes(given, fields), ...stated.flatMap(({ limits }) => limits)], textsOf);
  if (!format) return [];
  const unread = unreadOfFunction({ sentences, told: new Set(), stated, laid, format, hasSamples: samples.length > 0 });
  const plain = (textsOf(format.items) ?? []).map((input) => ({ input }));
  return [
    {
      notation: printNotation(withLikelyFacts(format, plain, unread.length > 0)),
      unread: [...new Set(unread.map(({ source }) => source))],
      guessed: [...format.guessed.values()],
    },
  ];
}
