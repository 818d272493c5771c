// A whole search in this thread, on a clock that only the programs move. The programs are functions.
import { SYSTEM_CLOCK } from '../base/clock.js';
import { allTurns } from '../engine/progress.js';
import { resultOf } from '../engine/results.js';
import { newRun } from '../engine/run.js';
import { Search } from '../engine/search.js';
import { CandidateState } from '../engine/state.js';
import { Performer } from '../engine/worker/performer.js';
import { WorkerStatus } from '../engine/worker/status.js';
import { findingOf } from '../findings/draft.js';
import { OpenFindings } from '../findings/open.js';
import { USUAL_CONVENTION } from '../judge/program-checker.js';
import { FaultLog } from '../model/fault.js';
import { POLICIES, paceOf } from '../model/policy.js';
import { blankRecord } from '../model/run.js';
import { accused, DrivenClock } from './fakes.js';

const LEAST_SECONDS = 0.0005;

/** `act` takes a call, and returns its output, or any part of a process's ending. */
function runnerOf(program, act, clock) {
  const fresh = async ({ cpuSeconds, ...call }) => {
    const did = act(call);
    const usual = { stop: 'none', code: 0, signal: 0, seconds: 0, megabytes: 1, stdout: '', stderr: '' };
    const ending = { ...usual, ...(typeof did === 'object' ? did : { stdout: `${did}\n` }) };
    clock.jump(LEAST_SECONDS + Math.min(ending.seconds, cpuSeconds));
    return ending.seconds > cpuSeconds ? { ...ending, stop: 'time', seconds: cpuSeconds } : ending;
  };
  const runner = {
    program,
    fresh,
    level: 0,
    isWarm: true,
    async warmCalls(calls, cpuSeconds) {
      const results = [];
      for (const call of runner.isWarm ? calls : []) {
        const { stop, code, signal, stdout, seconds } = await fresh({ ...call, cpuSeconds });
        if (stop !== 'none') return [...results, { kind: 'stuck' }];
        results.push(code || signal ? { kind: 'fault' } : { kind: 'output', stdout, seconds });
      }
      return results;
    },
    warm: (inputs, seconds) =>
      runner.warmCalls(
        inputs.map((input) => ({ input })),
        seconds,
      ),
    stepDown: (level = 1) => level > 0 && Object.assign(runner, { level: 1, isWarm: false }),
  };
  for (const nothing of ['preheat', 'ready', 'resume', 'close']) runner[nothing] = () => {};
  return runner;
}

const programOf = (folder) => ({
  folder,
  warm: [{ name: 'fork' }],
  allowance: { seconds: 1, megabytes: 64 },
  residentMegabytes: 64,
  crash: { what: /(Error)/, line: /line (\d+)/, outOfMemory: /out of memory/ },
});

/** `acts` has the candidate and the oracle, and may have a checker and a validator. Returns the candidate's result. */
export async function simulate({ format, samples = [], seed = '1', mostActive = 8, ...asked }, acts) {
  const clock = new DrivenClock();
  const realNow = SYSTEM_CLOCK.now;
  // Work that runs no program must use up a budget too.
  SYSTEM_CLOCK.now = () => (clock.seconds += 1e-6);
  const request = { shard: [1, 1], shrinkSeconds: 1, ...asked };
  const policy = { ...POLICIES.check, pace: paceOf(request), shrinking: 'none' };
  const plan = {
    name: 'simulated',
    origin: { kind: 'registered', name: 'simulated' },
    inputs: { kind: 'notation', text: format },
    samples: samples.map((sample, at) => ({ name: `sample ${at + 1}`, ...sample })),
    tests: [],
    pace: policy.pace,
    oracle: { name: 'oracle', kind: 'program', program: programOf('oracle'), seconds: 1, isBruteForce: true },
    checker: acts.checker && { program: programOf('checker'), convention: USUAL_CONVENTION },
    validators: acts.validator && [{ name: 'validator', kind: 'program', program: programOf('validator') }],
  };
  const status = new WorkerStatus();
  const newRunner = (program) => runnerOf(program, acts[program.folder], clock);
  const performer = new Performer({ status, mostOpen: 8, scratch: '', newRunner });
  const worker = {
    get phase() {
      return status.phase;
    },
    async run(kind, ...given) {
      status.order = 'go';
      return performer.perform(kind, 'key', ...given);
    },
    stop: () => Object.assign(status, { order: 'stop' }),
    cancel: () => worker.stop(),
  };
  const store = { root: '/reports', add: (draft) => findingOf(draft, draft.record.id), remove() {} };
  const candidate = new CandidateState({
    problem: { plan, faults: new FaultLog(), runnerFailures: [] },
    role: 'contestant',
    record: { ...blankRecord(accused()), limit: 1, todo: allTurns(request) },
    request,
    findings: new OpenFindings(store, accused()),
    savedInputs: [],
    variants: { plain: { program: programOf('candidate') } },
    searches: true,
    keepInput() {},
  });
  candidate.jobs.push({ kind: 'samples' });
  const run = newRun(seed, request);
  const interrupt = new AbortController().signal;
  try {
    await new Search({
      run,
      policy,
      candidates: [candidate],
      workers: [worker],
      mostActive,
      interrupt,
      clock,
      cores: { shareOfEach: () => 1 },
      emit() {},
    }).run();
  } finally {
    SYSTEM_CLOCK.now = realNow;
  }
  return { ...resultOf(candidate, run), error: candidate.problem.error, spent: candidate.progress.spent };
}

/** The numbers after the first. */
export const listIn = ({ input }) => input.trim().split(/\s+/).slice(1).map(Number);
export const sum = (call) => listIn(call).reduce((a, b) => a + b, 0);
