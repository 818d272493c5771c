// What a file's path, its statement and its samples say of which problem it solves.

import path from 'node:path';
import { UserError } from '../base/errors.js';
import { decodeText } from '../build/source.js';
import { isStatementOf, openStatement, statementIn, statementsBeside } from '../check/statement-file.js';
import type { Reports } from '../findings/store.js';
import type { Sample } from '../model/problem.js';
import type { Stated } from '../model/stated.js';
import { type ClassicFlags, originWithoutOracle } from '../problem/classic-origin.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import { linksIn, siteOfNames, withoutSiteWords } from './sites.js';

/** A problem's number is looked for in the file's name and in this many folders above it. */
const NUMBERED_FOLDERS = 3;
/** A link in a statement's first lines is to its own problem. One further down may be to another. */
const HEAD_LINES = 3;
const YEAR_OR_DAY = /^(?:19[89]\d|20[0-3]\d|(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])|2\d(?:0[1-9]|1[0-2])[0-3]\d)$/;

export interface NumberClue {
  readonly number: string;
  /** Whether the number may well be something else: a date, one of several numbers, or a contest as in 1234A. */
  readonly isDoubtful: boolean;
  /** What follows the number in a name such as `16236. 아기 상어`. */
  readonly title?: string;
}

export interface Clues {
  /** Those of the nearest name that has any. */
  readonly numbers: readonly NumberClue[];
  /** The texts that may hold the problem's title: the nearest names, and the statement's first line. */
  readonly names: readonly string[];
  /** The online judge that the path names. */
  readonly site?: string;
  /** The links at the head of the file's own statement, and those further down. */
  readonly links: { readonly head: readonly string[]; readonly body: readonly string[] };
  readonly samples: readonly Sample[];
}

/** BaekjoonHub writes signs in their wide forms, and macOS splits Hangul syllables. */
export const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

function numbersIn(name: string, isFolder: boolean): NumberClue[] {
  const [, number, title] = /^(\d{3,6})\.\s+(.+)/.exec(name) ?? [];
  if (number) return [{ number, title, isDoubtful: false }];
  const found = [...name.matchAll(/(?<!\d)(\d{3,6})(?!\d)([a-z]\d?(?![a-z]))?/gi)];
  const mayBeDate = (isFolder || /\d[-_.]\d\d[-_.]\d/.test(name)) && siteOfNames([name]) === undefined;
  // A folder may be a person's, as kim1234 is, or hold a range of problems, as 1000 may.
  const isOther = isFolder && (/\p{L}/u.test(withoutSiteWords(name)) || /(?<!\d)\d+000(?!\d)/.test(name));
  return found.map(([, digits, letter]) => ({
    number: String(Number(digits)),
    isDoubtful: isOther || found.length > 1 || letter !== undefined || (mayBeDate && YEAR_OR_DAY.test(digits)),
  }));
}

export function cluesOfPath(file: string): Pick<Clues, 'numbers' | 'names' | 'site'> {
  const all = [path.parse(file).name, ...path.dirname(file).split(path.sep).reverse()].map((name) =>
    name.normalize('NFKC'),
  );
  const names = all.slice(0, 1 + NUMBERED_FOLDERS);
  const numbers = names.map((name, at) => numbersIn(name, at > 0));
  // In `12100. 2048 (Easy)/2048 (Easy).cpp`, the file's name is the title, and its number is no problem's.
  const isTitled = numbers[1]?.some(({ title }) => title && lettersOf(title) === lettersOf(names[0]));
  return {
    numbers: numbers.slice(isTitled ? 1 : 0).find((each) => each.length > 0) ?? [],
    names,
    // A title may mention a judge, as BOJ's "코드포스" does, so the folders above it are asked first.
    site: siteOfNames(isTitled ? all.slice(2) : all),
  };
}

interface OwnStatement {
  readonly text: string;
  readonly stated?: Stated;
}

/** The statement that is given, or one beside the file that is not another program's. */
async function statementOf(file: string, flags: ClassicFlags, reports: Reports): Promise<OwnStatement | undefined> {
  const open = async (given: NonNullable<ClassicFlags['statement']>): Promise<Required<OwnStatement>> => ({
    text: decodeText(given.bytes).text,
    stated: (await openStatement(given, reports)).stated,
  });
  if (flags.statement) return open(flags.statement);
  const origin = originWithoutOracle(file, flags);
  for (const beside of statementsBeside(origin)) {
    const opened = await (async () => open(statementIn(beside)))().catch((error) =>
      error instanceof UserError ? undefined : Promise.reject(error),
    );
    if (opened && isStatementOf(origin, opened.stated)) return opened;
  }
  return undefined;
}

export async function cluesOf(file: string, flags: ClassicFlags, reports: Reports): Promise<Clues> {
  const { names, ...ofPath } = cluesOfPath(file);
  const { text = '', stated } = (await statementOf(file, flags, reports)) ?? {};
  // A saved page opens with links to scripts and menus, and names its own address in a tag.
  const head = /<html[\s>]/i.test(text)
    ? (text.match(/<(?:link|meta)\b[^>]*(?:canonical|og:url)[^>]*>|<!-- saved from url[^>]*>/gi) ?? [])
    : text.split('\n').filter((line) => line.trim() !== '');
  return {
    ...ofPath,
    names: [...names, ...head.slice(0, 1)],
    links: { head: linksIn(head.slice(0, HEAD_LINES).join('\n')), body: linksIn(text) },
    samples: samplesOfOrigin({ ...originWithoutOracle(file, flags), statement: stated }).samples,
  };
}
