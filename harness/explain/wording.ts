// Wording that the terminal, the Markdown and the page share.

import { COUNTED_EXACTLY } from '../base/distinct.js';
import { counted, duration, excerpt, grouped } from '../base/text.js';
import { firstDifference } from '../judge/checker.js';
import { tokensOf } from '../model/case.js';
import { type Counts, UNJUDGED, unjudgedIn } from '../model/counts.js';
import type { Explanation, Step } from '../model/explanation.js';
import { claimsOf, type Finding, type FindingRecord, type Legality } from '../model/finding.js';
import { isAlone, modelFolderOf, statedOf } from '../model/problem.js';
import { generatedCasesIn, type Result, type Tried } from '../model/result.js';
import { type CandidateRecord, casesOf, knownCasesOf, REFERENCE } from '../model/run.js';
import type { SelfCheckName, Verdict } from '../model/verdict.js';
import { isGap } from '../model/warning.js';
import { sanitizerWords } from './sanitizer-words.js';
import { spacingIn } from './spacing.js';

export const VERDICT_NAMES: Record<Verdict, string> = {
  OK: 'no counterexample found',
  WA: 'wrong answer',
  RE: 'runtime error',
  TLE: 'time limit exceeded',
  MLE: 'memory limit exceeded',
  OLE: 'output limit exceeded',
  CE: 'compile error',
};

/** A headline asks about so many assumptions, and counts the rest. */
export const MOST_ASKED = 3;
const FAILS: Partial<Record<Verdict, string>> = {
  WA: 'They differ',
  RE: 'It crashes',
  TLE: 'It is too slow',
  MLE: 'It runs out of memory',
  OLE: 'It prints too much',
};

type Doubts = Parameters<typeof claimsOf>[0] & { legality?: Legality };

function conditionOf(claims: readonly string[]): string {
  const rest = claims.length - MOST_ASKED;
  const parts = [
    ...claims.slice(0, MOST_ASKED),
    ...(rest > 0 ? [`${rest} more ${rest > 1 ? 'things' : 'thing'} may hold`] : []),
  ];
  return new Intl.ListFormat('en-GB').format(parts);
}

/** What every accusation must add if nothing vouches for its input. */
export function proviso(doubts: Doubts | null | undefined): string {
  const claims = claimsOf(doubts ?? {});
  return claims.length > 0
    ? `, if ${conditionOf(claims)}`
    : doubts?.legality === 'guessed'
      ? ', if this input is legal'
      : '';
}

export function headline(failure: Pick<FindingRecord, 'verdict' | 'detail'> & Doubts): string {
  const { verdict, detail } = failure;
  const claims = claimsOf(failure);
  if (claims.length === 0) return `${VERDICT_NAMES[verdict]}${proviso(failure)}${detail && `: ${detail}`}`;
  return `${FAILS[verdict]}${detail && ` (${detail})`} if ${conditionOf(claims)}. May ${claims.length > 1 ? 'they' : 'it'}?`;
}

export const assumesNote = (record: FindingRecord): string | undefined =>
  claimsOf(record).length > MOST_ASKED
    ? `Unlike every sample, it assumes that ${claimsOf(record).join('; ')}.`
    : undefined;

export function guessNote({ legality, checked }: FindingRecord): string | undefined {
  if (legality !== 'guessed' || checked?.origin.kind !== 'classic') return undefined;
  const { format, statement } = checked.origin;
  const guessed = statement?.reading?.guessed;
  if (!guessed) return `The input’s legality is guessed: its format was taken from the samples, as ${format}`;
  const lack =
    guessed.length > 0
      ? `with guessed bounds for ${guessed.join(', ')}`
      : statement?.unread.length
        ? 'which was not understood in full'
        : 'which may be of another problem';
  return `The input’s legality is guessed: its format was read from the statement, ${lack}, as ${format}`;
}

/** So many unread sentences are quoted, and so much of each. */
const UNREAD = { sentences: 5, letters: 240 };

export const quotedSentence = (sentence: string): string =>
  `"${excerpt(sentence.replace(/\s+/g, ' '), 1, UNREAD.letters).text}"`;

