// The lines of a program's own files that a trace or a compiler's message names.

import path from 'node:path';
import type { ModuleLine } from '../model/verdict.js';

export interface Frame {
  /** Undefined for the program's main file. */
  readonly module?: string;
  readonly line: number;
  /** The offset in the text at which the line's number ends. */
  readonly end: number;
}

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

/** A path that begins with a drive may have spaces, as in C:\Program Files. */
const ABSOLUTE_PATH = String.raw`(?:^|[\s"(])(?:/[^\s"(]*|[A-Za-z]:[\\/][^":\n]*)`;

/** Java names a module without its folder. An absolute path is that of a library, whatever its last part is. */
function framesOfModule(text: string, module: string, name: string): Frame[] {
  const spelled = name.split(/[\\/]/).map(escaped).join('[\\\\/]');
  const pattern = new RegExp(`(?<![\\w.-])${spelled}(?<!${ABSOLUTE_PATH})(?:", line |, [Ll]ine |:)(\\d+)`, 'g');
  return [...text.matchAll(pattern)].map((found) => ({
    module,
    line: Number(found[1]),
    end: found.index + found[0].length,
  }));
}

/** In the order of the text. `mainLine` has one group, the number of a line of the main file. */
export function framesIn(text: string, mainLine: RegExp, modules: readonly string[] = []): Frame[] {
  const inMain = [...text.matchAll(new RegExp(mainLine, `${mainLine.flags}g`))].map((found) => ({
    line: Number(found[1]),
    end: found.index + found[0].lastIndexOf(found[1]) + found[1].length,
  }));
  const byLength = modules.toSorted((a, b) => a.length - b.length);
  // Where several patterns match at one place, the last of them is the most exact.
  const all: Frame[] = [
    ...inMain,
    ...byLength.flatMap((module) => framesOfModule(text, module, path.basename(module))),
    ...byLength.flatMap((module) => framesOfModule(text, module, module)),
  ];
  return [...new Map(all.map((frame) => [frame.end, frame])).values()].sort((a, b) => a.end - b.end);
}

export const moduleLineOf = (frame: Frame | undefined): ModuleLine | undefined =>
  frame?.module === undefined ? undefined : { name: frame.module, line: frame.line };
