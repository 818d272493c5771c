// The folder that holds one statement's judges. The user may edit them, and an edited one is never replaced.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { messageOf, UserError } from '../base/errors.js';
import { entryAt, ignoredFolder, isFile, readStored, toJson, writeAtomic } from '../base/files.js';
import { digest } from '../bundle.js';
import type { Reports } from '../findings/store.js';
import type { Stated } from '../model/stated.js';
import type { Role } from './requests.js';

const VERSION = 1;
const schema = z.looseObject({
  version: z.literal(VERSION),
  statement: z.string(),
  /** The hash of each judge as it was written. */
  written: z.record(z.string(), z.string()),
  /** Whether the present brute forces have been put to the same drawn cases. */
  isCompared: z.boolean().optional(),
  /** Whether every validator that the model wrote was unusable. */
  lacksValidator: z.boolean().optional(),
});
type ShelfRecord = z.infer<typeof schema>;

export class Shelf {
  readonly folder: string;
  record: ShelfRecord;
  private readonly recordFile: string;

  constructor(reports: Reports, { hash, name }: Stated) {
    this.folder = path.join(reports.root, '_judges', hash);
    this.recordFile = path.join(this.folder, 'judges.json');
    try {
      this.record = entryAt(this.recordFile)
        ? readStored(this.recordFile, schema, VERSION)
        : { version: VERSION, statement: name, written: {} };
    } catch (error) {
      throw new UserError(`${this.recordFile} cannot be read: ${messageOf(error)}. If you delete it, the judges stay.`);
    }
  }

  fileOf(role: Role): string {
    return path.join(this.folder, `${role}.py`);
  }

  has(role: Role): boolean {
    return entryAt(this.fileOf(role)) !== undefined;
  }

  /** Undefined for a judge that is missing, or that the user has edited. */
  uneditedText(role: Role): string | undefined {
    const text = isFile(this.fileOf(role)) ? readFileSync(this.fileOf(role), 'utf8') : undefined;
    return text !== undefined && digest(text) === this.record.written[role] ? text : undefined;
  }

  save(role: Role, program: string): void {
    if (this.has(role) && this.uneditedText(role) === undefined) return;
    this.note({ written: { ...this.record.written, [role]: digest(program) } });
    writeAtomic(this.fileOf(role), program);
  }

  note(change: Partial<ShelfRecord>): void {
    this.record = { ...this.record, ...change };
    ignoredFolder(path.dirname(this.folder));
    writeAtomic(this.recordFile, toJson(this.record));
  }
}