export function unreadNotes(unread: readonly string[]): string[] {
  const rest = unread.length - UNREAD.sentences;
  return [
    ...unread.slice(0, UNREAD.sentences).map((sentence) => `Not understood: ${quotedSentence(sentence)}`),
    ...(rest > 0 ? [`Not understood: ${counted(rest, 'more sentence')}, which --json lists.`] : []),
  ];
}

const SELF_NOTES: Record<SelfCheckName, string> = {
  wide: 'The expected answer is that of the program’s own copy with wider integers and longer arrays.',
  alone: 'The expected answer is the program’s own, with each test run alone. Something is not reset between tests.',
  filled: 'The actual answer is that of a build in which unset variables hold other bytes than they happen to here.',
};

/** What a finding must say if a model wrote its judges. */
function modelNote({ language, judgedBy, checked }: FindingRecord): string | undefined {
  const folder = modelFolderOf(checked?.origin);
  if (!folder) return undefined;
  if (language === REFERENCE.language)
    return `The judges differ, which says nothing of your program. A model wrote those in ${folder}: correct the wrong one, or delete it and give --ask again.`;
  return judgedBy === 'oracle'
    ? `A model wrote the judges. Its two brute forces agree on the expected answer, but both may misread the statement. They are in ${folder}.`
    : undefined;
}

export const judgeNote = (record: FindingRecord): string => modelNote(record) ?? usualJudgeNote(record);

const usualJudgeNote = ({ judgedBy, checked, dialogue, selfCheck = 'wide' }: FindingRecord): string =>
  dialogue
    ? 'Only the interactor sees the input.'
    : checked?.origin.author === 'library' && (judgedBy === 'oracle' || judgedBy === 'reference')
      ? 'The expected answer is that of the library’s solution.'
      : judgedBy === 'reference' && checked?.origin.kind === 'classic'
        ? 'Not every oracle could take this case. The expected answer is that of those that could.'
        : {
            oracle: 'The expected answer is the oracle’s.',
            reference: 'The expected answer is the reference’s: the oracle could not take this case.',
            itself: SELF_NOTES[selfCheck],
            given: 'The expected answer is the one that came with this input.',
            none:
              statedOf(checked?.origin)?.judging.manyAnswers || isAlone(checked?.origin)
                ? 'The verdict needs no expected answer.'
                : 'The oracle could not take this case, and the verdict needs no expected answer.',
          }[judgedBy];

export const causeNote = ({ verdict, explanation: { cause } }: FindingRecord): string | undefined =>
  cause && (verdict === 'TLE' ? cause.message : `Likely cause, from the sanitizers: ${cause.message}`);

export const traitNote = ({ trait, failing, passing }: Explanation['shared'][number]): string =>
  `${trait}: ${failing[0]} of ${failing[1]} failing cases, ${passing[0]} of ${passing[1]} passing`;

function gridLines({ grid = [] }: Step): string[] {
  const width = Math.max(1, ...grid.flat().map((cell) => cell.length));
  return grid.map((row) => row.map((cell) => (cell || '.').padStart(width)).join(' '));
}

export const stepLines = (steps: readonly Step[]): string[] =>
  steps.flatMap((step) => [step.text, ...gridLines(step).map((line) => `  ${line}`)]);

/** "the checker failed on 3, and the oracle could not afford 20" */
export const unjudgedText = (counts: Counts): string =>
  unjudgedIn(counts)
    .map(([code, count]) => `${UNJUDGED[code].cause} ${grouped(count)}`)
    .join(', and ');

/** "1,260 cases in 5.89 s". Where the time ended before any case was generated, it says what was run instead. */
export function casesInTime(candidates: readonly CandidateRecord[], seconds: number): string {
  const [generated, known] = [casesOf(candidates), casesOf(candidates, knownCasesOf)];
  if (generated > 0) return `${counted(generated, 'case')} in ${duration(seconds)}`;
  return known > 0
    ? `${counted(known, 'case')} from samples and saved findings in ${duration(seconds)}`
    : `0 cases in ${duration(seconds)}`;
}

