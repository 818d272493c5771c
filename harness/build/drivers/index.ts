import { IllegalInput, suggest, UserError } from '../../base/errors.js';
import {
  changedParameterOf,
  isNodes,
  printSignature,
  resultTypeOf,
  type Signature,
  UNKNOWN,
} from '../../model/signature.js';
import { parseArguments } from '../../model/values.js';
import { CompileError, type Language } from '../language.js';
import { codeOnly, lineAt } from '../repair.js';
import { cDriver } from './c.js';
import { isConstructor, likelyFunctions, takes, templateFunctions, uncalled } from './choice.js';
import { cppDriver } from './cpp.js';
import { type Call, type Declared, type Driver, PROGRAMMERS_NAME, type Source } from './driver.js';
import { javaDriver } from './java.js';
import { javascriptDriver } from './javascript.js';
import { kotlinDriver } from './kotlin.js';
import { pythonDriver } from './python.js';
import { type Refusal, refusedFunction, refusedMain, refusedOperations } from './refusals.js';

const DRIVERS: readonly Driver[] = [cDriver, cppDriver, javaDriver, javascriptDriver, kotlinDriver, pythonDriver];
const LONGEST_SNIPPET_INPUT = 2000;

interface Reading extends Source {
  readonly driver: Driver;
  readonly functions: readonly Declared[];
}

/** A source with its driver. */
export interface Driven {
  readonly text: string;
  /** The names that the driver uses: the function's, and its class's. */
  readonly called: readonly string[];
  readonly prepare?: Driver['prepare'];
}

function read(text: string, language: Language): Reading | undefined {
  const driver = DRIVERS.find(({ languages }) => languages.includes(language.id));
  if (!driver) return undefined;
  const source = { text, code: codeOnly(text, driver.syntax) };
  return { ...source, driver, functions: driver.functionsIn(source) };
}

/** The functions of this name. Of several, those that no other one calls come first. */
function functionsNamed({ code, functions }: Reading, name: string): Declared[] {
  const named = functions.filter((each) => each.name === name && !isConstructor(each));
  if (named.length < 2) return named;
  const preferred = [...templateFunctions(code, functions), ...uncalled(code, functions)];
  return [...new Set([...preferred.filter((each) => named.includes(each)), ...named])];
}

const signatureOf = ({ name, parameters, returns }: Declared): Signature => ({
  name,
  // A judge passes nothing for a parameter that the author added with a default.
  parameters: parameters
    .filter(({ isOptional }, at) => !isOptional || (at === 0 && parameters.every((each) => each.isOptional)))
    .map((each) => ({ name: each.name, type: each.type ?? UNKNOWN })),
  returns: returns && (returns.type ?? UNKNOWN),
});

/**
 * The functions of a file that a judge might call, the likeliest first. A program that reads its input has none, unless
 * one is `named`. Throws `UserError` for a kind of problem, or a type, that no driver can serve.
 */
export function functionsOf(file: string, text: string, language: Language, named?: string): Signature[] {
  const reading = read(text, language);
  if (!reading && named) throw new UserError(`${file}: banrye cannot call a function in ${language.title}`);
  if (!reading) return [];
  const { driver, code, functions } = reading;
  const refuse = (refusal: Refusal | undefined): void => {
    if (refusal) throw new UserError(`${file}:${lineAt(text, refusal.at)}: ${refusal.cause}.`);
  };
  const choose = (): Declared[] => {
    if (named) return functionsNamed(reading, named).filter(({ parameters }) => parameters.length > 0);
    refuse(refusedMain(code, functions));
    if (driver.readsInput(reading, functions)) return [];
    // A file that does something as it stands is a program, unless that is a test beside a judge's template.
    if (driver.runs(reading, functions)) return testedFunctions(reading);
    refuse(refusedOperations(code, functions));
    return likelyFunctions(code, functions);
  };
  const chosen = choose();
  if (named && chosen.length === 0) {
    const known = functions.filter(
      (each) => each.parameters.length > 0 && !isConstructor(each) && each.name !== 'main',
    );
    throw new UserError(
      `${file} has no function ${named} with parameters. ${suggest(named, [...new Set(known.map(({ name }) => name))])}`,
    );
  }
  const refusals = chosen.map((each) => refusedFunction(code, functions, each));
  if (refusals.every(Boolean)) refuse(refusals[0]);
  return chosen.filter((_, at) => !refusals[at]).map(signatureOf);
}

