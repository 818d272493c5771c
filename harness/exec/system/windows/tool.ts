import type { Processes, ToolConfinement, ToolEnding } from '../processes.js';
import { commandLineOf } from './command-line.js';
import { type Start, StartFailure } from './create-process.js';
import { asJudged } from './line-ends.js';
import { type Listening, placeOf, startListening, withNothing } from './start.js';
import { endingOf, isInterrupted, whyNeverStarted } from './status.js';

type Limits = Pick<ToolConfinement, 'wallSeconds' | 'keptBytes' | 'dataMegabytes'> & { readonly cpuSeconds?: number };

const QUESTION_LIMITS = { wallSeconds: 120, keptBytes: 2 ** 20 };
const NOT_STARTED = { status: 127, cpuSeconds: 0, waitedTooLong: false };
const INTERRUPTED_STATUS = 128 + 2;

async function runToEnd(place: Omit<Start, 'streams'>, limits: Limits): Promise<ToolEnding> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  const hear = (chunk: Buffer): void => {
    if (bytes < limits.keptBytes) chunks.push(chunk);
    bytes += chunk.length;
  };
  const jobLimits = { cpuSeconds: limits.cpuSeconds, committedMegabytes: limits.dataMegabytes };
  let run: Listening;
  try {
    run = withNothing((nothing) => startListening(place, (pipe) => [nothing, pipe, pipe], jobLimits, hear));
  } catch (error) {
    if (error instanceof StartFailure) return { ...NOT_STARTED, printed: error.message };
    throw error;
  }
  let waitedTooLong = false;
  const timer = setTimeout(() => {
    waitedTooLong = true;
    run.tree.end();
  }, 1000 * limits.wallSeconds);
  const status = await run.tree.exited;
  clearTimeout(timer);
  const { cpuSeconds } = run.tree.usage;
  await run.finish();
  const why = whyNeverStarted(status);
  if (why) return { ...NOT_STARTED, printed: `Windows could not start it: ${why}` };
  const { code, signal } = endingOf(status);
  return {
    status: isInterrupted(status) ? INTERRUPTED_STATUS : signal ? 128 + signal : code || Math.sign(status),
    printed: asJudged(Buffer.concat(chunks).toString()),
    cpuSeconds,
    waitedTooLong,
  };
}

export const runTool: Processes['runTool'] = (_, command, confinement) =>
  runToEnd(placeOf(command, confinement), confinement);

export async function outputOf(command: readonly string[]): Promise<string | undefined> {
  const place = { line: commandLineOf(command), folder: process.cwd(), environment: process.env };
  const { status, printed } = await runToEnd(place, QUESTION_LIMITS);
  return status === 0 ? printed : undefined;
}
