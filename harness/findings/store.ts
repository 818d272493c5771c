import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { losslessBytes, losslessText } from '../base/bytes.js';
import { codeOf, messageOf, UserError } from '../base/errors.js';
import {
  ignoredFolder,
  isFile,
  isFolder,
  namesIn,
  readStored,
  remove,
  renameUnlessTaken,
  toJson,
  writeAtomic,
  writing,
} from '../base/files.js';
import { digest, discard } from '../bundle.js';
import {
  type Finding,
  type FindingRecord,
  findingId,
  findingSchema,
  LATEST_VERSION,
  originOfFinding,
  ownerOf,
} from '../model/finding.js';
import type { FaultLocation } from '../model/location.js';
import { PATCH_FILE } from '../model/location.js';
import { type Origin, originKey } from '../model/problem.js';
import { problemNameOf } from '../problem/description.js';
import { type Draft, findingOf } from './draft.js';
import { findingPage } from './readme.js';

const CHECKS = '_checks';
const REPLACED = '_replaced';
const PAGE = 'README.md';
const OWN_FILE = /^(case\.(in|out)|actual\.txt|README\.md|finding\.json|\..*)$/;
const SOURCE_FILE = /^(_?source|adapted|edit|dialogue|replies|repeat|interactor)([./\\]|$)/;
const ABANDONED_MS = 3_600_000;

export interface Damaged {
  readonly folder: string;
  readonly reason: string;
}

export const describeDamage = ({ folder, reason }: Damaged): string =>
  `the finding in ${folder} is damaged, and was left as it is: ${reason}`;

export function readFinding(folder: string): Finding | Damaged {
  let file = 'finding.json';
  const read = (name: string): string => {
    file = name;
    return losslessText(fs.readFileSync(path.join(folder, name)));
  };
  try {
    const record = readStored(path.join(folder, file), findingSchema, LATEST_VERSION);
    const stray = [record.id, record.problem, record.candidate].find((name) => name !== path.basename(name));
    if (stray) throw new Error(`${stray} must be a plain name`);
    const stored = ['case.out', 'actual.txt', 'case.in'].map(read);
    // Without our .gitattributes, git may have changed the line ends of every file.
    const texts = [stored, stored.map((text) => text.replaceAll('\r\n', '\n'))].find(
      ([, , text]) => findingId(record.problem, record.candidate, record.verdict, text) === record.id,
    );
    if (!texts) throw new Error('it is not the input that the id was made from');
    const [expected, actual, input] = texts;
    return { record, folder, input, expected, actual };
  } catch (error) {
    return { folder, reason: `${file}: ${codeOf(error) === 'ENOENT' ? 'the file is missing' : messageOf(error)}` };
  }
}

const pageHashOf = (page: string): string => digest(page.replaceAll('\r\n', '\n')).slice(0, 10);

/** A page with no stored hash counts as edited if anything follows its last line. */
function hasEditedPage(folder: string): boolean {
  const file = path.join(folder, PAGE);
  const there = readFinding(folder);
  if (!('record' in there) || !isFile(file)) return false;
  const page = fs.readFileSync(file, 'utf8');
  const { pageHash, id } = there.record;
  return pageHash === undefined ? !page.trimEnd().endsWith(`\`${id}\`.`) : pageHash !== pageHashOf(page);
}

const foldersIn = (folder: string): string[] =>
  namesIn(folder)
    .filter((name) => !name.startsWith('.'))
    .map((name) => path.join(folder, name))
    .filter(isFolder);

/** A folder of findings. One appears or goes by a single rename, so a kill at any moment leaves none half there. */
export class Reports {
  constructor(readonly root: string) {}

  /** The folder of run state and pages. */
  get runFolder(): string {
    return path.join(this.root, '_run');
  }

  get checksFolder(): string {
    return path.join(this.root, CHECKS);
  }

  read(problem?: string): { findings: Finding[]; damaged: Damaged[] } {
    const problems = [this.root, path.join(this.root, CHECKS)]
      .flatMap(foldersIn)
      .filter((folder) =>
        problem
          ? path.basename(folder) === problem
          : path.dirname(folder) !== this.root || !path.basename(folder).startsWith('_'),
      );
    // Another run may have just replaced one.
    const all = problems
      .flatMap(foldersIn)
      .flatMap(foldersIn)
      .map(readFinding)
      .filter(({ folder }) => fs.existsSync(folder));
    return { findings: all.filter((read) => 'record' in read), damaged: all.filter((read) => 'reason' in read) };
  }

