import { constants } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { slashed } from '../base/files.js';
import { type Outcome, TIME_MARGIN } from '../model/verdict.js';
import { framesIn, moduleLineOf } from './frames.js';
import type { CrashPatterns, Ending, Program } from './program.js';
import { threadCrashIn } from './thread-crash.js';

const signalName = (signal: number): string =>
  Object.entries(constants.signals).find(([, number]) => number === signal)?.[0] ?? `signal ${signal}`;

/** Tools on Windows also print a path with slashes, or as a URL. */
function withoutFolder(text: string, folder: string): string {
  const start = folder + path.sep;
  const withSlashes = slashed(start);
  const spellings = start === withSlashes ? [start] : [pathToFileURL(start).href, start, withSlashes];
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, ''), text);
}

/** The innermost line of the main file that a trace names, and the line of a module if that is further in. */
function linesIn(stderr: string, patterns: CrashPatterns): Pick<Outcome, 'line' | 'module'> {
  const { line, modules, innermostLast, lastLine = Infinity } = patterns;
  const frames = framesIn(stderr, line, modules).filter((frame) => frame.module || frame.line <= lastLine);
  if (innermostLast) frames.reverse();
  return { line: frames.find(({ module }) => !module)?.line, module: moduleLineOf(frames[0]) };
}

function describeCrash(
  { signal, code }: Ending,
  stderr: string,
  { crash }: Program,
): Pick<Outcome, 'detail' | 'place' | 'line' | 'module' | 'lacksModule'> {
  const missing = crash.missingModule?.exec(stderr)?.[1];
  if (missing) return { detail: `imports ${missing}, which is not installed`, place: missing, lacksModule: true };
  const said = crash.what.exec(stderr);
  const { line, module } = said ? linesIn(stderr, crash) : {};
  const what = [signal ? signalName(signal) : !said && `exit status ${code}`, said?.[1]].filter(Boolean).join(': ');
  const at = line ? ` at line ${line}` : '';
  const detail = what + (module ? ` at line ${module.line} of ${module.name}` : at);
  // A sanitizer's message holds the values and addresses of this one case, and a main with no return ends with any status.
  return { detail, place: what.replace(/(runtime error: [a-z ]*|^exit status).*/, '$1') + at, line, module };
}

/** The verdict that the way a program ended decides. It is OK if the output has yet to be compared. */
export function classify(ending: Ending, program: Program): Outcome {
  const { stop, code, signal, seconds, megabytes } = ending;
  const { allowance, folder, builtIn = folder } = program;
  const stderr = ending.stderr && withoutFolder(withoutFolder(ending.stderr, builtIn), folder);
  // A judge sees only the output and the status, so a thread's crash decides no verdict. Its line is kept.
  const inThread = threadCrashIn(stderr) && linesIn(stderr, program.crash);
  const base = { actual: ending.stdout, stderr, seconds, place: '', ...inThread };
  const limit = `the limit is ${+allowance.seconds.toFixed(3)} s`;
  const failed = code !== 0 || signal !== 0;
  if (stop === 'processes') return { ...base, verdict: 'RE', detail: 'started too many processes', place: stop };
  if (stop === 'output') return { ...base, verdict: 'OLE', detail: `printed over ${program.outputBytes / 2 ** 20} MB` };
  if (
    stop === 'memory' ||
    megabytes > program.residentMegabytes ||
    (failed && program.crash.outOfMemory.test(stderr))
  ) {
    const used =
      megabytes > allowance.megabytes ? `used ${Math.round(megabytes)} MB` : 'asked for more memory than it may have';
    return { ...base, verdict: 'MLE', detail: `${used}; the limit is ${allowance.megabytes} MB` };
  }
  if (stop === 'asleep') return { ...base, verdict: 'TLE', detail: `slept or waited until it was stopped; ${limit}` };
  if (stop === 'time' || seconds > TIME_MARGIN * allowance.seconds) {
    return { ...base, verdict: 'TLE', detail: `was stopped after ${seconds.toFixed(2)} s of CPU time; ${limit}` };
  }
  return failed
    ? { ...base, verdict: 'RE', ...describeCrash(ending, stderr, program) }
    : { ...base, verdict: 'OK', detail: '' };
}
