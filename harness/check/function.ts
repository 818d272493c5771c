// Settles whether the programs are functions, and the signature that they are called by.

import path from 'node:path';
import { present } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isFile } from '../base/files.js';
import { LIMITS } from '../base/limits.js';
import { counted } from '../base/text.js';
import { functionsOf } from '../build/drivers/index.js';
import { languageOf, languageOfName } from '../build/languages/index.js';
import { decodeText, readData, readUserFile } from '../build/source.js';
import { depthOf } from '../inputs/arguments/blocks.js';
import { withDeclaredTypes, withTypesOfExamples, withTypesOfFormat } from '../inputs/arguments/types.js';
import { unlessRefused } from '../inputs/facts/facts.js';
import { namesIn } from '../inputs/facts/seen.js';
import { type ClassicOrigin, signatureOf } from '../model/problem.js';
import { changedParameterOf, hasSameArity, printSignature, printType, type Signature } from '../model/signature.js';
import { functionsOfCandidate } from '../problem/candidate.js';
import { oraclesOf } from '../problem/classic-origin.js';
import { samplesOfOrigin } from '../problem/samples/find.js';
import type { Statement } from '../statement/statement.js';
import type { Settling } from './settling.js';

const DEEPEST_LIST = 2;

function functionsIn(file: string, named?: string): Signature[] {
  if (!isFile(file) || !languageOfName(file)) return [];
  return functionsOf(file, decodeText(readUserFile(file, LIMITS.sourceBytes)).text, languageOf(file), named);
}

/** The one that the oracle has too, or else the only one that fits. */
function chosenAmong(own: readonly Signature[], ofOracle: readonly Signature[], file: string): Signature {
  const shared = own.find((each) => ofOracle.some((other) => other.name === each.name && hasSameArity(each, other)));
  const fitting = own.filter((each) => ofOracle.length === 0 || ofOracle.some((other) => hasSameArity(each, other)));
  const chosen = shared ?? fitting.find(({ name }) => name === 'solution' || fitting.length === 1);
  if (chosen) return chosen;
  const name = path.basename(file);
  throw new UserError(
    fitting.length > 0
      ? `${name} has the functions ${fitting.map((each) => each.name).join(', ')}. Say which to call with --function.`
      : `${own[0].name} in ${name} takes ${counted(own[0].parameters.length, 'argument')}, and the oracle's ${ofOracle[0].name} takes ${ofOracle[0].parameters.length}`,
  );
}

/** The signature with other names for its parameters, unless the user's format goes by the present ones. */
function renamed(
  signature: Signature,
  names: readonly string[],
  format: string | undefined,
  isPreferred: boolean,
): Signature {
  const used = namesIn(format ?? '');
  const [before, after] = [signature.parameters.map(({ name }) => name), names].map(
    (all) => all.filter((name) => used.includes(name)).length,
  );
  if (after + Number(isPreferred) <= before || new Set(names).size !== signature.parameters.length) return signature;
  return { ...signature, parameters: signature.parameters.map((each, at) => ({ ...each, name: names[at] })) };
}

/** Arguments are passed by their places. */
function requireSameOrder({ name, parameters }: Signature, ofOracle: readonly string[]): void {
  const own = parameters.map((each) => each.name);
  if (String(own) !== String(ofOracle) && String(own.toSorted()) === String(ofOracle.toSorted()))
    throw new UserError(
      `${name} takes (${own.join(', ')}), and the oracle takes (${ofOracle.join(', ')}). Put them in one order.`,
    );
}

const typed = (origin: ClassicOrigin, signature: Signature): ClassicOrigin => ({
  ...origin,
  signature: printSignature(withTypesOfExamples(signature, samplesOfOrigin(origin).samples)),
});

