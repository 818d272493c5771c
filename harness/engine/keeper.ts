import path from 'node:path';
import { LIMITS } from '../base/limits.js';
import { shellQuote } from '../build/tools.js';
import type { Reports } from '../findings/store.js';
import type { Explanation } from '../model/explanation.js';
import { FINDING_VERSION, type Finding, type FindingRecord, findingId } from '../model/finding.js';
import type { RunRecord } from '../model/run.js';
import { type Failure, isOfKind } from '../model/verdict.js';
import { generatorsHashOf } from '../problem/plan.js';
import type { Entrant } from './entrant.js';
import { isNews } from './worker/sitting.js';
import type { Investigation } from './worker/tasks.js';

const UNEXPLAINED: Explanation = { steps: [], shared: [], notes: [] };

/** Decides which failures become findings, and keeps each on disk at every moment from then on. */
export class Keeper {
  constructor(
    private readonly reports: Reports,
    private readonly run: RunRecord,
    /** Whether the candidates are files that were not checked in. */
    private readonly loose: boolean,
  ) {}

  /** Saves a confirmed failure and queues its shrinking, unless it is nothing new. */
  admit(entrant: Entrant, failure: Failure): Finding | undefined {
    if (!isNews(failure, entrant.known())) return undefined;
    const sameKind = entrant.findings
      .filter(({ record: { verdict, place, kindTags } }) => isOfKind(failure, { verdict, place, tags: kindTags }))
      .sort((a, b) => b.record.kindTags.length - a.record.kindTags.length)[0];
    if (!sameKind && entrant.findings.length >= LIMITS.findingsPerCandidate) return undefined;
    return this.reopen(entrant, failure, sameKind);
  }

  /** Saves a failure in place of `earlier`, and queues its shrinking. */
  reopen(entrant: Entrant, failure: Failure, earlier: Finding | undefined): Finding {
    const finding = this.save(
      entrant,
      { failure, finished: false, kindTags: earlier?.record.kindTags ?? [], explanation: UNEXPLAINED },
      earlier,
    );
    const queued = entrant.chores.findIndex((chore) => chore.kind === 'investigate' && chore.finding === earlier);
    if (queued >= 0) entrant.chores.splice(queued, 1);
    entrant.chores.push({ kind: 'investigate', failure, finding });
    return finding;
  }

  save(entrant: Entrant, found: Omit<Investigation, 'others' | 'level'>, earlier: Finding | undefined): Finding {
    const { failure, finished, kindTags, explanation } = found;
    const { verdict, input, expected, actual } = failure;
    const { problem, candidate, hash, language, expect, adapted } = entrant.record;
    const build = failure.sanitized ? entrant.built?.sanitized : entrant.built?.judged;
    const file = entrant.candidate?.file;
    const record: FindingRecord = {
      version: FINDING_VERSION,
      id: findingId(problem, candidate, verdict, input),
      problem,
      candidate,
      verdict,
      status: 'fails',
      expected: verdict === expect,
      shrinking: finished ? 'finished' : 'unfinished',
      judgedBy: failure.judgedBy,
      seed: this.run.seed,
      case: failure.index,
      run: earlier?.record.run ?? this.run.id,
      updatedAt: new Date().toISOString(),
      candidateHash: hash,
      language,
      compiler: build?.toolchain.version ?? '',
      flags: [...(build?.compiled.flags ?? [])],
      timeFactor: this.run.request.timeFactor,
      detail: failure.detail,
      place: failure.place,
      line: failure.line,
      stderr: failure.stderr,
      flaky: failure.flaky === true,
      sanitized: failure.sanitized === true,
      tags: [...failure.tags],
      kindTags,
      explanation,
      generatorsHash: generatorsHashOf(entrant.problem.plan),
      adapted,
      checked: this.loose ? { file: file ?? '', origin: entrant.problem.plan.origin } : undefined,
    };
    const sources = this.sourcesOf(entrant, record);
    const finding = this.reports.save(
      { record: { ...record, command: sources.command }, input, expected, actual },
      sources.files,
    );
    if (earlier && earlier.folder !== finding.folder) this.reports.remove(earlier);
    entrant.findings = [
      ...entrant.findings.filter((other) => other !== earlier && other.folder !== finding.folder),
      finding,
    ];
    return finding;
  }

  /** Gives a finding the answer that its judge gives now, and keeps its input. */
  correct(entrant: Entrant, failure: Failure, finding: Finding): void {
    const { shrinking, kindTags } = finding.record;
    this.save(entrant, { failure, finished: shrinking === 'finished', kindTags, explanation: UNEXPLAINED }, finding);
  }

  withdraw(entrant: Entrant, finding: Finding): void {
    this.reports.remove(finding);
    entrant.findings = entrant.findings.filter((other) => other !== finding);
  }

  markFixed(finding: Finding): void {
    this.reports.markFixed(finding);
  }

  /** A checked-in file is reached by a relative path. Any other source is copied, so the finding stands alone. */
  private sourcesOf(
    { candidate, built }: Entrant,
    record: FindingRecord,
  ): { command?: string; files: Record<string, string | Buffer> } {
    const compiled = (record.sanitized ? built?.sanitized : built?.judged)?.compiled;
    if (!candidate || !compiled) return { files: {} };
    const extension = path.extname(compiled.file);
    const relative = path.relative(this.reports.folderOf(record), candidate.file);
    const isBeside = !this.loose && relative === path.join('../../../../solvers', record.problem, record.candidate);
    const isAdapted = !candidate.bytes.equals(Buffer.from(compiled.text));
    const files = {
      ...(!isBeside && { [`source${extension}`]: candidate.bytes }),
      ...(isAdapted && { [`adapted${extension}`]: compiled.text }),
    };
    const source = isAdapted ? `adapted${extension}` : isBeside ? relative : `source${extension}`;
    const copy = `cp ${shellQuote(source)} "$d"/${shellQuote(compiled.file)}`;
    return { files, command: `(d=$(mktemp -d) && ${copy} && cd "$d" && ${compiled.shell}) < case.in` };
  }
}
