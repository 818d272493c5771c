// One line of a notation's text, and the value or the list of values that it stands for.

import { IllegalInput, UserError } from '../../base/errors.js';
import { type BaseType, type Parameter, printType } from '../../model/signature.js';
import { isNumber, printValue, type Value } from '../../model/values.js';

/** A line holds no tab or line break, and a token no space. These signs stand for them. */
const SIGNS: Readonly<Record<string, string>> = { '\t': '⇥', '\n': '↵', '\r': '⇤', ' ': '␣' };
const BLANKS = Object.fromEntries(Object.entries(SIGNS).map(([blank, sign]) => [sign, blank]));

const BITS: Partial<Record<BaseType, number>> = { int: 32, long: 64, TreeNode: 32, ListNode: 32 };
const SHORT_NUMBERS = /^(?:0|-?[1-9]\d{0,8})(?: (?:0|-?[1-9]\d{0,8})){0,999}$/;

function fits(token: string, base: BaseType): boolean {
  const bits = BITS[base];
  if (bits)
    return (
      /^(0|-?[1-9]\d*)$/.test(token) && (token.length < 10 || BigInt.asIntN(bits, BigInt(token)) === BigInt(token))
    );
  if (base === 'double') return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(token);
  return base === 'bool' ? token === 'true' || token === 'false' : base === 'string' || token.length === 1;
}

const withoutZeros = (number: string): string => number.replace(/\.0+$|(?<=\.\d*[1-9])0+$/, '');

const isText = (base: BaseType): boolean => base === 'string' || base === 'char';

export const misfit = ({ name, type }: Parameter, value: Value): IllegalInput =>
  new IllegalInput(`${name} is of the type ${printType(type)}, and cannot hold ${printValue(value).slice(0, 40)}`);

function tokenOf(value: Value, parameter: Parameter, blanks: RegExp): string {
  const { base } = parameter.type;
  const token =
    typeof value === 'string'
      ? value.replace(blanks, (blank) => SIGNS[blank])
      : isNumber(value)
        ? withoutZeros(value.value)
        : printValue(value);
  if (isText(base) !== (typeof value === 'string') || !fits(token, base)) throw misfit(parameter, value);
  return token;
}

/** How a line is cut into values. */
export type Cut = 'whole' | 'letters' | 'tokens';

/** Throws `IllegalInput`. */
export function lineOf(value: Value, cut: Cut, parameter: Parameter): string {
  if (cut === 'whole') return tokenOf(value, parameter, /[\t\n\r]/g);
  if (!Array.isArray(value)) throw misfit(parameter, value);
  const tokens = value.map((each) => tokenOf(each, parameter, cut === 'letters' ? /[\t\n\r]/g : /[ \t\n\r]/g));
  const odd = tokens.findIndex((token) => (cut === 'letters' ? [...token].length !== 1 : token === ''));
  if (odd >= 0) throw new IllegalInput(`${parameter.name} has ${printValue(value[odd])}, which the format rules out`);
  return tokens.join(cut === 'letters' ? '' : ' ');
}

export const piecesOf = (line: string, cut: Cut): string[] =>
  cut === 'whole' ? [line] : cut === 'letters' ? [...line] : line === '' ? [] : line.split(' ');

function jsonOfToken(token: string, { name, type }: Parameter): string {
  if (!fits(token, type.base))
    throw new UserError(`the format gives ${name} the value ${token.slice(0, 40)}, and its type is ${printType(type)}`);
  return isText(type.base) ? JSON.stringify(token.replace(/[⇥↵⇤␣]/g, (sign) => BLANKS[sign])) : withoutZeros(token);
}

/** Throws `UserError` for a value that the parameter cannot hold, since that is a fault of the format. */
export function jsonOf(line: string, cut: Cut, parameter: Parameter): string {
  if (cut === 'whole') return jsonOfToken(line, parameter);
  if (cut === 'tokens' && BITS[parameter.type.base] && SHORT_NUMBERS.test(line))
    return `[${line.replaceAll(' ', ', ')}]`;
  return `[${piecesOf(line, cut)
    .map((token) => jsonOfToken(token, parameter))
    .join(', ')}]`;
}
