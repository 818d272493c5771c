// The extension cph for VS Code keeps all that it knows of a file's problem as JSON, in `.cph/.<file>_<hash>.prob`.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { parseDocument, type YAMLSeq } from 'yaml';
import { z } from 'zod';
import { messageOf, UserError } from '../../base/errors.js';
import { namesIn, parseWith, writeAtomic } from '../../base/files.js';
import { LIMITS } from '../../base/limits.js';
import { plainSpaces, readData } from '../../build/source.js';
import { withLastNewline } from '../../model/case.js';
import type { SampleFinder, SampleStore } from './store.js';

const problemSchema = z.looseObject({
  tests: z.array(z.looseObject({ input: z.string(), output: z.string().optional() })),
  timeLimit: z.number().nullish(),
  memoryLimit: z.number().nullish(),
  interactive: z.boolean().nullish(),
  srcPath: z.string().nullish(),
  customCheckerPath: z.string().nullish(),
});

/** The test is put into the text, since parsing and printing it again could round numbers and reorder keys. */
function withTest(text: string, test: object): string {
  const tests = parseDocument(text, { uniqueKeys: false }).get('tests', true) as YAMLSeq;
  const end = text.lastIndexOf(']', (tests.range?.[1] ?? 0) - 1);
  const before = text.slice(0, end).trimEnd();
  return `${before}${tests.items.length > 0 ? ',' : ''}${JSON.stringify(test)}${text.slice(before.length)}`;
}

function problemFileOf(folder: string, source: string): string | undefined {
  const prefix = `.${path.basename(source)}_`;
  const files = [path.join(folder, '.cph'), folder].flatMap((place) =>
    namesIn(place)
      .filter((name) => name.startsWith(prefix) && /^[^.]*\.prob$/.test(name.slice(prefix.length)))
      .map((name) => path.join(place, name)),
  );
  // The hash is of the file's path, so a folder that was moved has several.
  const own = `${createHash('md5').update(source).digest('hex')}.prob`;
  return files.find((file) => file.endsWith(own)) ?? files.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}

/** cph stores whole paths. In a folder that was moved or copied, the checker is looked for beside the source first. */
function checkerIn({ customCheckerPath, srcPath }: z.infer<typeof problemSchema>, source: string): string | undefined {
  const stated = customCheckerPath?.trim();
  if (!stated) return undefined;
  const asStated = path.resolve(path.dirname(source), stated);
  if (!srcPath || !path.isAbsolute(stated)) return asStated;
  const moved = path.resolve(path.dirname(source), path.relative(path.dirname(srcPath), stated));
  return existsSync(moved) ? moved : asStated;
}

export const findCph: SampleFinder = (folder, source) => {
  const file = problemFileOf(folder, source);
  if (!file) return undefined;
  let problem: z.infer<typeof problemSchema>;
  try {
    problem = parseWith(problemSchema, JSON.parse(readData(file, LIMITS.inputBytes)));
  } catch (error) {
    throw new UserError(`${file}: ${messageOf(error)}. Mend it, or name other samples with --samples DIR.`);
  }
  const { tests, timeLimit, memoryLimit, interactive } = problem;
  const plain = (text: string): string => withLastNewline(plainSpaces(text).replace(/\r\n?/g, '\n'));
  const checker = checkerIn(problem, source);
  return {
    files: checker ? [file, checker] : [file],
    checker: checker ? { file: checker, namedIn: file } : undefined,
    isInteractive: interactive === true,
    limits: { seconds: (timeLimit ?? 0) / 1000 || undefined, megabytes: memoryLimit || undefined },
    samples: tests
      .map(({ input, output }, at) => ({
        name: `${at + 1} of ${path.basename(file)}`,
        input: plain(input),
        output: output?.trim() ? plain(output) : undefined,
      }))
      .filter(({ input }) => input.trim() !== ''),
    keep(input, output = '') {
      writeAtomic(file, withTest(readFileSync(file, 'utf8'), { input, output, id: Date.now() }));
      return file;
    },
  };
};

/** For a source whose samples are taken from elsewhere. That is the way round a damaged file, so damage is no error. */
export function cphCheckerOf(source: string): SampleStore['checker'] {
  try {
    return findCph(path.dirname(source), source)?.checker;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
