import fs from 'node:fs';
import path from 'node:path';
import type { Host } from '../../program.js';

/** Windows keeps such a file in memory while it can. */
const SHORT_LIVED = 0x1000;

/** A process's working folder, and beside it the files that the harness shares with the process. */
export class RunFolder {
  readonly work: string;
  private readonly root: string;
  private readonly descriptors: number[] = [];

  constructor({ scratch }: Host) {
    this.root = fs.mkdtempSync(path.join(scratch, 'run-'));
    this.work = this.pathOf('work');
    fs.mkdirSync(this.work);
  }

  pathOf(name: string): string {
    return path.join(this.root, name);
  }

  /** Tells a runtime which files to open for /dev/stdin and /dev/stdout. */
  get streamFiles(): Record<string, string> {
    return { BANRYE_STDIN: this.pathOf('input'), BANRYE_STDOUT: this.pathOf('output') };
  }

  open(name: string): number {
    const descriptor = fs.openSync(this.pathOf(name), fs.constants.O_RDWR | fs.constants.O_CREAT | SHORT_LIVED);
    this.descriptors.push(descriptor);
    return descriptor;
  }

  remove(): void {
    for (const descriptor of this.descriptors.splice(0)) fs.closeSync(descriptor);
    fs.rm(this.root, { recursive: true, force: true, maxRetries: 3 }, () => {});
  }
}