export function triedLines(tried: Tried): [label: string, text: string][] {
  const {
    knownCases,
    distinctCases,
    unanswered,
    boundsReached,
    boundsOnlyRan,
    boundsMissed,
    tagsReached,
    tagsMissed,
    slowest,
  } = tried;
  const among = [
    distinctCases > 0 && `${distinctCases < COUNTED_EXACTLY ? '' : 'about '}${grouped(distinctCases)} distinct`,
    unanswered > 0 && `${grouped(unanswered)} with no answer to compare`,
  ]
    .filter(Boolean)
    .join(', ');
  const lines: [string, string | undefined][] = [
    [
      'Tried',
      `${counted(generatedCasesIn(tried), 'generated case')}${among && ` (${among})`}, and ${grouped(knownCases)} from samples and saved findings`,
    ],
    ['Illegal', tried.illegal > 0 ? `${counted(tried.illegal, 'draw')}, which were discarded` : ''],
    ['Not judged', unjudgedText(tried.unjudged)],
    ['Bounds reached', boundsReached.join(', ')],
    ['Only ran', boundsOnlyRan.join(', ')],
    ['Tags reached', tagsReached.join('; ')],
    ['Never reached', [...boundsMissed, ...tagsMissed].join('; ')],
    [
      'Slowest case',
      slowest
        ? `${slowest.seconds.toFixed(3)} s of ${+slowest.limit.toFixed(3)} s, on ${counted(slowest.bytes, 'byte')}${tried.longestBytes > 2 * slowest.bytes ? `; the longest input had ${grouped(tried.longestBytes)}` : ''}`
        : '',
    ],
    ['Its shape', slowest?.shape && `${slowest.shape}${slowest.growth ? `; time grows ${slowest.growth}` : ''}`],
  ];
  return lines.filter((line): line is [string, string] => !!line[1]);
}

/** What the headline of an OK must add. */
export function caveatOf({ verdict, evidence, warnings }: Pick<Result, 'verdict' | 'evidence' | 'warnings'>): string {
  if (verdict !== 'OK') return '';
  const report = warnings.find(({ code, unanswered }) => code === 'sanitizer' && unanswered);
  const slow = warnings.find(({ code }) => code === 'slow');
  const gap = warnings.find(isGap);
  const parts = [
    report && `a case with no answer to compare gives ${sanitizerWords(report.detail)}`,
    slow && 'one case took longer than the time limit',
    evidence !== 'full' &&
      `${evidence === 'none' ? 'there is no evidence' : 'the evidence is partial'}${gap ? `: ${gap.message}` : ''}`,
  ].filter(Boolean);
  return parts.length > 0 ? `, but ${parts.join(', and ')}` : '';
}
/** The first token of a wrong answer that the checker refuses, from 0. */
export function refusedToken({ record, expected, actual }: Finding): number | undefined {
  if (record.verdict !== 'WA' || record.dialogue || record.selfCheck === 'filled' || record.firstDifference === null)
    return undefined;
  // The field is optional. Without it, a reason shows that the checker does not compare tokens.
  return record.firstDifference ?? (record.detail ? undefined : firstDifference(expected, actual));
}

export function differenceNote(finding: Finding): string | undefined {
  const spacing = spacingIn(finding.record.verdict, finding);
  if (spacing) return `Only the white space differs, first on line ${grouped(spacing.line)}: ${spacing.legend.en}.`;
  const [wanted, got] = [tokensOf(finding.expected), tokensOf(finding.actual)];
  const at = refusedToken(finding);
  if (at === undefined || wanted.length <= 1) return undefined;
  const shown = (token: string | undefined): string => token?.slice(0, 40) ?? 'the end';
  return `The first difference is at token ${grouped(at + 1)}: expected ${shown(wanted[at])}, got ${shown(got[at])}.`;
}

/** A compiler speaks of the built copy, which has the same name for everyone. */
export const withOwnName = (compileError: string, candidate: string): string =>
  compileError.replace(
    /(?<![\w/\\.-])(?:(?:\.|own)[/\\])?_?[mM]ain\.(?:c|cpp|py|java|kt|rs|go|[cm]?js|ts)\b/g,
    () => candidate,
  );
