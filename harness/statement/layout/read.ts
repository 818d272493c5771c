// The sketch of a statement's input: from its picture or its sentences, with its tests, its queries and its ending.

import { tokensOf } from '../../model/case.js';
import type { Language } from '../languages/language.js';
import type { Statement } from '../statement.js';
import type { Claiming } from '../text/claims.js';
import { type Term, variablesIn } from '../text/formula.js';
import { says } from '../text/marks.js';
import { type Marked, markedIn } from '../text/sentences.js';
import { shapesOfPictures } from './picture.js';
import { ProseSketch } from './prose.js';
import { kindsOfQuery } from './queries.js';
import { countsOf, isVague, type Mention, mentionsOf, type Shape, type Sketch } from './sketch.js';

const isCountOf = ({ name }: Mention, counts: readonly Term[]): boolean =>
  counts.flatMap(variablesIn).some(({ base }) => base.toLowerCase() === name?.base.toLowerCase());

function sentinelOf(sentences: readonly Claiming[], width: number): string[] | undefined {
  for (const sentence of sentences)
    for (const { groups } of sentence.claims.filter(({ kind }) => kind === 'sentinel')) {
      const [values, times] = [groups.values, groups.times].map((marks) =>
        markedIn(sentence, marks ?? '').flatMap(({ source }) => tokensOf(source)),
      );
      return values.length > 1
        ? values
        : Array(Number(times[0] ?? (values.length > 0 ? 1 : width))).fill(values[0] ?? '0');
    }
  return undefined;
}

/** Sentences tell of the number of tests, and then of one test as if it were the whole input. */
function withTests(shapes: readonly Shape[], testsFrom: number | undefined, isOpen: boolean): Shape[] {
  const [first, ...rest] = shapes;
  const [count, ...others] = first?.kind === 'row' ? first.mentions : [];
  const isAlone = count && others.length === 0 && !count.length;
  const speaksOfTests =
    testsFrom !== undefined && testsFrom > 0 && isAlone && !isCountOf(count, countsOf(rest.slice(1)));
  if (isAlone && rest.length > 0 && (count.isTestCount || speaksOfTests)) {
    count.name ??= { kind: 'variable', base: 'T', indices: [] };
    count.isTestCount = true;
    const [next, ...later] = rest;
    const isOuter = next.kind === 'repeat' && isCountOf(count, countsOf([next]).slice(0, 1));
    if (isOuter && later.length === 0) return [...shapes];
    const body = isOuter ? [...(isVague([next]) ? [] : next.body), ...later] : rest;
    // "Each test is two lines" only announces the lines that follow.
    const [lead] = body;
    const announces = body.length > 1 && lead.kind === 'repeat' && lead.count?.kind === 'number' && isVague([lead]);
    return [first, { kind: 'repeat', count: count.name, body: body.slice(Number(announces)) }];
  }
  if (!isOpen && testsFrom !== 0) return [...shapes];
  const from = testsFrom ?? (shapes.length === 2 && !isCountOf(count ?? { nouns: [] }, countsOf(rest)) ? 1 : 0);
  return [...shapes.slice(0, from), { kind: 'repeat', body: shapes.slice(from) }];
}

function fillQueries(shapes: readonly Shape[], kinds: ReadonlyMap<string, Mention[]>): void {
  const last = shapes.at(-1);
  if (last?.kind !== 'repeat') return;
  if (last.body.length > 1) fillQueries(last.body, kinds);
  else if (isVague(last.body)) last.body = [{ kind: 'choice', kinds }];
}

/** `told` are the sentences that it was read from. */
export function sketchOf(
  { sections }: Statement,
  sentences: readonly Claiming[],
  language: Language,
): Sketch & { told: ReadonlySet<Claiming> } {
  const ofInput = sentences.filter(({ section }) => section === 'input');
  const prose = new ProseSketch(language);
  for (const sentence of ofInput) prose.read(sentence);
  const pictures = sections.input.flatMap(({ isVerbatim, text }) => (isVerbatim ? [text] : []));
  const pictured = pictures.length > 0 ? shapesOfPictures(pictures) : undefined;
  if (pictured && mentionsOf(pictured).length > 0) return { shapes: pictured, told: prose.told };
  // "The numbers are not separated" follows the sentence that lists them.
  const joining = ofInput.findIndex((each) => !prose.told.has(each) && says(each.text, language.unspaced));
  const joined = mentionsOf(prose.shapes).findLast(
    ({ place, length, kind }) => length && kind !== 'word' && place?.sentence === ofInput[joining - 1],
  );
  if (joined) joined.isJoined = true;
  const sentinel = sentinelOf(ofInput, mentionsOf(prose.shapes.slice(0, 1)).length);
  const isOpen = ofInput.some(({ claims }) => claims.some(({ kind }) => kind === 'sentinel' || kind === 'untilEnd'));
  const shapes = withTests(prose.shapes, prose.testsFrom, isOpen);
  const kinds = kindsOfQuery(sentences);
  if (kinds) fillQueries(shapes, kinds);
  const listed = mentionsOf(shapes).flatMap(({ place }) => place?.sentence ?? []);
  const isLetter = ({ kind, source }: Marked): boolean =>
    source.length === 1 && (kind === 'quotation' || (/[A-Z]/.test(source) && !names.includes(source)));
  const names = mentionsOf(shapes).map(({ name }) => name?.base);
  const hasLetters = ofInput.some(({ marked }) => marked.some(isLetter));
  return { shapes, sentinel, hasLetters, told: new Set([...prose.told, ...listed]) };
}
