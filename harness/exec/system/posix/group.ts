import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Host, Program } from '../../program.js';
import { type Confinement, confinementOf } from '../processes.js';
import { confine, workFolderOf } from './confine.js';

const SHARED_MEMORY = '/dev/shm';
let roomyMemory: boolean | undefined;

function memoryHasRoom(): boolean {
  try {
    fs.accessSync(SHARED_MEMORY, fs.constants.W_OK);
    const { bavail, bsize } = fs.statfsSync(SHARED_MEMORY);
    return bavail * bsize > 2 ** 30;
  } catch {
    return false;
  }
}

/** A file with no name: nothing is left of it however the run ends, and a program can't swap it for a link. */
export function openNameless(host: Host): number {
  roomyMemory ??= memoryHasRoom();
  const name = path.join(roomyMemory ? SHARED_MEMORY : host.scratch, `banrye-${randomUUID()}`);
  const descriptor = fs.openSync(name, 'wx+', 0o600);
  fs.unlinkSync(name);
  return descriptor;
}

type Descriptors = readonly (number | 'pipe' | 'ignore')[];

/** A confined program and all that it starts. */
export class ProcessGroup {
  readonly child: ChildProcess;
  readonly exited: Promise<void>;
  readonly folder: string;
  /** The `folder` as the program sees it. */
  readonly workFolder: string;

  /** `descriptors` are the program's 0 to 5. `prepare` may fill its working folder first. */
  constructor(
    host: Host,
    program: Program,
    commandIn: (workFolder: string) => readonly string[],
    descriptors: Descriptors,
    limits: Partial<Confinement> = {},
    prepare?: (folder: string) => void,
  ) {
    this.folder = fs.mkdtempSync(path.join(host.scratch, 'run-'));
    prepare?.(this.folder);
    const place = { folder: this.folder, writable: prepare ? [this.folder] : [] };
    this.workFolder = workFolderOf(host.sandbox, place);
    const { words, env } = confine(host.sandbox, commandIn(this.workFolder), {
      ...place,
      ...confinementOf(program, limits),
    });
    this.child = spawn(words[0], words.slice(1), {
      cwd: limits.startsIn ?? this.folder,
      env,
      detached: true,
      stdio: [...descriptors, 'pipe'],
    });
    for (const stream of this.child.stdio) stream?.on('error', () => {});
    this.exited = new Promise((resolve) => this.child.once('exit', () => resolve()).once('error', () => resolve()));
  }

  /** The guard is a member until its lifeline closes, so the group's id cannot have passed to a stranger. */
  end(): void {
    const lifeline = this.child.stdio.at(-1);
    if (!lifeline || lifeline.destroyed) return;
    try {
      if (this.child.pid) process.kill(-this.child.pid, 'SIGKILL');
    } catch {
      // The program ended its own group.
    }
    lifeline.destroy();
    void this.exited.then(() => fs.rm(this.folder, { recursive: true, force: true }, () => {}));
  }
}
