import { losslessBytes } from '../base/bytes.js';
import { type Ending, type FreshRunner, type Job, KEPT_OF_STOPPED_OUTPUT, type Program } from './program.js';

/** A fresh run whose output is what the program's `outputFiles` hold, if it has any. */
export async function runWithOutputFiles(
  runner: FreshRunner,
  { outputFiles, outputBytes }: Program,
  job: Job,
): Promise<Ending> {
  if (!outputFiles) return runner.run(job);
  // A file is too long if its end is, even when every line's end was written as two bytes.
  const readBytes = 2 * outputBytes + 2;
  const ending = await runner.run({ ...job, filesToRead: [...(job.filesToRead ?? []), ...outputFiles], readBytes });
  const [first = ending.stdout, ...others] = outputFiles.map((name) => ending.files?.[name]);
  const stdout = [first, ...others.filter((text) => text !== undefined)].join('\0');
  if (ending.stop === 'none' && Buffer.byteLength(losslessBytes(stdout)) <= outputBytes) return { ...ending, stdout };
  return {
    ...ending,
    stop: ending.stop === 'none' ? 'output' : ending.stop,
    stdout: stdout.slice(0, KEPT_OF_STOPPED_OUTPUT),
  };
}
