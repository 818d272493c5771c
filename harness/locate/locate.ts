// Finds the line of a mistake by trying small edits: first on the counterexample, then on cases around it, and at
// last in a search of their own.

import { distance } from 'fastest-levenshtein';
import { Budget } from '../base/clock.js';
import type { LineEdit } from '../edits/edit.js';
import { grammarOf } from '../edits/propose.js';
import type { Session } from '../engine/session.js';
import { RERUN } from '../engine/worker/tasks.js';
import { knownCaseOf } from '../judge/known-case.js';
import { type Finding, sanitizerCauseOf } from '../model/finding.js';
import type { FaultLocation } from '../model/location.js';
import type { Origin } from '../model/problem.js';
import type { RunRequest } from '../model/run.js';
import type { Candidate } from '../problem/candidate.js';
import type { EditSetting } from './edited-program.js';
import { proposalFor } from './edited-program.js';
import { brokenShare, byMerit, mendedShare, rankLines } from './ranking.js';
import type { Scored } from './scoring.js';
import { Scoring } from './scoring.js';
import type { Verification } from './verify.js';
import { verifyEdit } from './verify.js';

/** How many edits get a search, and how long after the first one another may still begin. */
const VERIFIED = { most: 6, seconds: 14 };
/** An edit that leaves failures is shown if it mends this share of them, and is of a usual kind. */
const PARTIAL = { share: 0.15, mostCost: 4 };

export interface LocateSetup {
  readonly session: Session;
  readonly origin: Origin;
  readonly candidate: Candidate;
  readonly finding: Finding;
  /** The other findings of the problem. */
  readonly saved: readonly Finding[];
  readonly request: RunRequest;
  readonly interrupt: AbortSignal;
  /** Told what is being done. */
  say(status: string): void;
}

class Locating {
  private readonly scoring: Scoring;
  private readonly tried = new Set<Scored>();
  private verified = 0;
  private verifying: Budget | undefined;

  constructor(
    private readonly setup: LocateSetup,
    private readonly setting: EditSetting,
  ) {
    this.scoring = new Scoring(setup, setting);
  }

  async run(): Promise<Omit<FaultLocation, 'candidateHash'>> {
    const {
      candidate: { language },
      interrupt,
    } = this.setup;
    const obstacle = this.setting.plan.interactor
      ? 'Edits are not tried on an interactive problem.'
      : !grammarOf(language.id) && `Edits are tried in C, C++, Java and Python, and not in ${language.title}.`;
    const found: Partial<FaultLocation> | undefined = obstacle
      ? { caveat: obstacle }
      : await this.search().catch((error) => (interrupt.aborted ? undefined : Promise.reject(error)));
    const lines = rankLines(this.scoring, (found?.edit ?? found?.partialEdit)?.line);
    return {
      lines,
      edit: null,
      ...found,
      ...(interrupt.aborted && { caveat: 'It was interrupted before every edit was tried.' }),
    };
  }

  private async search(): Promise<Partial<FaultLocation>> {
    const { setting, setup, scoring } = this;
    setup.say('Locating: gathering cases…');
    await scoring.gather();
    const proposal = await proposalFor(setup.candidate, setting.built, scoring.words);
    if (!proposal) return {};
    const switched = proposal.edits.filter(({ isDeclaration }) => !isDeclaration).slice(0, proposal.most);
    const inSchema = new Set<LineEdit>(
      proposal.schemaOf(switched).sites.flatMap(({ edits }) => edits.map(({ edit }) => edit)),
    );
    const alone = [
      ...proposal.edits.filter(({ isDeclaration }) => isDeclaration),
      ...switched.filter((edit) => !inSchema.has(edit)),
    ];
    const stages = [() => scoring.trySwitched(proposal, switched), () => scoring.tryAlone(alone)];
    // A crash or a sanitizer's report is most often mended in a declaration.
    for (const stage of scoring.named.length > 0 ? stages.reverse() : stages) {
      if (setup.interrupt.aborted) return {};
      await stage();
      const edit = await this.survivor();
      if (edit) return { edit };
    }
    return { partialEdit: await this.partial() };
  }

  private get verification(): Verification {
    const { finding, saved } = this.setup;
    const others = saved
      .filter(({ input }) => input !== finding.input)
      .map((each) => knownCaseOf(each, each.record.judgedBy));
    return {
      ...this.setup,
      plan: this.setting.plan,
      saved: [this.scoring.counterexample, ...others],
      isUndefined: finding.record.sanitized || sanitizerCauseOf(finding.record) !== undefined,
    };
  }

  private async survivor(): Promise<FaultLocation['edit']> {
    const { scoring, setup, tried } = this;
    const sizeOf = ({ edit }: Scored): number => edit.cost + distance(edit.before, edit.after) / 100;
    const flawless = scoring.scores.filter(
      (score) => !tried.has(score) && mendedShare(score) === 1 && brokenShare(score) === 0,
    );
    for (const score of flawless) tried.add(score);
    let left = await scoring.sifted(flawless.sort((a, b) => sizeOf(a) - sizeOf(b)));
    while (left.length > 0 && this.verified++ < VERIFIED.most && !setup.interrupt.aborted && !this.verifying?.isSpent) {
      this.verifying ??= new Budget(VERIFIED.seconds);
      const [{ edit }, ...others] = left;
      const { line, before, after } = edit;
      setup.say(`Locating: searching with an edit of line ${line}…`);
      const verified = await verifyEdit(this.verification, edit);
      if (verified.kind === 'survives')
        return { line, before, after, cases: verified.cases, largeCases: verified.largeCases };
      left =
        verified.kind === 'fails'
          ? await scoring.sifted(others, knownCaseOf(verified.finding, verified.finding.judgedBy))
          : others;
    }
    return null;
  }

  /** An edit that mends the counterexample and breaks nothing, in a program with another mistake too. */
  private async partial(): Promise<FaultLocation['partialEdit']> {
    const harmless = byMerit(
      this.scoring.scores.filter(
        (score) =>
          score.onFailing[0] === 'passes' &&
          brokenShare(score) === 0 &&
          mendedShare(score) >= PARTIAL.share &&
          score.edit.cost < PARTIAL.mostCost,
      ),
    );
    const [best] = harmless;
    if (!best || this.setup.interrupt.aborted) return undefined;
    const { line, before, after } = best.edit;
    this.setup.say('Locating: looking for a second mistake…');
    const verified = await verifyEdit(this.verification, best.edit, true);
    if (verified.kind !== 'fails' || !verified.isNew) return undefined;
    const { verdict, input, expected, actual } = verified.finding;
    const candidate = { programs: { plain: this.setting.built.plain.program } };
    const { result } = await this.setting.session.idlest.run(RERUN, this.setting.plan, {
      candidate,
      input,
      sought: verdict,
    });
    return result.kind === 'fails' ? { line, before, after, next: { verdict, input, expected, actual } } : undefined;
  }
}

export async function locateFault(setup: LocateSetup): Promise<FaultLocation> {
  const { session, origin, candidate, request, interrupt } = setup;
  const stop = (): void => {
    for (const worker of session.workers) worker.stop();
  };
  interrupt.addEventListener('abort', stop);
  const open = await session.open(origin);
  const [plan, built] = await Promise.all([open.plan, open.build(candidate, { timeFactor: request.timeFactor })]);
  const location = await new Locating(setup, { session, plan, built }).run();
  interrupt.removeEventListener('abort', stop);
  return { candidateHash: candidate.hash, ...location };
}