/** The candidate decides, or else the oracle. Some types may be left open, for a statement's examples to fill. */
export function withFunction(given: ClassicOrigin, { candidate, flags }: Settling): ClassicOrigin {
  const [first = '', ...oracles] = present([candidate?.file, ...oraclesOf(given)]);
  const find = (named?: string): Signature[] =>
    given.interactor ? [] : candidate ? functionsOfCandidate(candidate, named) : functionsIn(first, named);
  // The file may have been rewritten since these rules were remembered.
  const isKept = flags.rules.function || (given.function && unlessRefused(() => find(given.function)));
  const origin = { ...given, function: isKept ? given.function : undefined };
  const found = find(origin.function);
  // A line that reads input to try the function by hand does not make a program of it, if the oracle is that function.
  const [ofOracle] = (found.length === 0 && unlessRefused(() => functionsIn(oracles[0] ?? ''))) || [];
  const own = ofOracle ? (unlessRefused(() => find(ofOracle.name)) ?? []) : found;
  if (own.length === 0) return { ...origin, signature: undefined, anyOrder: flags.rules.anyOrder };
  const others = oracles.map((file) => functionsIn(file));
  let signature = chosenAmong(own, others[0] ?? [], first);
  for (const all of others) {
    const fitting = all.filter((each) => hasSameArity(each, signature));
    const other = fitting.find(({ name }) => name === signature.name) ?? fitting.at(0);
    const names = other?.parameters.map(({ name }) => name) ?? [];
    requireSameOrder(signature, names);
    if (other) signature = renamed(withDeclaredTypes(signature, other), names, origin.format, false);
  }
  return { ...typed({ ...origin, statement: undefined }, signature), statement: origin.statement };
}

/** The origin with the statement's names and types. A string says why the statement is of another problem. */
export function withStatedFunction(origin: ClassicOrigin, { parameters, samples }: Statement): ClassicOrigin | string {
  const signature = signatureOf(origin);
  if (!signature)
    return parameters && isFile(origin.samplesOf ?? '')
      ? 'it is of a function, and the program reads its input or has no function to call'
      : origin;
  if (!parameters) return samples.length > 0 ? 'it is of a program that reads its input' : origin;
  if (parameters.length !== signature.parameters.length)
    return `its examples have ${counted(parameters.length, 'argument')} (${parameters.join(', ')}), and ${signature.name} takes ${signature.parameters.length}`;
  return typed(origin, renamed(signature, parameters, origin.format, true));
}

/** Throws `UserError` for a parameter that no format can describe. */
export function withSettledTypes(origin: ClassicOrigin): ClassicOrigin {
  const given = signatureOf(origin);
  if (!given || origin.generator) return origin;
  const signature = origin.format === undefined ? given : withTypesOfFormat(given, origin.format);
  for (const parameter of signature.parameters) {
    const { name, type } = parameter;
    if (depthOf(parameter) > DEEPEST_LIST)
      throw new UserError(
        `${name} is of the type ${printType(type)}, which no format can describe. Give a generator with --gen.`,
      );
    if (type.base === 'unknown')
      throw new UserError(
        `nothing shows the type of the parameter ${name} of ${signature.name}. Put the statement beside the file as README.md, or give --statement, --format or --samples.`,
      );
  }
  if (!signature.returns && (signature.name === 'solution' || changedParameterOf(signature) < 0))
    throw new UserError(`${signature.name} returns nothing, and what a function prints is not its answer`);
  return { ...origin, signature: printSignature(signature) };
}

/** An oracle that expects plain numbers would misread JSON in silence. A sample's answer would show that. */
export function requireOraclesTakeJson(origin: ClassicOrigin): void {
  const isPlain = signatureOf(origin)?.parameters.every(({ type }) => /^(int|long|double)$/.test(printType(type)));
  if (isPlain !== false || samplesOfOrigin(origin).samples.some(({ output }) => output !== undefined)) return;
  for (const file of oraclesOf(origin).filter((each) => isFile(each) && functionsIn(each).length === 0)) {
    const text = readData(file, LIMITS.sourceBytes);
    if (
      !/json|eval|export default/i.test(text) &&
      !unlessRefused(() => functionsIn(file, signatureOf(origin)?.name))?.length
    )
      throw new UserError(
        `${path.basename(file)} is no function, and would get one JSON value on each line of its input. Write it as ${origin.signature}.`,
      );
  }
}