/** The functions of a file that has test code of its own. LeetCode's template for JavaScript is known by its comment. */
function testedFunctions({ text, code, functions }: Reading): Declared[] {
  const template = templateFunctions(code, functions);
  return template.length === 0 && /@param\s*\{/.test(text) ? likelyFunctions(code, functions) : template;
}

/** The function that stands for the problem's. A program that reads its input has one only under the problem's name. */
function ownFunction(reading: Reading, { name, parameters }: Signature): Declared[] {
  const { driver, code, functions } = reading;
  const fits = (each: Declared): boolean => takes(each, parameters.length);
  if (driver.readsAsItLoads?.(reading, functions)) return [];
  const named = functionsNamed(reading, name).find(fits);
  if (named) return [named];
  if (driver.readsInput(reading, functions)) return [];
  const likely = likelyFunctions(code, functions).filter(fits);
  const passable = likely.filter((each) => !refusedFunction(code, functions, each));
  return passable.length > 0 ? passable : likely;
}

function callOf({ text, code }: Source, own: Declared, problem: Signature): Call {
  const changed = problem.returns ? -1 : changedParameterOf(problem);
  const printed = changed < 0 ? problem.returns : problem.parameters[changed].type;
  const isNullable = printed && printed.depth > 0 && own.name !== PROGRAMMERS_NAME;
  const nullableLevels = printed && isNodes(printed) ? printed.depth + 1 : Number(Boolean(isNullable));
  return { text, code, own, problem, changed, nullableLevels };
}

/**
 * The text with its driver, or undefined for a program that reads its own input. `schema` is the text with many edits
 * in it, to be wrapped in its place. Throws `CompileError` if the text has no function to call.
 */
export function withDriver(text: string, language: Language, problem: Signature, schema?: string): Driven | undefined {
  const reading = read(text, language);
  if (!reading) return undefined;
  const { driver, code, functions } = reading;
  const [own, other] = ownFunction(reading, problem);
  const wanted = printSignature(problem);
  if (!own && driver.readsInput(reading, functions)) return undefined;
  if (!own) throw new CompileError(`error: there is no function that can be called as ${wanted}, and no input is read`);
  if (other)
    throw new CompileError(
      `error: both ${own.name} and ${other.name} could be ${wanted}. Name one of them ${problem.name}.`,
    );
  const refusal = refusedFunction(code, functions, own);
  if (refusal) throw new CompileError(`line ${lineAt(text, refusal.at)}: error: ${refusal.cause}.`);
  const call = callOf(reading, own, problem);
  // A function without types may lack its `return` by mistake, which is a wrong answer.
  if (!own.returns && call.changed < 0 && !driver.isDynamic)
    throw new CompileError(
      `line ${lineAt(text, own.start)}: error: ${own.name} returns nothing, and must be ${wanted}`,
    );
  return {
    text: driver.wrap(call, schema),
    called: own.owner ? [own.owner, own.name] : [own.name],
    prepare: driver.prepare,
  };
}

/** A problem's signature as its oracle is called. Where candidates work in place, the oracle may return the result. */
export function signatureForOracle(text: string, language: Language, problem: Signature): Signature {
  const reading = problem.returns ? undefined : read(text, language);
  const [own] = reading ? ownFunction(reading, problem) : [];
  return own?.returns ? { ...problem, returns: resultTypeOf(problem) } : problem;
}

export const hasDriver = ({ id }: Language): boolean => DRIVERS.some(({ languages }) => languages.includes(id));

/** Code in the file's language that repeats one call with no banrye. A long input has none. */
export function snippetOf(text: string, language: Language, problem: Signature, input: string): string | undefined {
  const reading = input.length > LONGEST_SNIPPET_INPUT ? undefined : read(text, language);
  const [own] = reading ? ownFunction(reading, problem) : [];
  if (!reading || !own || refusedFunction(reading.code, reading.functions, own)) return undefined;
  const { driver, functions } = reading;
  try {
    const values = parseArguments(input);
    if (values.length !== problem.parameters.length) return undefined;
    const { above, below } = driver.snippet(callOf(reading, own, problem), values);
    const replacesMain = functions.some(({ name, owner }) => name === 'main' && !owner) ? ', in place of its main' : '';
    return [
      ...(above.length > 0 ? [`${driver.lineComment} At the top of the file:`, ...above, ''] : []),
      `${driver.lineComment} At the end of the file${replacesMain}:`,
      ...below,
      '',
    ].join('\n');
  } catch (error) {
    if (error instanceof IllegalInput) return undefined;
    throw error;
  }
}
