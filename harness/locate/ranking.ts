// Ranks lines by all that is known of them.

import { groupBy, present } from '../base/collections.js';
import type { LineEdit } from '../edits/edit.js';
import type { EditResult } from './tasks.js';
/** How an edit fared on cases that the program fails, and on cases that it passes. */
export interface EditScore {
  readonly edit: LineEdit;
  readonly onFailing: readonly EditResult[];
  readonly onPassing: readonly EditResult[];
}

export interface LineEvidence {
  readonly scores: readonly EditScore[];
  /** For each line, the shares of the failing and the passing cases that run it. */
  readonly coverage: ReadonlyMap<number, { readonly failing: number; readonly passing: number }>;
  /** The lines that a sanitizer or a crash names. */
  readonly named: readonly number[];
}

const WEIGHTS = {
  /** Each step of an edit's cost takes this share off what it shows. */
  cost: 0.07,
  /** The next best edits of a line, since one good edit may be chance. */
  runnersUp: 0.25,
  /** An edit that changes what failing cases print, and leaves the passing ones alone, is at least near the mistake. */
  changes: 0.2,
  coverage: 0.2,
  named: 0.6,
};
/** A line with less evidence does not stand out. */
const LEAST_SCORE = 0.12;
const MOST_LINES = 5;

const shareOf = (results: readonly EditResult[], ...kinds: EditResult[]): number =>
  results.filter((result) => kinds.includes(result)).length / (results.length || 1);

/** Ochiai's measure, from 0 to 1: how well something sets the failing cases apart. */
const separation = (failing: number, passing: number): number =>
  failing === 0 ? 0 : failing / Math.sqrt(failing + passing);

export const mendedShare = ({ onFailing }: EditScore): number => shareOf(onFailing, 'passes');
export const brokenShare = ({ onPassing }: EditScore): number =>
  1 - shareOf(onPassing, 'passes') - Number(onPassing.length === 0);

function meritOf(score: EditScore): number {
  const broken = brokenShare(score);
  const mends = separation(mendedShare(score), 4 * broken) * (broken > 0 ? 0.8 : 1);
  const changes = separation(shareOf(score.onFailing, 'passes', 'differs'), 4 * broken);
  return (mends + WEIGHTS.changes * changes) * (1 - WEIGHTS.cost * score.edit.cost);
}

export const byMerit = (scores: readonly EditScore[]): EditScore[] =>
  scores.toSorted((a, b) => meritOf(b) - meritOf(a));

export function rankLines({ scores, coverage, named }: LineEvidence, first?: number): number[] {
  const byLine = groupBy(scores, ({ edit }) => edit.line);
  const ranked = [...new Set([...byLine.keys(), ...coverage.keys(), ...named])]
    .map((line) => {
      const [best = 0, ...others] = (byLine.get(line) ?? []).map(meritOf).sort((a, b) => b - a);
      const { failing = 0, passing = 0 } = coverage.get(line) ?? {};
      const runnersUp = others.slice(0, 4).reduce((sum, merit) => sum + merit, 0) / 4;
      return {
        line,
        score:
          best +
          WEIGHTS.runnersUp * runnersUp +
          WEIGHTS.coverage * Math.max(0, failing - passing) +
          WEIGHTS.named * Number(named.includes(line)),
      };
    })
    .sort((a, b) => b.score - a.score || a.line - b.line);
  const standing =
    ranked[0]?.score >= LEAST_SCORE ? ranked.filter(({ score }) => score > 0).map(({ line }) => line) : [];
  return [...new Set(present([first, ...standing]))].slice(0, MOST_LINES);
}
