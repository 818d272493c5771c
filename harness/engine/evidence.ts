// What an OK rests on, and what it lacks.

import { distinctIn } from '../base/distinct.js';
import { counted, grouped, rounded } from '../base/text.js';
import { unjudgedText } from '../explain/wording.js';
import { labelOf } from '../format/tape.js';
import { judgedIn, onlyRunIn, runIn, unjudgedIn } from '../model/counts.js';
import { printed } from '../model/coverage.js';
import type { Tried } from '../model/result.js';
import { allCounts, type CandidateRecord, knownCasesOf } from '../model/run.js';
import { GAP_CODES, type GapCode, type Warning } from '../model/warning.js';
import type { NotationInputs } from '../problem/description.js';
import type { ProblemPlan } from '../problem/plan.js';
import { joinRanges } from './tally.js';
import type { CommonAnswer } from './worker/rare-answers.js';

const FEW_CASES = 100;
/** Runs that differ by less are equally slow, and the longer input says more. */
const CLOCK_NOISE_SECONDS = 0.005;
/** A generator repeats itself if it gives fewer distinct inputs than this, and than this share of its cases. */
const REPEATS = { distinct: 100, share: 0.2 };
/** Past this share of one answer, a program could print it and pass. */
const SAME_ANSWER = 0.97;
/** A generator's cases are small if none has this many bytes, and some bound is unknown or this many times as far. */
const SMALL = { bytes: 10_000, times: 10 };

type Bound = { text: string; reach: 'compared' | 'ran' | 'missed'; nearest: string };

function boundsOf({ reaches, onlyRan }: Pick<CandidateRecord, 'reaches' | 'onlyRan'>): Bound[] {
  const all = joinRanges([...Object.entries(reaches), ...Object.entries(onlyRan)]);
  return Object.entries(all).flatMap(([field, { min, max, lowest, highest, places }]) => {
    const compared = Object.hasOwn(reaches, field) ? reaches[field] : undefined;
    const boundAt = (bound: number, nearestCompared: number | undefined, nearest: number): Bound => ({
      text: `${labelOf(field)} = ${printed(bound, places)}`,
      reach: nearestCompared === bound ? 'compared' : nearest === bound ? 'ran' : 'missed',
      nearest: printed(nearest, places),
    });
    return [boundAt(min, compared?.lowest, lowest), boundAt(max, compared?.highest, highest)].filter((_, at) =>
      Number.isFinite([min, max][at]),
    );
  });
}

const textsOf = (bounds: readonly Bound[], reach: Bound['reach']): string[] => [
  ...new Set(
    bounds
      .filter((bound) => bound.reach === reach)
      .map(({ text, nearest }) => (reach === 'missed' ? `${text} (nearest ${nearest})` : text)),
  ),
];

export const boundsMissedIn = (reaches: CandidateRecord['reaches']): string[] =>
  textsOf(boundsOf({ reaches, onlyRan: {} }), 'missed');

