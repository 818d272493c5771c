import { present } from '../base/collections.js';
import { IllegalInput } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { classify } from '../exec/classify.js';
import type { Host, Job, Program } from '../exec/program.js';
import { Runner } from '../exec/runner.js';
import { threadCrashIn } from '../exec/thread-crash.js';
import { compileChecktestdata } from '../format/checktestdata/format.js';
import type { Inputs } from '../format/inputs.js';
import type { Case } from '../model/case.js';
import { trimLines, withLastNewline } from '../model/case.js';
import { overriding } from './overriding.js';
import { HELPER_SECONDS } from './programs/generator-program.js';
import { runEach } from './programs/recorder.js';

// A problem's own validators, which have the last word on every input.

export interface Validator {
  /** What it has against a text, if anything. */
  objection(text: string): Promise<string | undefined>;
  /** The same for many texts, by the quickest way. */
  accepts(texts: readonly string[]): Promise<boolean[]>;
}

export type ValidatorPlan = { readonly name: string } & (
  | { readonly kind: 'checktestdata'; readonly source: string }
  | { readonly kind: 'program'; readonly program: Program }
);

/** The program gets what is `given` too, when it is asked for an objection. */
export const programValidator = (
  name: string,
  runner: Runner,
  given?: Pick<Job, 'files' | 'arguments' | 'pathArguments'>,
): Validator => ({
  async objection(input) {
    const ending = await runner.fresh({ ...given, input, cpuSeconds: HELPER_SECONDS });
    const { verdict, stderr, actual, detail, line } = classify({ ...ending, seconds: 0 }, runner.program);
    const said = stderr.trim() || actual.trim() || detail;
    if (verdict === 'OK' && !threadCrashIn(stderr)) return undefined;
    // A traceback has its message at the end.
    const lastLine = /^Traceback/m.test(said) && said.slice(said.lastIndexOf('\n') + 1);
    return `${name} says: ${lastLine ? `${lastLine.slice(0, 300)}${line ? ` (line ${line})` : ''}` : said.slice(0, 300)}`;
  },
  accepts: async (texts) => (await runEach(runner, texts)).map((output) => output !== undefined),
});

function checktestdataValidator(name: string, source: string): Validator {
  const { match } = compileChecktestdata(source, name);
  const objectionTo = (text: string): string | undefined => {
    try {
      return void match(text);
    } catch (error) {
      if (error instanceof IllegalInput) return error.message;
      throw error;
    }
  };
  return {
    objection: async (text) => objectionTo(text),
    accepts: async (texts) => texts.map((text) => objectionTo(text) === undefined),
  };
}

export const validatorOf = (plan: ValidatorPlan, runnerOf: (program: Program) => Runner): Validator =>
  plan.kind === 'program'
    ? programValidator(plan.name, runnerOf(plan.program))
    : checktestdataValidator(plan.name, plan.source);

/** The validators as a group of tests calls them, by their names. */
export const withArguments = (
  plans: readonly ValidatorPlan[],
  byName: Readonly<Record<string, readonly string[]>> | undefined,
): ValidatorPlan[] =>
  plans.map((each) => {
    const own = byName?.[each.name];
    return each.kind === 'program' && own ? { ...each, program: { ...each.program, arguments: own } } : each;
  });

export async function objectionTo(text: string, validators: readonly Validator[]): Promise<string | undefined> {
  for (const validator of validators) {
    const objection = await validator.objection(text);
    if (objection !== undefined) return objection;
  }
  return undefined;
}

const tidy = (text: string): string =>
  trimLines(text)
    .trimStart()
    .replace(/[ \t]+/g, ' ')
    .replace(/^ /gm, '')
    .replace(/\n+/g, '\n');

/** A validator is strict about white space, which says nothing about what the input means. Throws `IllegalInput`. */
export async function legalLayoutOf(text: string, validators: readonly Validator[]): Promise<string> {
  const tried = new Set<string>();
  let first: string | undefined;
  for (const layOut of [withLastNewline, trimLines, tidy, (each: string): string => each.trimEnd()]) {
    const input = layOut(text);
    if (tried.has(input)) continue;
    tried.add(input);
    const objection = await objectionTo(input, validators);
    if (objection === undefined) return input;
    first ??= objection;
  }
  throw new IllegalInput(first);
}

export async function acceptedBy(
  validators: readonly Validator[],
  cases: readonly (Case | undefined)[],
): Promise<(Case | undefined)[]> {
  let texts = [...new Set(present(cases).map(({ text }) => text))].filter(({ length }) => length <= LIMITS.inputBytes);
  for (const validator of validators) {
    const verdicts = await validator.accepts(texts);
    texts = texts.filter((_, at) => verdicts[at]);
  }
  const legal = new Set(texts);
  return cases.map((input) => (input && legal.has(input.text) ? input : undefined));
}

/** Runs the validators of these plans for the length of `work`, outside any worker. */
export async function usingValidators<T>(
  host: Host,
  plans: readonly ValidatorPlan[],
  work: (validators: Validator[]) => Promise<T>,
): Promise<T> {
  const runners: Runner[] = [];
  const open = (program: Program): Runner => runners[runners.push(new Runner(host, program)) - 1];
  try {
    return await work(plans.map((plan) => validatorOf(plan, open)));
  } finally {
    for (const runner of runners) runner.close();
  }
}

/**
 * Where `inputs` are `rules`, a legal text must pass them too. Where they are mere `proposals`, a text that they
 * cannot read is legal all the same, though it cannot be edited.
 */
export function withValidators(
  inputs: Inputs,
  validators: readonly Validator[],
  standing: 'rules' | 'proposals',
): Inputs {
  const { editor, beyondStatement, assumptions } = inputs;
  const unread = (error: unknown): undefined | Promise<never> =>
    error instanceof IllegalInput ? undefined : Promise.reject(error);
  const passing = (cases: readonly (Case | undefined)[]): Promise<(Case | undefined)[]> =>
    acceptedBy(validators, cases);
  return overriding(inputs, {
    draw: async (...given) => passing(await inputs.draw(...given)),
    async accept(given) {
      const read = standing === 'rules' ? await inputs.accept(given) : undefined;
      const text = await legalLayoutOf(given, validators);
      return { value: text, ...read, text };
    },
    owesCase: undefined,
    measure: async (text) =>
      (await inputs.measure?.(text)) ?? (await inputs.accept(text).catch(unread))?.ranges ?? new Map(),
    legalAmong: async (cases) => passing((await inputs.legalAmong?.(cases)) ?? cases),
    editor: editor && {
      read: (text) => editor.read(text).catch(unread),
      write: async (edits) => passing(await editor.write(edits)),
    },
    beyondStatement: beyondStatement && withValidators(beyondStatement, validators, standing),
    assumptions: assumptions && {
      of: (text) => assumptions.of(text),
      doubtOf: (text) => assumptions.doubtOf(text),
      within: (text) => withValidators(assumptions.within(text), validators, standing),
      *surerThan(text) {
        for (const [key, surer] of assumptions.surerThan(text))
          yield [key, withValidators(surer, validators, standing)];
      },
    },
  });
}
