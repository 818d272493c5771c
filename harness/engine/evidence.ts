// What an OK rests on, and what it lacks.

import { distinctIn } from '../base/distinct.js';
import { counted, grouped, rounded } from '../base/text.js';
import { labelOf } from '../format/tape.js';
import { printed } from '../model/coverage.js';
import type { Tried } from '../model/result.js';
import { type CandidateRecord, comparedCases, type Warning } from '../model/run.js';
import { joinRanges } from './tally.js';
import type { CommonAnswer } from './worker/rare-answers.js';

const FEW_CASES = 100;
/** Runs that differ by less are equally slow, and the longer input says more. */
const CLOCK_NOISE_SECONDS = 0.005;
/** A generator repeats itself if it gives fewer distinct inputs than this, and than this share of its cases. */
const REPEATS = { distinct: 100, share: 0.2 };
/** Past this share of one answer, a program could print it and pass. */
const SAME_ANSWER = 0.97;

/** Fewer unanswered cases than this share, all well within the sizes that were compared, leave no gap. */
const FEW_UNANSWERED = 0.05;

type Bound = { text: string; reach: 'compared' | 'ran' | 'missed'; nearest: string };

function boundsOf({ reaches, onlyRan }: CandidateRecord): Bound[] {
  const all = joinRanges([...Object.entries(reaches), ...Object.entries(onlyRan)]);
  return Object.entries(all).flatMap(([field, { min, max, lowest, highest, places }]) => {
    const compared = Object.hasOwn(reaches, field) ? reaches[field] : undefined;
    const boundAt = (bound: number, nearestCompared: number | undefined, nearest: number): Bound => ({
      text: `${labelOf(field)} = ${printed(bound, places)}`,
      reach: nearestCompared === bound ? 'compared' : nearest === bound ? 'ran' : 'missed',
      nearest: printed(nearest, places),
    });
    return [boundAt(min, compared?.lowest, lowest), boundAt(max, compared?.highest, highest)];
  });
}

export function triedOf(record: CandidateRecord): Tried {
  const { tags, declaredTags, timings, limit, knownCases, spent, checkSeconds, unanswered } = record;
  const bounds = boundsOf(record);
  const textsOf = (reach: Bound['reach']): string[] => [
    ...new Set(
      bounds
        .filter((bound) => bound.reach === reach)
        .map(({ text, nearest }) => (reach === 'missed' ? `${text} (nearest ${nearest})` : text)),
    ),
  ];
  const most = Math.max(...timings.map(([, seconds]) => seconds));
  // The input of an OK's slowest run is saved, so there the very run is named.
  const noise = record.verdict === 'OK' ? 0 : CLOCK_NOISE_SECONDS;
  const [slowest] = timings.filter(([, seconds]) => seconds >= most - noise).sort((a, b) => b[0] - a[0]);
  return {
    longestBytes: Math.max(record.lengths.compared, record.lengths.onlyRan, ...timings.map(([bytes]) => bytes)),
    knownCases,
    distinctCases: Math.min(record.cases, distinctIn(record.sketch)),
    unanswered: unanswered.cases + unanswered.known,
    boundsReached: textsOf('compared'),
    boundsOnlyRan: textsOf('ran'),
    boundsMissed: textsOf('missed'),
    tagsReached: tags.toSorted(),
    tagsMissed: declaredTags.filter((tag) => !tags.includes(tag)),
    slowest: slowest
      ? {
          ...(record.slowest?.seconds === slowest[1] && record.slowest),
          seconds: rounded(slowest[1]),
          bytes: slowest[0],
          limit,
        }
      : null,
    checkShare: rounded((spent.large + checkSeconds) / (spent.small + spent.medium + spent.large || 1)),
  };
}

