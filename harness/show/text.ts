// Wording that the terminal, the Markdown and the page share.
import type { Explanation, Step } from '../explain/explanation.js';
import { tokensOf } from '../format/case.js';
import type { Verdict } from '../judge/verdict.js';
import type { Tried } from '../search/results.js';
import type { FindingRecord } from '../store/finding.js';

export const VERDICT_NAMES: Record<Verdict, string> = {
  OK: 'no counterexample found',
  WA: 'wrong answer',
  RE: 'runtime error',
  TLE: 'time limit exceeded',
  MLE: 'memory limit exceeded',
  OLE: 'output limit exceeded',
  CE: 'compile error',
};

/** Control characters, and those that reorder text, as visible escapes. Tabs and line breaks stay. */
export const visible = (text: string): string =>
  text.replace(/(?![\t\n])[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, (control) => {
    const code = control.charCodeAt(0);
    return code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
  });

export const oneLine = (text: string): string => visible(text).replaceAll('\n', '\\n');

export const grouped = (count: number): string => Math.round(count).toLocaleString('en-US');

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The start of a long text. */
export function excerpt(text: string, mostLines: number, mostColumns: number): { text: string; isCut: boolean } {
  const lines = text.replace(/\n$/, '').split('\n', mostLines + 1);
  const kept = lines
    .slice(0, mostLines)
    .map((line) => (line.length > mostColumns ? `${line.slice(0, mostColumns)}…` : line));
  return { text: kept.join('\n'), isCut: lines.length > mostLines || kept.some((line, at) => line !== lines[at]) };
}

/** Which token is the first to differ, from 0. */
export function firstDifference(expected: string, actual: string): number {
  const [wanted, got] = [tokensOf(expected), tokensOf(actual)];
  const at = wanted.findIndex((token, place) => token !== got[place]);
  return at < 0 ? wanted.length : at;
}

export function differenceNote(expected: string, actual: string): string | undefined {
  const [wanted, got] = [tokensOf(expected), tokensOf(actual)];
  if (wanted.length <= 1) return undefined;
  const at = firstDifference(expected, actual);
  const shown = (token: string | undefined): string => token?.slice(0, 40) ?? 'the end';
  return `The first difference is at token ${grouped(at + 1)}: expected ${shown(wanted[at])}, got ${shown(got[at])}.`;
}

export const headline = ({ verdict, detail }: Pick<FindingRecord, 'verdict' | 'detail'>): string =>
  `${VERDICT_NAMES[verdict]}${detail && `: ${detail}`}`;

export const judgeNote = ({ judgedBy }: FindingRecord): string =>
  judgedBy === 'oracle'
    ? 'The expected answer is the oracle’s.'
    : 'The expected answer is the reference’s: the oracle could not take this case.';

export const causeNote = ({ cause }: Explanation): string | undefined =>
  cause && `Likely cause, from the sanitizers: ${cause.message}`;

export const traitNote = ({ trait, failing, passing }: Explanation['shared'][number]): string =>
  `${trait}: ${failing[0]} of ${failing[1]} failing cases, ${passing[0]} of ${passing[1]} passing`;

function gridLines({ grid = [] }: Step): string[] {
  const width = Math.max(1, ...grid.flat().map((cell) => cell.length));
  return grid.map((row) => row.map((cell) => (cell || '.').padStart(width)).join(' '));
}

export const stepLines = (steps: readonly Step[]): string[] =>
  steps.flatMap((step) => [step.text, ...gridLines(step).map((line) => `  ${line}`)]);

export function triedLines(cases: number, tried: Tried): [label: string, text: string][] {
  const { knownCases, boundsReached, boundsMissed, tagsReached, tagsMissed, slowest } = tried;
  const lines: [string, string][] = [
    ['Tried', `${counted(cases, 'generated case')}, and ${grouped(knownCases)} from samples and saved findings`],
    ['Bounds reached', boundsReached.join(', ')],
    ['Tags reached', tagsReached.join('; ')],
    ['Never reached', [...boundsMissed, ...tagsMissed].join('; ')],
    [
      'Slowest case',
      slowest
        ? `${slowest.seconds.toFixed(3)} s of ${+slowest.limit.toFixed(3)} s, on ${counted(slowest.bytes, 'byte')}`
        : '',
    ],
  ];
  return lines.filter(([, text]) => text !== '');
}
