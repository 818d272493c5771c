import { parseSignature, type Signature } from './signature.js';
import type { Stated } from './stated.js';

export const AUTHORS = ['library', 'model'] as const;
export type Author = (typeof AUTHORS)[number];

/** What the command line says of how a problem is judged. The fields are flat, as `originKey` needs. */
export interface Rules {
  validator?: string;
  checker?: string;
  interactor?: string;
  tolerance?: number;
  ignoreCase?: boolean;
  exact?: boolean;
  /** Which function to call, and whether the list that it returns may come in any order. */
  function?: string;
  anyOrder?: boolean;
  /** Who wrote its judges, where the user did not bring them. They run only in the sandbox. */
  author?: Author;
  /** In seconds and megabytes, where no file gives them. */
  timeLimit?: number;
  memoryLimit?: number;
  /** Of a package: only this subtask's tests count, and only its inputs are legal. */
  subtask?: string;
}

/** Where a problem is defined. A `check` finding stores this, to be replayed later. */
export type Origin = Rules &
  (
    | { kind: 'registered'; name: string }
    | {
        kind: 'folder';
        folder: string;
        include: string[];
        /** The user's samples, which were found to be of this problem. A finding does not store them. */
        ownSamples?: readonly Sample[];
      }
    | {
        kind: 'classic';
        /** It has a generator, or a format in the notation. */
        generator?: string;
        format?: string;
        /** No one vouches for the format: it is a guess, or a reading of a statement that leaves something open. */
        isGuessed?: boolean;
        statement?: Stated;
        /** Present if its programs are functions. */
        signature?: string;
        /** The rules that the user has added to a guess or to a reading. */
        required?: string[];
        /** The names of the samples that `--keep` made of inputs that may be illegal. */
        doubted?: string[];
        /** The course's compiler flags by language, on their way into the problem that `new` writes. */
        flags?: Readonly<Record<string, string>>;
        generatorArguments?: string[];
        /** An interactor needs none. */
        oracle?: string;
        moreOracles?: string[];
        samples?: string;
        /** The program whose samples its author's tools may have left beside it. */
        samplesOf?: string;
        include: string[];
      }
  );

/** An input that the problem comes with. */
export interface Sample {
  readonly name: string;
  readonly input: string;
  readonly output?: string;
}

export const statedOf = (origin: Origin | undefined): Stated | undefined =>
  origin?.kind === 'classic' ? origin.statement : undefined;

export const signatureOf = (origin: Origin | undefined): Signature | undefined =>
  origin?.kind === 'classic' && origin.signature ? parseSignature(origin.signature) : undefined;

/** Whether a file is checked with no other program to judge it. */
export const isAlone = (origin: Origin | undefined): boolean =>
  origin?.kind === 'classic' && !origin.oracle && !origin.interactor;

/** A stored path may be of any system. */
const LAST_PART = /[/\\]?([^/\\]*)$/;
const folderOf = (file = ''): string => file.replace(LAST_PART, '');
const nameOf = (file = ''): string | undefined => LAST_PART.exec(file)?.[1];

/** Where the judges that a model wrote are saved, if the problem has such. */
export const modelFolderOf = (origin: Origin | undefined): string | undefined =>
  origin?.kind === 'classic' && origin.author === 'model' ? folderOf(origin.oracle) : undefined;

/** A model's validator may be too lax, so it only filters. It vouches for no input, and moves no bound. */
export const hasModelValidator = (origin: Origin): boolean =>
  origin.validator !== undefined && folderOf(origin.validator) === modelFolderOf(origin);

export const unreadOf = (origin: Origin | undefined): string[] => statedOf(origin)?.unread ?? [];

/** Samples come and go, and where they or a statement are looked for makes no other problem. */
export function originKey(origin: Origin): string {
  const stated = statedOf(origin);
  return JSON.stringify(
    { ...origin, statement: stated && [stated.hash, stated.reading?.guessed] },
    Object.keys(origin)
      .filter((key) => !['samplesOf', 'doubted', 'ownSamples'].includes(key))
      .sort(),
  );
}

/** A problem that is only some programs has no name of its own, so people are told of it by its judges' files. */
export const judgesOf = (origin: Origin | undefined): string | undefined =>
  origin?.kind === 'classic'
    ? [origin.oracle ?? origin.interactor ?? 'itself', ...(origin.moreOracles ?? [])]
        .map((file) => nameOf(file))
        .join(', ')
    : undefined;

/** What messages call a problem. One that is only some programs goes by the file that is checked, or else by its judges. */
export function titleOf({ name, origin }: { name: string; origin: Origin }): string {
  if (origin.kind !== 'classic') return name;
  const file = nameOf(origin.samplesOf) || judgesOf(origin);
  return file ? `the problem of ${file}` : 'the problem';
}

export const withoutOwnSamples = (origin: Origin): Origin =>
  origin.kind === 'folder' ? { ...origin, ownSamples: undefined } : origin;

export type FolderOrigin = Origin & { kind: 'folder' };
export type ClassicOrigin = Origin & { kind: 'classic' };