  /** The findings of one problem. Two folders may share a name, and what is legal for one need not be for the other. */
  readFor(origin: Origin): ReturnType<Reports['read']> {
    const { findings, damaged } = this.read(problemNameOf(origin));
    return {
      findings: findings.filter(({ record }) => originKey(originOfFinding(record)) === originKey(origin)),
      damaged,
    };
  }

  add(draft: Draft): Finding {
    return this.write(findingOf(draft, this.folderFor(draft.record)), draft.sources);
  }

  /** Keeps an input that is worth a look but is no finding, until the candidate's next run replaces it. */
  keepInput(
    { problem, candidate }: Pick<FindingRecord, 'problem' | 'candidate'>,
    name: string,
    input: string,
  ): string | undefined {
    try {
      const file = path.join(ignoredFolder(this.runFolder), 'inputs', problem, candidate, `${name}.in`);
      writeAtomic(file, input);
      return file;
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  /** Takes in a finding from another folder of reports. */
  copy(finding: Finding): Finding {
    const names = fs
      .readdirSync(finding.folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => SOURCE_FILE.test(name) && !isFolder(path.join(finding.folder, name)));
    const sources = Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(finding.folder, name))]));
    return this.write({ ...finding, folder: this.folderFor(finding.record) }, sources);
  }

  /** Checked files of one name may fail on the same input, which gives the same id. The later ones get a suffix. */
  private folderFor(record: FindingRecord): string {
    const { problem, candidate, id, checked } = record;
    if (!checked) return path.join(this.root, problem, candidate, id);
    const [plain, own] = ['', `~${digest(ownerOf(record)).slice(0, 6)}`].map((suffix) =>
      path.join(this.root, CHECKS, problem, candidate + suffix, id),
    );
    const there = readFinding(plain);
    return fs.existsSync(own) || ('record' in there && ownerOf(there.record) !== ownerOf(record)) ? own : plain;
  }

  private write(finding: Finding, sources: Draft['sources'] = {}): Finding {
    const page = findingPage(finding);
    const isEdited = hasEditedPage(finding.folder);
    const files = {
      ...sources,
      'case.in': losslessBytes(finding.input),
      'case.out': losslessBytes(finding.expected),
      'actual.txt': losslessBytes(finding.actual),
      ...(!isEdited && { [PAGE]: page }),
      'finding.json': toJson({ ...finding.record, pageHash: pageHashOf(page) }),
    };
    if (finding.record.checked) ignoredFolder(path.join(this.root, CHECKS));
    const fill = (folder: string): void => {
      for (const [name, content] of Object.entries(files)) writeAtomic(path.join(folder, name), content);
    };
    const staged = this.stagingPlace();
    try {
      if (!fs.existsSync(finding.folder)) fill(staged);
      writing(finding.folder, () => {
        fs.mkdirSync(path.dirname(finding.folder), { recursive: true });
        if (!finding.record.location) remove(path.join(finding.folder, PATCH_FILE));
        if (fs.existsSync(finding.folder)) fill(finding.folder);
        else renameUnlessTaken(staged, finding.folder);
      });
    } finally {
      discard(staged);
    }
    return finding;
  }

  addLocation(finding: Finding, location: FaultLocation, patch: Buffer | undefined): Finding {
    if (!patch) remove(path.join(finding.folder, PATCH_FILE));
    return this.write(
      { ...finding, record: { ...finding.record, location, updatedAt: new Date().toISOString() } },
      patch && { [PATCH_FILE]: patch },
    );
  }

  markFixed(finding: Finding): Finding {
    return this.write({
      ...finding,
      record: { ...finding.record, status: 'fixed', updatedAt: new Date().toISOString() },
    });
  }

  /** A finding in which the user has left notes or files moves to `REPLACED`, and any other is deleted. */
  remove({ folder }: Finding): void {
    if (hasEditedPage(folder) || namesIn(folder).some((name) => !OWN_FILE.test(name) && !SOURCE_FILE.test(name))) {
      const kept = path.join(this.root, REPLACED, `${path.relative(this.root, folder)}-${Date.now()}`);
      writing(kept, () => {
        fs.mkdirSync(path.dirname(kept), { recursive: true });
        renameUnlessTaken(folder, kept);
      });
      return;
    }
    const staged = this.stagingPlace();
    writing(folder, () => renameUnlessTaken(folder, staged));
    discard(staged);
  }

  private stagingPlace(): string {
    const staging = path.join(ignoredFolder(this.runFolder), 'staging');
    writing(staging, () => fs.mkdirSync(staging, { recursive: true }));
    for (const name of namesIn(staging)) {
      if (Date.now() - Number.parseInt(name, 10) > ABANDONED_MS) discard(path.join(staging, name));
    }
    return path.join(staging, `${Date.now()}-${randomUUID()}`);
  }
}
