// A function's statement as sentences in which every mention of a parameter is written alike: ‹a›.length, ‹a›[i].

import { isNodes, type Signature } from '../../model/signature.js';
import { plainText } from '../documents/formulas.js';
import type { Rewrite } from '../languages/functions.js';
import type { Language } from '../languages/language.js';
import type { Statement } from '../statement.js';
import { says } from '../text/marks.js';
import { sentencesOf } from '../text/sentences.js';

export interface Passage {
  /** As the statement has it. */
  readonly source: string;
  readonly section: 'story' | 'limits' | 'notes';
  readonly text: string;
}

const TITLE = /^\d+\. [^.]*$/;
const QUOTED_OR_NAME = /"[^"]{1,40}"|(?<![A-Za-z])'[^']{1,3}'|(?<![\w.]|[A-Za-z]')[A-Za-z_]\w*/g;

const rewritten = (text: string, rewrites: readonly Rewrite[]): string =>
  rewrites.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);

/** Backticks stay only round signs, which they quote. */
const plain = (source: string): string =>
  plainText(
    source
      .replace(/[\p{Cf}\p{Cc}]/gu, '')
      .replace(/`([^`]*)`/g, (whole, code) => (/[\p{L}\d'"]/u.test(code) ? code : whole)),
  )
    .replace(/ ?(?<![!<>])==? ?(?!['"`])|(?<=\w) ?==/g, ' = ')
    .replace(/\[(-?\d+),(\d+)\]/g, '[$1, $2]');

/** The signature's name for each of the statement's. They are matched by place where they differ. */
function namesOf({ parameters: stated = [] }: Statement, { parameters }: Signature): Map<string, string> {
  const own = parameters.map(({ name }) => name);
  const byPlace = stated.length === own.length && !own.every((name) => stated.includes(name));
  return new Map(own.map((name, at) => [byPlace ? stated[at] : name, name]));
}

export function passagesOf(statement: Statement, signature: Signature, language: Language): Passage[] {
  const { notAName, references, restated, asking, giving, guarantee } = language.functions;
  const names = namesOf(statement, signature);
  const hasNodes = signature.parameters.some(({ type }) => isNodes(type));
  const lists = signature.parameters.filter(({ type }) => type.depth > 0);
  const applying = (all: readonly Rewrite[]): Rewrite[] =>
    all
      .filter(([, text]) => (hasNodes || !text.includes('‹*›')) && (lists.length === 1 || !text.includes('‹?›')))
      .map(([pattern, text]) => [pattern, text.replace('‹?›', `‹${lists[0]?.name}›`)]);
  const marked = (text: string): string =>
    text
      .replace(QUOTED_OR_NAME, (word, at) =>
        names.has(word) && !says(text.slice(at), notAName) ? `‹${names.get(word)}›` : word,
      )
      .replace(/\blen\((‹\w+›(?:\[\w\])?)\)|(‹\w+›(?:\[\w\])?)\.(?:size|length)\(\)/g, '$1$2.length');

  return sentencesOf(statement, language).flatMap(({ source, section }, at): Passage[] => {
    if (at === 0 && TITLE.test(source)) return [];
    const text = rewritten(marked(plain(source)), applying(references));
    if (section === 'limits' || section === 'input') return [{ source, section: 'limits', text }];
    if (section !== 'story') return section === 'notes' ? [{ source, section, text }] : [];
    const given = says(text, guarantee) ? text : text.replace(asking, '');
    if (!says(given, giving)) return [{ source, section, text: given }];
    const [limits, rest] = applying(restated).reduce(
      ([found, left], [pattern, replacement]): [string[], string] => [
        [...found, ...(left.match(pattern) ?? []).map((said) => said.replace(pattern, replacement))],
        left.replace(pattern, (said) => said.match(/‹\w+›/g)?.join(' ') ?? ''),
      ],
      [[], given] as [string[], string],
    );
    return [{ source, section, text: rest }, ...limits.map((text): Passage => ({ source, section: 'limits', text }))];
  });
}