/** How far answers were compared, if some cases that went further only ran. */
function comparedUpTo({ reaches, onlyRan, lengths }: CandidateRecord): string | undefined {
  const short = Object.entries(onlyRan)
    .filter(([field, { highest }]) => Object.hasOwn(reaches, field) && highest > reaches[field].highest)
    .slice(0, 2)
    .map(([field, { places }]) => `${labelOf(field)} = ${printed(reaches[field].highest, places)}`);
  if (short.length > 0) return short.join(' and ');
  return lengths.onlyRan > 2 * lengths.compared ? `inputs of ${counted(lengths.compared, 'byte')}` : undefined;
}

function unansweredGap(record: CandidateRecord): string | undefined {
  const { cases, unanswered, lengths } = record;
  if (comparedCases(record) === 0 && unanswered.cases + unanswered.known > 0)
    return 'the oracle could answer no case, so no answer was compared; add a fast solution, or give it smaller cases';
  const upTo = comparedUpTo(record);
  if (upTo) return `answers compared up to ${upTo}; add a fast solution to check larger ones`;
  // A brute force may reach the bounds only on the shapes that are easy for it.
  const someAreLarge = 2 * lengths.onlyRan > lengths.compared;
  if (unanswered.cases <= (someAreLarge ? 0 : FEW_UNANSWERED * cases)) return undefined;
  const which = `${grouped(unanswered.cases)} of ${counted(cases, 'case')}${someAreLarge ? ', some of the largest among them' : ''}`;
  return `the oracle could not answer ${which}; add a fast solution to check them`;
}

export interface Circumstances {
  /** Whether a search was asked for, and not just the user's own input. */
  readonly searched: boolean;
  readonly hasGeneratorPrograms: boolean;
  readonly isGuessed?: boolean;
  readonly savedInputsLeft: number;
  readonly testsLeft?: number;
  readonly commonAnswer?: CommonAnswer;
}

/** What keeps the evidence for an OK from being full, the weightiest first. */
export function gapsOf(
  record: CandidateRecord,
  { searched, isGuessed, hasGeneratorPrograms, savedInputsLeft, testsLeft = 0, commonAnswer }: Circumstances,
): Warning[] {
  const { cases, unanswered, todo } = record;
  const compared = cases - unanswered.cases;
  const distinct = distinctIn(record.sketch);
  const bounds = boundsOf(record);
  // A problem may have few inputs at all, and then its bounds are reached.
  const isExhausted = bounds.length > 0 && bounds.every(({ reach }) => reach === 'compared');
  const isUntried = cases === 0 && todo.small[0]?.[0] === 0;
  const hasNoLarge = (record.largeCases ?? record.spent.large) === 0;
  const gaps: [code: string, message: string | false | undefined][] = [
    ['guessed', isGuessed && searched && 'the format is a guess, with bounds near those of the samples'],
    ['untried', isUntried && 'the run ended before it met any generated case'],
    [
      'repeats',
      hasGeneratorPrograms &&
        !isExhausted &&
        distinct > 0 &&
        distinct < Math.min(REPEATS.distinct, REPEATS.share * cases) &&
        `the generator gave only ${counted(distinct, 'distinct input')} in ${counted(cases, 'case')}; seed it from its first argument`,
    ],
    ['unanswered', unansweredGap(record)],
    [
      'few-cases',
      searched &&
        !isUntried &&
        (compared < FEW_CASES || hasNoLarge) &&
        `${counted(compared, 'generated case')} compared${hasNoLarge ? ', and no large one' : ''}; search for longer`,
    ],
    [
      'same-answer',
      commonAnswer &&
        commonAnswer.share > SAME_ANSWER &&
        `${Math.floor(100 * commonAnswer.share)}% of small cases have the answer ${JSON.stringify(commonAnswer.text.slice(0, 40))}; make the generator reach other answers`,
    ],
    ['tests-untried', testsLeft > 0 && `the run ended before it met ${grouped(testsLeft)} of the package's own tests`],
    ['saved-untried', savedInputsLeft > 0 && `the run ended before it met ${counted(savedInputsLeft, 'saved input')}`],
  ];
  return gaps.flatMap(([code, message]) => (message ? [{ code, message }] : []));
}
