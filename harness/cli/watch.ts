// `check --watch`. Each check is a process of its own, so that a night of saves leaves nothing behind.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFolder, namesIn } from '../base/files.js';
import { oneLine } from '../base/text.js';
import { companionsOf } from '../build/companions.js';
import { languageOf } from '../build/languages/index.js';
import { packagePath } from '../bundle.js';
import { statementsBeside } from '../check/statement-file.js';
import { changedFile, stampsOf } from '../exec/stamps.js';
import { system } from '../exec/system/index.js';
import type { Origin } from '../model/problem.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import type { CommandResult, Invocation } from './invocation.js';
import { EXIT } from './invocation.js';

const POLL_MS = 150;

/** A file that cannot be read just now is watched all the same, for when it is mended. */
function withCompanions(file: string, libraries: readonly string[]): string[] {
  try {
    return [file, `${file}.json`, ...(companionsOf(file, languageOf(file), libraries).sources ?? [])];
  } catch (error) {
    if (error instanceof UserError) return [file];
    throw error;
  }
}

function programsOf({ project }: Invocation, origin: Origin): string[] {
  const below = (place: string): string[] =>
    isFolder(place)
      ? namesIn(place)
          .filter((name) => !name.startsWith('.') && name !== 'reports')
          .map((name) => path.join(place, name))
          .filter((file) => !isFolder(file))
      : [place];
  if (origin.kind === 'classic') return present([origin.generator, origin.oracle, ...(origin.moreOracles ?? [])]);
  return (origin.kind === 'folder' ? [origin.folder] : present(Object.values(project.filesOf(origin.name)))).flatMap(
    below,
  );
}

/** Files are polled, since editors save by renaming, and folders on a network or in WSL send no events. */
export async function watch(
  invocation: Invocation,
  origin: Origin,
  { own, statement, keeps }: { own: readonly string[]; statement?: string; keeps: boolean },
): Promise<CommandResult> {
  const { interrupt, include } = invocation;
  // Pasted text is read once, so each check is given its copy.
  const words = invocation.words
    .filter((word) => word !== '--watch')
    .flatMap((word, at, all) =>
      all[at - 1] === '--statement'
        ? [statement ?? word]
        : word.startsWith('--statement=')
          ? [`--statement=${statement}`]
          : [word],
    );
  const statements = (): string[] =>
    origin.kind === 'classic' && !statement
      ? present([origin.statement?.file, ...statementsBeside(origin)])
      : present([statement]);
  const listPrograms = (): string[] =>
    [
      ...own,
      ...programsOf(invocation, origin),
      ...present([origin.validator, origin.checker, origin.interactor]),
    ].flatMap((file) => withCompanions(file, include));
  let sampleFiles: readonly string[] = [];
  const sampleStamps = (): string => {
    try {
      if (origin.kind === 'classic') sampleFiles = samplesOfOrigin(origin).files;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
    return JSON.stringify(stampsOf(sampleFiles));
  };
  while (!interrupt.aborted) {
    const stamps = stampsOf([...listPrograms(), ...statements()]);
    let samples = sampleStamps();
    const child = spawn(process.execPath, [packagePath('harness/banrye.js'), ...words], {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    let isRunning = true;
    let isChanged = false;
    const ended = once(child, 'exit').then(() => {
      isRunning = false;
      if (keeps) samples = sampleStamps();
      if (!isChanged && !interrupt.aborted) invocation.say('\nWatching for a save. Ctrl-C ends it.');
    });
    while (!interrupt.aborted && !isChanged) {
      await sleep(POLL_MS);
      isChanged = changedFile(stamps) !== undefined || (!(keeps && isRunning) && samples !== sampleStamps());
    }
    if (isRunning) system.desktop.interrupt(child);
    await ended;
    // An editor may write a file in several steps.
    await sleep(POLL_MS);
    if (!interrupt.aborted) invocation.say(`\n${oneLine(path.basename(changedFile(stamps) ?? 'A sample'))} was saved.`);
  }
  return { status: EXIT.interrupted, json: {}, lines: [] };
}
