// Which of the index's problems the clues point at, and how surely. Nothing is run here.

import type { Sample } from '../model/problem.js';
import { type Clues, lettersOf, type NumberClue } from './clues.js';
import { fingerprintOf } from './fingerprint.js';
import { siteOfLink, withoutSiteWords } from './sites.js';
import type { Entry } from './store.js';

/** Samples with fewer tokens and fewer characters than this, in all, may fit a problem by chance. */
const TINY = { tokens: 10, characters: 30 };
/** A shorter title must be the whole name, since it may turn up inside any word. */
const SHORTEST_TITLE_IN_NAME = 6;

export interface Match {
  readonly entry: Entry;
  readonly sign: 'link' | 'number and title' | 'number and judge' | 'number' | 'samples';
  /** Whether the sign is enough where the user has no answered sample. */
  readonly isSure: boolean;
  /** Whether the index alone shows that the problem has all of the user's samples. */
  readonly hasSamples?: boolean;
}

export function areTiny(samples: readonly Sample[]): boolean {
  const tokens = samples.flatMap(({ input, output = '' }) => `${input} ${output}`.trim().split(/\s+/, TINY.tokens));
  return tokens.length < TINY.tokens && tokens.join('').length < TINY.characters;
}

function isTitled({ title, number = '' }: Entry, names: readonly string[]): boolean {
  const wanted = lettersOf(title ?? '');
  const rests = names.map((name) => lettersOf(withoutSiteWords(name).replace(number, '').replace(/^main/i, '')));
  const isLong = Buffer.byteLength(wanted) >= SHORTEST_TITLE_IN_NAME;
  return wanted !== '' && rests.some((rest) => rest === wanted || (isLong && rest.includes(wanted)));
}

function byNumber(entries: readonly Entry[], { names, site }: Clues, clue: NumberClue): Match[] {
  return entries
    .filter(({ number }) => number === clue.number)
    .map((entry) => {
      if (isTitled(entry, names)) return { entry, sign: 'number and title', isSure: true };
      // A name that gives another title speaks against the number.
      const isSure = site !== undefined && site === entry.site && !clue.isDoubtful && clue.title === undefined;
      return { entry, sign: isSure ? 'number and judge' : 'number', isSure };
    });
}

/** "수 정렬하기 2" and "Tiles (Hard)" often share their samples with the problems that they are named after. */
const seriesOf = ({ title = '' }: Entry): string => lettersOf(title.replace(/(\s*\([^()]*\)|[\s-]+\d+)+$/, ''));

function bySamples(entries: readonly Entry[], { samples, names }: Clues): Match[] {
  const own = samples.flatMap(({ input, output }) =>
    output === undefined
      ? []
      : [{ input: fingerprintOf(input), output: fingerprintOf(output), isTiny: areTiny([{ name: '', input }]) }],
  );
  const sharing = entries.filter(
    (entry) =>
      own.some(
        ({ input, output, isTiny }) => entry.samples[input] === output || (entry.samples[input] === '' && !isTiny),
      ) && own.every(({ input, output }) => !entry.samples[input] || entry.samples[input] === output),
  );
  // Many folders keep no samples, so the index cannot tell whether they would fit too.
  const series = new Set(sharing.map(seriesOf).filter(Boolean));
  const isUntold = (entry: Entry): boolean =>
    !sharing.includes(entry) && !Object.values(entry.samples).some(Boolean) && series.has(seriesOf(entry));
  const all = sharing.length === 0 ? [] : [...sharing, ...entries.filter(isUntold)];
  const named = all.filter(({ title = '' }) => title && names.some((name) => lettersOf(name) === lettersOf(title)));
  return (named.length > 0 ? named : all).map((entry) => ({
    entry,
    sign: 'samples',
    isSure: false,
    hasSamples: own.every(({ input, output }) => entry.samples[input] === output),
  }));
}

/** Groups of matches, the likeliest group first. A later group counts only if nothing in the earlier ones fits. */
export function matchesOf(all: readonly Entry[], clues: Clues): Match[][] {
  const { links, numbers, site } = clues;
  const linked = (link: string): Entry[] => all.filter((entry) => entry.link === link);
  const isOfProblem = (link: string): boolean => siteOfLink(link) !== undefined || linked(link).length > 0;
  const link = links.head.find(isOfProblem);
  // The statement says which problem it is, so no other is taken, even one that has the same samples.
  if (link !== undefined && linked(link).length > 0)
    return [linked(link).map((entry) => ({ entry, sign: 'link', isSure: true }))];
  const meant = link === undefined ? site : siteOfLink(link);
  const entries = all.filter(
    (entry) => (meant === undefined || (entry.site ?? meant) === meant) && (link === undefined || !entry.link),
  );
  const numbered = numbers.flatMap((clue) => byNumber(entries, clues, clue));
  const sure = numbered.filter(({ isSure }) => isSure);
  if (sure.length > 0) return [sure];
  const isNamed = link !== undefined || (site !== undefined && numbers.some(({ isDoubtful }) => !isDoubtful));
  if (isNamed) return [numbered];
  const mentioned = [...new Set(links.body.filter(isOfProblem))];
  const cited = entries
    .filter((entry) => mentioned.length === 1 && entry.link === mentioned[0])
    .map((entry): Match => ({ entry, sign: 'link', isSure: false }));
  const sampled = bySamples(entries, clues);
  // A link in the story may be to an easier version of the problem, so it goes before no other sign.
  const others = cited.filter(({ entry }) => !sampled.some((each) => each.entry === entry));
  return [numbered, [...sampled, ...others]];
}
