import { existsSync } from 'node:fs';
import path from 'node:path';
import { suggest, UserError } from '../base/errors.js';
import { accusedBy, replay as replayAll } from '../engine/replay.js';
import type { Session } from '../engine/session.js';
import { type Damaged, describeDamage, Reports, readFinding } from '../findings/store.js';
import type { Finding } from '../model/finding.js';
import type { Replayed } from '../model/result.js';
import { readCandidate } from '../problem/candidate.js';
import { type CommandResult, EXIT, type Invocation } from './invocation.js';
import { locateFinding } from './locate.js';
import type { CommonOptions } from './options.js';
import { requestOf } from './options.js';

export interface ReplayOptions extends CommonOptions {
  with?: string;
  locate?: boolean;
  language?: string;
  command?: string;
}

type Saved = Finding | Damaged;

const SHORTEST_PREFIX = 4;

function savedIn(reports: Reports): Saved[] {
  const { findings, damaged } = reports.read();
  return [...findings, ...damaged];
}

/** An id or the start of one, a finding's folder or a file in it, or a folder above some findings. */
function select(invocation: Invocation, all: readonly Saved[], word: string): Saved[] {
  const ids = all.map(({ folder }) => path.basename(folder));
  const byId = all.filter((_, at) => ids[at] === word || (word.length >= SHORTEST_PREFIX && ids[at].startsWith(word)));
  if (new Set(byId.map(({ folder }) => path.basename(folder))).size > 1)
    throw new UserError(`more than one finding starts with ${word}`);
  if (byId.length > 0) return byId;
  const place = invocation.resolve(word);
  if (!existsSync(place)) throw new UserError(`there is no finding ${word}. ${suggest(word, ids.slice(0, 200))}`);
  const own = [place, path.dirname(place)].find((folder) =>
    ['finding.json', 'case.in'].some((name) => existsSync(path.join(folder, name))),
  );
  if (own) return [readFinding(own)];
  const below = all.filter(({ folder }) => folder.startsWith(place + path.sep));
  const found = below.length > 0 ? below : savedIn(new Reports(place)).filter((saved) => 'record' in saved);
  if (found.length === 0) throw new UserError(`there is no finding in ${word}`);
  return found;
}

function skippedForDamage(damage: Damaged): Replayed {
  const [problem, candidate, id] = damage.folder.split(path.sep).slice(-3);
  return { id, problem, candidate, status: 'skipped', reason: describeDamage(damage), unexpected: false };
}

export async function replay(invocation: Invocation, words: string[], options: ReplayOptions): Promise<CommandResult> {
  const { reports, project, interrupt, terminal } = invocation;
  const all = savedIn(reports);
  const chosen =
    words.length > 0 ? [...new Set(invocation.expanded(words).flatMap((word) => select(invocation, all, word)))] : all;
  const findings = chosen.filter((saved) => 'record' in saved);
  const damaged = chosen.filter((saved) => 'reason' in saved);
  if (words.length > 0 && findings.length === 0) throw new UserError(describeDamage(damaged[0]));
  const replacement =
    options.with === undefined
      ? undefined
      : readCandidate(
          invocation.resolve(options.with),
          invocation.languageOf(invocation.resolve(options.with), options),
        );
  const problems = [...new Set(findings.map(({ record }) => record.problem))];
  if (replacement && problems.length > 1) {
    throw new UserError(
      `--with tries one program, but these findings are of ${problems.join(', ')}. Name an id, or one problem's folder of reports.`,
    );
  }

  await invocation.requireSandboxFor(replacement ? [replacement.file] : findings);
  const { timeFactor } = options;
  const replayAndLocate = async (session: Session): Promise<Replayed[]> => {
    const all = await replayAll(findings, { session, reports, project, replacement, timeFactor, interrupt });
    for (const [at, result] of options.locate ? all.entries() : []) {
      const finding = findings[at];
      const candidate = result.status === 'fails' && !interrupt.aborted && (replacement ?? accusedBy(finding, project));
      const request = requestOf({ ...options, timeFactor: timeFactor ?? finding.record.timeFactor }, 0);
      if (candidate) Object.assign(result, await locateFinding(invocation, session, finding, candidate, request));
    }
    return all;
  };
  const replayed = findings.length > 0 ? await invocation.withSession(replayAndLocate) : [];
  const results = [...replayed, ...damaged.map(skippedForDamage)];
  const lines =
    results.length > 0
      ? results.flatMap((result) => terminal.replayed(result))
      : [`There are no findings in ${terminal.path(reports.root)}.`];
  const unread = [...new Set(results.flatMap((result) => result.unread ?? []))];
  const shown = { json: { results, unread }, lines };
  if (interrupt.aborted) return { ...shown, status: EXIT.interrupted };
  if (results.some(({ unexpected }) => unexpected)) return { ...shown, status: EXIT.failed };
  const judgedNothing = results.length > 0 && results.every(({ status }) => status === 'skipped');
  return judgedNothing
    ? { ...shown, status: EXIT.unusable, error: 'no finding could be replayed' }
    : { ...shown, status: EXIT.ok };
}