export function triedOf(record: CandidateRecord): Tried {
  const { tags, declaredTags, timings, limit, spent, checkSeconds, counts } = record;
  const all = allCounts(record);
  const bounds = boundsOf(record);
  const most = Math.max(...timings.map(([, seconds]) => seconds));
  // The input of an OK's slowest run is saved, so there the very run is named.
  const noise = record.verdict === 'OK' ? 0 : CLOCK_NOISE_SECONDS;
  const [slowest] = timings.filter(([, seconds]) => seconds >= most - noise).sort((a, b) => b[0] - a[0]);
  return {
    longestBytes: Math.max(record.lengths.compared, record.lengths.onlyRan, ...timings.map(([bytes]) => bytes)),
    passed: all.passed ?? 0,
    failed: all.failed ?? 0,
    unjudged: Object.fromEntries(unjudgedIn(all)),
    discarded: (all.discarded ?? 0) + (all.illegal ?? 0),
    illegal: all.illegal ?? 0,
    knownCases: knownCasesOf(record),
    distinctCases: Math.min(runIn(counts.generated), distinctIn(record.sketch)),
    unanswered: onlyRunIn(all),
    boundsReached: textsOf(bounds, 'compared'),
    boundsOnlyRan: textsOf(bounds, 'ran'),
    boundsMissed: textsOf(bounds, 'missed'),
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
  const { lengths } = record;
  const counts = allCounts(record);
  if (!counts.unanswered) return undefined;
  if (judgedIn(counts) === 0)
    return 'the oracle could answer no case, so no answer was compared; add a fast solution, or give it smaller cases';
  const upTo = comparedUpTo(record);
  if (upTo) return `answers compared up to ${upTo}; add a fast solution to check larger ones`;
  // A brute force may reach the bounds only on the shapes that are easy for it.
  const among = 2 * lengths.onlyRan > lengths.compared ? ', some of the largest among them' : '';
  return `the oracle could not answer ${grouped(counts.unanswered)} of ${counted(runIn(counts), 'case')}${among}; add a fast solution to check them`;
}

function noOracleGap(record: CandidateRecord): string {
  const compared =
    judgedIn(allCounts(record)) > 0 ? 'only the samples’ answers were compared' : 'no answer was compared';
  return `${compared}, so a wrong answer may well be missed; give --oracle, add a library with \`banrye library add\`, or give --ask`;
}

function unjudgedGap(record: CandidateRecord): string | undefined {
  const counts = allCounts(record);
  const text = unjudgedText({ ...counts, unanswered: 0, 'no-oracle': 0, 'maybe-illegal': 0, 'many-answers': 0 });
  const all = unjudgedIn(counts).reduce((sum, [, count]) => sum + count, judgedIn(counts));
  const advice = counts.unvetted ? '; to have larger cases run, move its assertions to --validator' : '';
  return text ? `${text} of ${counted(all, 'case')}${advice}` : undefined;
}

/** Where draws are refused, the legal ones may all be far below the format's bounds. */
function rareLegalGap({ reaches, onlyRan }: CandidateRecord): string | undefined {
  const short = Object.entries(joinRanges([...Object.entries(reaches), ...Object.entries(onlyRan)]))
    .filter(([, { max, highest }]) => max > SMALL.times * Math.max(1, highest))
    .slice(0, 2)
    .map(([field, { highest, places }]) => `${labelOf(field)} = ${printed(highest, places)}`);
  return short.length > 0 ? `legal inputs were found only up to ${short.join(' and ')}` : undefined;
}

function guessedGap({ isGuessed, reading }: NotationInputs, hasValidator = false): string | undefined {
  if (reading)
    return reading.guessed.length > 0 ? `the bounds of ${reading.guessed.join(', ')} are a guess` : undefined;
  if (!isGuessed) return undefined;
  return hasValidator
    ? 'the format is learned from the samples and the validator, and may leave legal inputs out'
    : 'the format is a guess, with bounds near those of the samples';
}

export interface Circumstances {
  /** Whether a search was asked for, and not just the user's own input. */
  readonly searched: boolean;
  readonly inputs: ProblemPlan['inputs'];
  /** Whether a validator or an assertion may have kept a format's large cases short. */
  readonly hasVeto?: boolean;
  readonly hasValidator?: boolean;
  /** Whether there is no oracle. */
  readonly isAlone?: boolean;
  /** Whether the search was stopped before it had decided on a suspected case. */
  readonly isUndecided?: boolean;
  readonly savedInputsLeft: number;
  readonly testsLeft: number;
  readonly commonAnswer?: CommonAnswer;
}

/** What keeps the evidence for an OK from being full, the weightiest first. */
export function gapsOf(record: CandidateRecord, circumstances: Circumstances): Warning[] {
  const { searched, hasVeto, inputs, savedInputsLeft, testsLeft, commonAnswer, hasValidator, isAlone } = circumstances;
  const { counts, lengths, longestTest, largeCases } = record;
  const [cases, compared] = [runIn(counts.generated), judgedIn(counts.generated)];
  const distinct = distinctIn(record.sketch);
  const fields = Object.values(record.reaches);
  // A problem may have few inputs at all, and then its bounds are reached.
  const isExhausted = fields.length > 0 && boundsOf(record).every(({ reach }) => reach === 'compared');
  const isNearBounds =
    fields.length > 0 && fields.every(({ max, highest }) => max <= SMALL.times * Math.max(1, highest));
  const hasGenerators = searched && inputs.kind === 'programs' && cases > 0;
  const longest = Math.max(lengths.compared, lengths.onlyRan);
  const { illegal, discarded } = counts.generated;
  const whyNone =
    (counts.generated['many-answers'] &&
      'several answers are right. Only crashes and limits were looked for; give --checker') ||
    unjudgedText(counts.generated) ||
    (illegal ? 'no draw was legal' : discarded ? 'none could be made' : 'the run ended first');
  const gaps: Partial<Record<GapCode, string | false>> = {
    'no-oracle': isAlone && runIn(allCounts(record)) > 0 && noOracleGap(record),
    untried: searched && (isAlone ? cases : compared) === 0 && `no generated case was compared, since ${whyNone}`,
    undecided:
      circumstances.isUndecided &&
      'the search was stopped while a case looked too slow or wrong, and was not yet decided; search again, and let it finish',
    unjudged: unjudgedGap(record),
    repeats:
      hasGenerators &&
      !isExhausted &&
      distinct > 0 &&
      distinct < Math.min(REPEATS.distinct, REPEATS.share * cases) &&
      `the generator gave only ${counted(distinct, 'distinct input')} in ${counted(cases, 'case')}; seed it from its first argument`,
    guessed: searched && inputs.kind === 'notation' && guessedGap(inputs, hasValidator),
    'rare-legal': searched && (illegal !== undefined || (hasVeto && largeCases > 0)) && rareLegalGap(record),
    unanswered: unansweredGap(record),
    'few-cases':
      searched &&
      compared > 0 &&
      (compared < FEW_CASES || largeCases === 0) &&
      `${counted(compared, 'generated case')} compared${largeCases === 0 ? ', and no large one' : ''}; search for longer`,
    'small-cases':
      hasGenerators &&
      longestTest < SMALL.bytes &&
      !isNearBounds &&
      `the longest ${longestTest < longest ? 'test' : 'input'} had ${counted(longestTest, 'byte')}, and may be far below the bounds; let the generator make larger ones, or give --format`,
    'same-answer':
      commonAnswer &&
      commonAnswer.share > SAME_ANSWER &&
      `${Math.floor(100 * commonAnswer.share)}% of small cases have the answer ${JSON.stringify(commonAnswer.text.slice(0, 40))}; make the generator reach other answers`,
    'tests-untried': testsLeft > 0 && `the run ended before it met ${grouped(testsLeft)} of the package's own tests`,
    'saved-untried': savedInputsLeft > 0 && `the run ended before it met ${counted(savedInputsLeft, 'saved input')}`,
  };
  return GAP_CODES.flatMap((code) => (gaps[code] ? [{ code, message: gaps[code] }] : []));
}
