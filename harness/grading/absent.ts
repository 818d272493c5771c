// The submissions that have a score from an earlier run, and are not in this one. A test joins the set only with their verdicts.

import path from 'node:path';
import { present, shareOut } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { CompileError } from '../build/language.js';
import type { TaskWorker } from '../engine/pool.js';
import { versionOf } from '../findings/results.js';
import type { Scores } from '../findings/scores.js';
import type { Comparison } from '../grouping/comparison.js';
import type { ScoredTest } from '../model/class.js';
import type { Verdict } from '../model/verdict.js';
import { type Candidate, readCandidate } from '../problem/candidate.js';
import { basisOf } from './basis.js';
import { SCORE } from './tasks.js';

type Programs = Scores['programs'];

export class Absent {
  /** `mayRun` is false where this run has no leave to run submissions, or is a shard. */
  constructor(
    private readonly comparison: Comparison,
    private readonly files: readonly string[],
    private readonly mayRun: boolean,
  ) {}

  /** Their scores with one more test. Undefined if one of them would be left with no score, or with a doubtful one. */
  async scoredOn(test: ScoredTest, { programs, tests }: Scores): Promise<Programs | undefined> {
    if (!this.mayRun) return undefined;
    const scored = present(this.files.map((file) => this.read(file))).filter(
      ({ key }) => programs[key]?.verdicts.length === tests.length,
    );
    let isWhole = true;
    const longer: Programs = {};
    await shareOut(this.comparison.setup.session.workers, scored, async ({ key, candidate }, worker) => {
      const verdict = isWhole ? await this.verdictOn(test, candidate, programs[key], worker) : undefined;
      if (verdict) longer[key] = { ...programs[key], verdicts: [...programs[key].verdicts, verdict] };
      else isWhole = false;
    });
    return isWhole ? longer : undefined;
  }

  private read(file: string): { key: string; candidate: Candidate } | undefined {
    try {
      const candidate = readCandidate(file);
      const { hash, language } = candidate;
      const problem = this.comparison.plan.name;
      return { candidate, key: versionOf({ problem, candidate: path.basename(file), hash, language: language.id }) };
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  private async verdictOn(
    test: ScoredTest,
    candidate: Candidate,
    { basis, verdicts }: Programs[string],
    worker: TaskWorker,
  ): Promise<Verdict | undefined> {
    if (verdicts.includes('CE')) return 'CE';
    const { plan, setup } = this.comparison;
    const { timeFactor, strict } = setup.run.request;
    const open = await setup.session.open(plan.origin);
    const built = await open.build(candidate, { timeFactor, builds: 'plain' }).catch((error) => {
      if (error instanceof CompileError || error instanceof UserError) return undefined;
      throw error;
    });
    const plain = built?.plain.program;
    if (!plain || basisOf({ limit: plain.allowance.seconds }, plan) !== basis) return undefined;
    const isKnownSlow = verdicts.includes('TLE');
    const given = { candidate: { programs: { plain }, strict }, tests: [test], isKnownSlow };
    const [verdict] = (await this.comparison.ask(worker, SCORE, given)) ?? [];
    // A program's first lost mark, and its first for time, need a finding, which only a run of that program can save.
    const isConfirmed = verdict === 'TLE' ? isKnownSlow : verdicts.some((each) => each !== 'OK');
    return verdict === 'OK' || isConfirmed ? verdict : undefined;
  }
}
