import { ProblemError } from '../base/errors.js';
import type { Probe } from '../build/adapt.js';
import { prepareHost, type SandboxChoice } from '../build/host.js';
import { placesFrom } from '../format/schedule.js';
import type { Origin } from '../model/problem.js';
import { type Built, buildCandidate, type Candidate } from '../problem/candidate.js';
import type { ProblemPlan } from '../problem/plan.js';
import { type Outline, outline, PROBES } from '../problem/prepare.js';
import type { Preparation } from '../problem/programs.js';
import type { Project } from '../problem/registry.js';
import { type Hand, hire } from './worker/pool.js';

export interface StageOptions {
  readonly project: Project;
  readonly jobs: number;
  readonly sandbox: SandboxChoice;
  readonly runner: 'auto' | 'fresh';
  readonly include?: readonly string[];
  readonly uncheckedEdits?: boolean;
}

/** A problem whose programs are being built. */
export interface Staged {
  readonly name: string;
  readonly plan: Promise<ProblemPlan>;
  build(candidate: Candidate, timeFactor: number): Promise<Built>;
}

/** What every command that runs programs needs: the machine, the workers and a way to build. */
export class Stage {
  private loading: Promise<unknown> = Promise.resolve();

  private constructor(
    private readonly preparation: Preparation,
    readonly hands: readonly Hand[],
  ) {}

  static async open(options: StageOptions, notice: (message: string) => void): Promise<Stage> {
    const { project, include = [], uncheckedEdits = false } = options;
    const prepared = await prepareHost(options.sandbox);
    if (prepared.notice) notice(prepared.notice);
    const { host } = prepared;
    return new Stage(
      { host, project, include, uncheckedEdits, fresh: options.runner === 'fresh' },
      await hire(host, options.jobs),
    );
  }

  async stage(origin: Origin): Promise<Staged> {
    const { host, fresh } = this.preparation;
    const outlined = await outline(origin, this.preparation);
    const plan = outlined.plan();
    // Candidates build meanwhile; whoever awaits the plan gets its error.
    plan.catch(() => {});
    let probing: Promise<readonly Probe[]> | undefined;
    const probes = (): Promise<readonly Probe[]> => {
      probing ??= this.probesOf(outlined, plan);
      return probing;
    };
    const build = (candidate: Candidate, timeFactor: number): Promise<Built> =>
      buildCandidate(candidate, { host, base: outlined.allowance, timeFactor, fresh, probes });
    return { name: outlined.name, plan, build };
  }

  /** Has every worker load the problem. An error is left for the first real task to meet. */
  load(plan: ProblemPlan): Promise<unknown> {
    const everywhere = (): Promise<unknown> =>
      Promise.all(
        this.hands.map((hand) =>
          hand.ask('load', plan, null).catch((error) => (error instanceof ProblemError ? null : Promise.reject(error))),
        ),
      );
    this.loading = this.loading.then(everywhere);
    return this.loading;
  }

  private async probesOf({ samples }: Outline, plan: Promise<ProblemPlan>): Promise<readonly Probe[]> {
    if (samples.length > 0) return samples.slice(0, PROBES);
    const [hand] = await hire(this.preparation.host, 1);
    try {
      const { result } = await hand.ask('generate', await plan, { seed: '', indices: placesFrom(1, PROBES) });
      return result.flatMap((made) => (made ? [{ input: made.input, output: made.expected }] : []));
    } finally {
      await hand.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.hands.map((hand) => hand.close()));
  }
}
