import { createHash } from 'node:crypto';
import path from 'node:path';
import { LIMITS } from '../base/limits.js';
import { type Adapted, buildAsSaved, type Probe } from '../build/adapt.js';
import { type Build, build } from '../build/build.js';
import { type Companions, companionsOf } from '../build/companions.js';
import type { Copies } from '../build/copies/copies.js';
import { type Habits, habitsOf } from '../build/copies/habits.js';
import { COPIERS } from '../build/copies/index.js';
import { COUNTING_COPIERS } from '../build/counting/index.js';
import { courseWords } from '../build/course-flags.js';
import { functionsOf, hasDriver } from '../build/drivers/index.js';
import type { BuildOptions } from '../build/language.js';
import { CompileError, type Language } from '../build/language.js';
import { languageOf } from '../build/languages/index.js';
import { decodeText, readUserFile } from '../build/source.js';
import type { Host, WarmRunner } from '../exec/program.js';
import type { Policy } from '../model/policy.js';
import { printSignature, type Signature } from '../model/signature.js';
import type { Verdict } from '../model/verdict.js';
import { allowanceOf, isInteractive, type ProblemDescription } from './description.js';
import { givenTo, withIncluded } from './packages/icpc-included.js';
import { readSidecar } from './registry.js';
import { finishSwap } from './swap.js';

export interface Candidate {
  readonly name: string;
  readonly file: string;
  readonly bytes: Buffer;
  readonly companions: Companions;
  /** SHA-256 of the file as it was saved, and then of its companions. */
  readonly hash: string;
  readonly language: Language;
  readonly expect?: Verdict;
}

const hashOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

export const withCompanions = (
  candidate: Omit<Candidate, 'companions' | 'hash'>,
  companions: Companions,
): Candidate => ({
  ...candidate,
  companions,
  hash: hashOf(Buffer.concat([candidate.bytes, ...companions.files.values()])),
});

export function readCandidate(file: string, declaredLanguage?: string): Candidate {
  finishSwap(file);
  const bytes = readUserFile(file, LIMITS.sourceBytes);
  const { expect, language: inSidecar } = readSidecar(file);
  const language = languageOf(file, declaredLanguage ?? inSidecar);
  return withCompanions(
    { name: path.basename(file), file, bytes, language, expect: expect === 'OK' ? undefined : expect },
    companionsOf(file, language),
  );
}

/** Throws `UserError` for a kind of function that cannot be called. */
export const functionsOfCandidate = ({ file, bytes, language }: Candidate, named?: string): Signature[] =>
  functionsOf(file, decodeText(bytes).text, language, named);

/** The builds of one program. The plain one is what a judge would run. */
export interface Variants {
  readonly plain: Adapted;
  readonly sanitized?: Build;
  /** They are built only once a case has no answer. */
  readonly copies?: Copies & { readonly habits: Habits };
  /** It is built only for the climb, or to explain a TLE. */
  readonly counting?: Build;
}

/** The plain build is ready, and a search can begin. */
export interface EarlyVariants {
  readonly plain: Adapted;
  readonly all: Promise<Variants>;
  /** Builds another text in place of the adapted one, under the same limits. */
  rebuild(text: string, options?: BuildOptions): Promise<Build>;
  /** Absent where a program is not held to itself. */
  buildCopies?(): Promise<Variants['copies']>;
  /** Absent for a language whose work cannot be counted. */
  buildCounting?(): Promise<Build | undefined>;
}

export interface Conditions {
  readonly host: Host;
  readonly problem: ProblemDescription;
  readonly include: readonly string[];
  readonly timeFactor: number;
  readonly policy: Pick<Policy, 'runner' | 'builds'>;
  probes(): Promise<readonly Probe[]>;
}

/** Throws `CompileError` or `MissingToolchain`. */
export async function buildCandidate(
  candidate: Candidate,
  { host, problem, include, timeFactor, policy, probes }: Conditions,
): Promise<EarlyVariants> {
  const { bytes, language, companions } = withIncluded(candidate, problem.contents);
  const { seconds, megabytes } = problem.hasOneAllowance ? allowanceOf(problem) : language.allow(allowanceOf(problem));
  const course = courseWords(problem.flags, language.id);
  const options = { include, companions, signature: problem.signature, course };
  const order = {
    host,
    language,
    allowance: { seconds: seconds * timeFactor, megabytes },
    outputBytes: problem.outputBytes,
    given: givenTo(language, problem.contents),
    options,
  };
  const refused = new AbortController();
  // Some compilers come without their sanitizers.
  const sanitize = (text: string): Promise<Build | undefined> =>
    build(text, { ...order, options: { ...options, purpose: 'sanitized' }, signal: refused.signal }).catch((error) =>
      error instanceof CompileError ? undefined : Promise.reject(error),
    );
  let sanitizing: Promise<Build | undefined> | undefined;
  const plain = await buildAsSaved(bytes, order, probes, (text) => {
    sanitizing = language.sanitizable && policy.builds === 'sanitized' ? sanitize(text) : undefined;
    // If the plain build fails, no one waits for this one.
    sanitizing?.catch(() => {});
  }).catch((error) => {
    refused.abort();
    throw error;
  });
  if (problem.signature && plain.called.length === 0 && hasDriver(language))
    throw new CompileError(
      `error: it reads its input, and the problem asks for the function ${printSignature(problem.signature)}`,
    );
  if (problem.signature?.name === 'solution' && plain.called.length > 0 && !plain.called.includes('solution'))
    throw new CompileError(`error: a judge would call solution, and its function is named ${plain.called.at(-1)}`);
  const isUsable = ({ takesPipes = false }: WarmRunner): boolean =>
    policy.runner !== 'fresh' && (takesPipes || !isInteractive(problem));
  const asChosen = <T extends Build>(built: T): T => ({
    ...built,
    program: { ...built.program, warm: built.program.warm.filter(isUsable) },
  });
  const all = Promise.resolve(sanitizing).then((sanitized) => ({
    plain: asChosen(plain),
    sanitized: sanitized && asChosen(sanitized),
  }));
  // Whoever awaits it gets its error.
  all.catch(() => {});
  const standard = plain.compiled.flags.find((flag) => flag.startsWith('-std='))?.slice('-std='.length);
  const rebuild: EarlyVariants['rebuild'] = (text, more) =>
    build(text, { ...order, options: { ...options, standard, ...more } });
  const rebuildAsChosen: EarlyVariants['rebuild'] = async (...given) => asChosen(await rebuild(...given));
  const copier = isInteractive(problem) ? undefined : COUNTING_COPIERS[language.id];
  const buildCounting = copier && (() => copier(plain.source, rebuildAsChosen));
  const buildCopies: EarlyVariants['buildCopies'] = async () => ({
    ...(await COPIERS[language.id]?.(plain.source, rebuildAsChosen)),
    habits: habitsOf(plain.source),
  });
  const isHeldToItself = policy.builds === 'sanitized' && !isInteractive(problem);
  return { plain: asChosen(plain), all, rebuild, buildCounting, ...(isHeldToItself && { buildCopies }) };
}
