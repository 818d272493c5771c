import { MissingToolchain } from '../../build/build.js';
import { languageOf, toolchainOf } from '../../build/languages/index.js';
import type { JudgeFile } from '../description.js';
/** The first two right solutions that can run here, the compiled ones first. The second is a check on the first. */
export async function chooseJudges(
  solutions: readonly string[],
  languages: Readonly<Record<string, string>> = {},
): Promise<JudgeFile[]> {
  const isNative = (file: string): boolean => languageOf(file, languages[file]).sanitizable === true;
  const found: string[] = [];
  for (const file of solutions.toSorted((a, b) => Number(isNative(b)) - Number(isNative(a))))
    if (found.length < 2 && (await toolchainOf(languageOf(file, languages[file])))) found.push(file);
  if (found.length === 0) throw new MissingToolchain(languageOf(solutions[0], languages[solutions[0]]));
  // A slow second opinion would set the pace of the whole search.
  return found
    .filter((file, at) => at === 0 || isNative(file) || !isNative(found[0]))
    .map((file) => ({ file, isAccepted: true }));
}
