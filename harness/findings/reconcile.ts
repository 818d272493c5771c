// What becomes of a saved finding when it is run again. `fuzz`, `check` and `replay` all ask here.

import type { Attempt } from '../judge/confirm.js';
import { NOTES } from '../model/explanation.js';
import type { FindingRecord } from '../model/finding.js';
import { REFERENCE } from '../model/run.js';
import { type ConfirmedFailure, FLAKY_TRIES, type Rerun } from '../model/verdict.js';
import type { Warning } from '../model/warning.js';

export type Fate =
  /** It fails as it did. */
  | { readonly kind: 'stands'; readonly failure: ConfirmedFailure }
  /** The same input now gets another verdict. */
  | { readonly kind: 'changed'; readonly failure: ConfirmedFailure }
  | { readonly kind: 'fixed' }
  /** This run can say neither that it fails nor that it is fixed. */
  | { readonly kind: 'undecided'; readonly reason: string };

/** Whether one passing run of the same program says little. */
const comesAndGoes = ({ verdict, flaky, sanitized, judgedBy }: FindingRecord): boolean =>
  verdict === 'TLE' || verdict === 'MLE' || flaky || sanitized || judgedBy === 'itself';

/** How a finding is run again. One that never had an answer is fixed once the program ends well. */
export const attemptFor = ({ flaky, judgedBy, verdict }: FindingRecord): Attempt => ({
  tries: flaky ? FLAKY_TRIES : 1,
  sought: judgedBy === 'none' ? verdict : 'WA',
});

/** `candidateHash` is that of the program which was run again. */
export function reconcile(saved: FindingRecord, rerun: Rerun, candidateHash: string): Fate {
  if (rerun.kind === 'unjudged' || (rerun.kind === 'ran' && saved.judgedBy !== 'none' && saved.judgedBy !== 'itself'))
    return { kind: 'undecided', reason: 'no one can say what its answer is' };
  if (rerun.kind === 'ran' && saved.selfCheck && !rerun.heldTo?.includes(saved.selfCheck))
    return { kind: 'undecided', reason: 'the program can no longer be compared with itself in that way' };
  switch (rerun.kind) {
    case 'illegal':
      return { kind: 'undecided', reason: `its input is no longer legal: ${rerun.reason}` };
    case 'fails':
      return { kind: rerun.failure.verdict === saved.verdict ? 'stands' : 'changed', failure: rerun.failure };
    case 'ran':
    case 'passes':
      return saved.status === 'fails' && saved.candidateHash === candidateHash && comesAndGoes(saved)
        ? {
            kind: 'undecided',
            reason: `it passed this time, but the program has not been edited since its ${saved.verdict}`,
          }
        : { kind: 'fixed' };
  }
}

/** With no validator, only the generators that made an input say that it is legal. They may have two hashes. */
export const hasSameGenerators = (saved: FindingRecord, generatorsHash: string | undefined): boolean =>
  generatorsHash === undefined ||
  generatorsHash.split(' ').some((hash) => saved.generatorsHash?.split(' ').includes(hash));

/** The mark of an input that was edited with nothing to check it. */
export const uncheckedMarks = ({ legality }: FindingRecord): Warning[] =>
  legality === 'unchecked' ? [{ code: 'unchecked', message: NOTES.unchecked }] : [];

/** Whether a search may use its input, as far as can be told without running anything. */
export const isLegalFor = (saved: FindingRecord, generatorsHash: string | undefined): boolean =>
  generatorsHash === undefined || (hasSameGenerators(saved, generatorsHash) && saved.legality !== 'unchecked');

/** Whether the oracle contradicted the reference on this input, and has not been seen to agree since. */
export const contradictsReference = ({ language, status }: FindingRecord): boolean =>
  language === REFERENCE.language && status === 'fails';
