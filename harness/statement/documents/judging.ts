// What a statement says of how a program is judged.

import type { Block, Judging } from '../statement.js';
import type { Parts } from './sections.js';
import { patternOf, says } from './wording.js';

const sentencesOf = (blocks: readonly Block[]): string[] =>
  blocks.flatMap(({ text, isVerbatim }) => (isVerbatim ? [] : text.split(/(?<=[^.][.!?])\s+(?![a-z])/)));

/** The first amount after `label`, which in a table is a row further on, or else one alone on its line. */
function amount(banner: string, label: string, units: Record<string, number>): number | undefined {
  const patterns = Object.keys(units).map((unit) => `(${unit})`);
  const value = `(?<![\\d.,])(\\d{1,3}(?: \\d{3})+|\\d*[.,]?\\d+) ?(?:${patterns.join('|')})`;
  const found =
    new RegExp(`${label}[^]{0,100}?${value}`, 'i').exec(banner) ?? new RegExp(`^${value}$`, 'im').exec(banner);
  if (!found) return undefined;
  const worth = Object.values(units)[found.slice(2).findIndex(Boolean)];
  return Number(found[1].replace(/[, ](?=\d{3})/g, '').replace(',', '.')) * worth || undefined;
}

/** A paste turns 10^{-6} into "10-6", which in such a sentence can mean nothing else. */
function tolerancesOf(sentence: string): number[] {
  if (!says('tolerance', sentence) || /\+ ?10\^/.test(sentence)) return [];
  const powers = [
    ...sentence.matchAll(
      /(?<![\d.])(?:(\d(?:\.\d+)?) ?\* ?)?10 ?\^?[{(]? ?- ?(\d\d?)(?!\d)|\b(\d(?:\.\d+)?)e-(\d\d?)\b/gi,
    ),
  ].map((power) => Number(`${power[1] ?? power[3] ?? 1}e-${power[2] ?? power[4]}`));
  return powers.length > 0 ? powers : [Number(/(?<![\d.])0\.0*[15](?![\d%])/.exec(sentence)?.[0] ?? 0)];
}

/** A list in any order can be compared without a checker, so that alone does not make many answers. */
function judgingOfCall(sentences: readonly string[], notes: readonly string[]): Judging {
  const inAnyOrder = new RegExp(patternOf('anyOrder'), 'gi');
  const allowsAny = (sentence: string): boolean =>
    says('anyResult', sentence.replace(inAnyOrder, '')) && !says('notAnyAnswer', sentence);
  const anyOrder = sentences.some((sentence) => says('anyOrder', sentence) && says('returning', sentence));
  return {
    anyOrder,
    manyAnswers: sentences.find(allowsAny) ?? (anyOrder ? undefined : notes.find((each) => says('otherResult', each))),
  };
}

export function judgingOf({ sections, banner, roles, parameters }: Parts): Judging {
  const top = banner.join('\n');
  const [story, output, limits, notes] = [sections.story, sections.output, sections.limits, sections.notes].map(
    sentencesOf,
  );
  // With no section for the output, as for a function, the story says what is wanted.
  const wanted = output.length > 0 ? output : story;
  // Of a relative and an absolute error, the larger accuses no one.
  const tolerance = Math.max(0, ...[...wanted, ...limits, ...notes].flatMap(tolerancesOf));
  const allowsAny = (sentence: string): boolean =>
    sentence
      .split(/, and |; /)
      .some((clause) => says('anyAnswer', clause) && !says('notAnyAnswer', sentence) && !says('anyCase', clause));
  // An example's explanation may stand in its box.
  const explanations = sections.notes.flatMap(({ text, isVerbatim }) => (isVerbatim ? text.split('\n') : []));
  const ignoreCase = wanted.some((sentence) => says('anyCase', sentence));
  const mark = tolerance ? undefined : new RegExp(patternOf('checkerMark'), 'i').exec(top)?.[0];
  const judging: Judging = {
    seconds: amount(top, patternOf('timeLimit'), { [patternOf('milliseconds')]: 0.001, [patternOf('seconds')]: 1 }),
    megabytes: amount(top, patternOf('memoryLimit'), { [patternOf('megabytes')]: 1, 'Gi?B': 1024, 'Ki?B': 1 / 1024 }),
    tolerance,
    ignoreCase,
    manyAnswers: wanted.find(allowsAny) ?? mark,
    ...(parameters && judgingOfCall([...story, ...output, ...limits], [...notes, ...explanations])),
    isInteractive:
      roles.includes('interaction') ||
      [...banner, ...story, ...sentencesOf(sections.input)].some((sentence) => says('interactive', sentence)),
  };
  return Object.fromEntries(Object.entries(judging).filter(([, value]) => value));
}
