// Whether an input goes on until it ends, or until a line that says so. One sample cannot show that, but its readers can.

import { tokensOf, trimLines } from '../../model/case.js';

export interface Ending {
  /** Whether the input may hold any number of cases, and does not say how many. */
  readonly isOpen: boolean;
  /** The tokens of the line that ends it. */
  readonly sentinel?: readonly string[];
}

/** Whether what follows the sample, or was put before it, is read. */
export type TakesMore = (sample: string, longer: string) => Promise<boolean>;

const LAST_LINE = /[^\n]*\n$/;
const SENTINEL = /^(-1|0|0\.0+|-?9{3,}|[^\d]+0*)$/;

export const withoutLastLine = (text: string): string => trimLines(text).replace(LAST_LINE, '');

function sentinelOf(texts: readonly string[]): string[] | undefined {
  const lastLines = texts.map((text) => tokensOf(trimLines(text).slice(withoutLastLine(text).length)));
  const [tokens] = lastLines;
  const isShared = new Set(lastLines.map(String)).size === 1 && texts.every((text) => withoutLastLine(text) !== '');
  return isShared && tokens.every((token) => SENTINEL.test(token)) ? tokens : undefined;
}

/** With no one to ask, a line that looks like a sentinel may be one. */
export async function endingOf(texts: readonly string[], takesMore?: TakesMore): Promise<Ending> {
  const sample = trimLines(texts[0]);
  if (await takesMore?.(sample, sample + sample)) return { isOpen: true };
  const sentinel = sentinelOf(texts);
  const isRead = sentinel && (!takesMore || (await takesMore(sample, withoutLastLine(sample) + sample)));
  return isRead ? { isOpen: false, sentinel } : { isOpen: false };
}
