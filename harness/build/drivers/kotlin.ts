import { type BaseType, UNKNOWN, type ValueType } from '../../model/signature.js';
import type { Value } from '../../model/values.js';
import { codeOnly, SLASH_SYNTAX } from '../repair.js';
import {
  type Call,
  type Declared,
  type DeclaredType,
  type Driver,
  isForLeetCode,
  isNodeName,
  missingNodes,
  NODE_LINKS,
  type NodeName,
  printedTypeOf,
  runtimeText,
  type Source,
} from './driver.js';
import { jvmDriver, withoutOwnMain } from './jvm.js';
import { decimalOf, digitsOf, itemsOf, nodesLiteral, withChanged } from './literals.js';
import { INSIDE, inserted, itemsIn, NAME, pattern, rangeOf, scopesOf } from './outline.js';
import { listOf } from './typed.js';

const LEETCODE_IMPORTS = 'import java.util.*; import kotlin.math.*;';
const FUNCTION = pattern(
  String.raw`(?<modifiers>(?:\b(?:private|protected|public|internal|tailrec|inline)\s+)*)\bfun\s+(?<name>${NAME})\s*\((?<parameters>${INSIDE}*)\)\s*(?::(?<returns>[^{=]+))?(?:\{${INSIDE}*\}|(?<isExpression>=)(?:(?!\bfun\b)[^])*?(?=(?:\b(?:private|protected|public|internal|tailrec|inline)\s+)*\b(?:fun|class)\b|$(?![^])))`,
);
/** The annotations, package and imports at the top of a file. */
const HEADER = /^(?:\s*(?:@file:.*|(?:package|import)\s+[\w.`*]+(?:\s+as\s+\w+)?[ \t]*;?))*\s*/;
const BASES: Readonly<Record<string, BaseType>> = {
  Int: 'int',
  Long: 'long',
  Float: 'double',
  Double: 'double',
  Boolean: 'bool',
  Char: 'char',
  String: 'string',
  TreeNode: 'TreeNode',
  ListNode: 'ListNode',
};

/** The spelling of the items of an array or a list. */
const itemOf = (written: string): string | undefined =>
  /^(\w+)Array\??$/.exec(written)?.[1] ?? /^(?:Array|(?:Mutable|Array)?List)<(.*)>\??$/.exec(written)?.[1];

function typeOf(written: string): ValueType | undefined {
  const item = itemOf(written);
  const name = written.replace(/\?$/, '');
  return item ? listOf(typeOf(item)) : Object.hasOwn(BASES, name) ? { base: BASES[name], depth: 0 } : undefined;
}

function declaredAs(spelled: string): DeclaredType {
  const written = spelled.replace(/\s/g, '');
  return { written, type: typeOf(written) };
}

const functionsIn = ({ code }: Source): Declared[] =>
  scopesOf(code, 'class|object')
    .flatMap(({ outline, owner, keyword }) =>
      [...outline.matchAll(FUNCTION)].map((match): Declared => {
        const { modifiers = '', name = '', returns = '', isExpression } = match.groups ?? {};
        const inferred = isExpression ? { written: '', type: UNKNOWN } : undefined;
        return {
          name,
          owner,
          isPrivate: /private|protected/.test(modifiers),
          isStatic: keyword === 'object',
          parameters: itemsIn(code, rangeOf(match, 'parameters') ?? [0, 0]).map((range) => {
            const [own, type = '', initial] = code.slice(...range).split(/[:=]/);
            return { name: own.trim(), isOptional: initial !== undefined, ...declaredAs(type) };
          }),
          returns: returns.trim() === 'Unit' ? undefined : returns ? declaredAs(returns) : inferred,
          start: rangeOf(match, 'name')?.[0] ?? match.index,
          end: match.index + match[0].length,
        };
      }),
    )
    .sort((a, b) => a.start - b.start);

const classesFor = (call: Call): string[] =>
  missingNodes(call, /\bclass\s+/).map(
    (name) =>
      `class ${name} @JvmOverloads constructor(var \`val\`: Int = 0, ${NODE_LINKS[name].map((link) => `@JvmField var ${link}: ${name}? = null`).join(', ')})`,
  );

const callOf = ({ own }: Call, given: string): string =>
  `${own.owner ? `${own.owner}${own.isStatic ? '' : '()'}.` : ''}${own.name}(${given})`;

function wrap(call: Call): string {
  const { own, problem, changed, nullableLevels } = call;
  const text = withoutOwnMain(call.text);
  const names = problem.parameters.map((_, at) => `argument${at + 1}`);
  // Properties start in their order, so the driver comes before any that prints.
  const first = `${isForLeetCode(call) ? `${LEETCODE_IMPORTS} ` : ''}private val banryeDriver = BanryeDriver(); `;
  return [
    inserted(text, HEADER.exec(codeOnly(text, SLASH_SYNTAX))?.[0].length ?? 0, first),
    '',
    ...classesFor(call),
    runtimeText('driver.kt'),
    'fun main() {',
    ...names.map((name, at) => `    val ${name} = banryeDriver.argument<${own.parameters[at].written}>()`),
    `    val result = ${callOf(call, names.join(', '))}`,
    `    banryeDriver.finish(${changed < 0 ? 'result' : names[changed]}, ${nullableLevels})`,
    '}\n',
  ].join('\n');
}

function literal(value: Value, written: string, { base, depth }: ValueType): string {
  if (depth > 0) {
    const item = itemOf(written) ?? '';
    const items = itemsOf(value).map((each) => literal(each, item, { base, depth: depth - 1 }));
    const maker = written.includes('<')
      ? `array${written.startsWith('Array<') ? '' : 'List'}Of<${item}>`
      : `${item.toLowerCase()}ArrayOf`;
    return `${maker}(${items.join(', ')})`;
  }
  if (isNodeName(base)) return nodesLiteral(value, base, 'null', (parts) => `${base}(${parts})`);
  if (typeof value === 'string') {
    const text = JSON.stringify(value).replace(/\\.|[$']/g, (found) =>
      found === '\\f' ? '\\u000c' : found.padStart(2, '\\'),
    );
    return base === 'char' ? `'${text.slice(1, -1)}'` : text;
  }
  if (base === 'double') return decimalOf(value) + (written.startsWith('Float') ? 'f' : '');
  return digitsOf(value) + (base === 'long' ? 'L' : '');
}

const showNodes = (name: NodeName): string[] => [
  `    value is ${name}? -> generateSequence(listOf(value)) { level -> level.filterNotNull().flatMap { listOf(${NODE_LINKS[name].map((link) => `it.${link}`).join(', ')}) }.ifEmpty { null } }`,
  '        .flatten().toList().dropLastWhile { it == null }.map { it?.`val` }',
];

export const kotlinDriver: Driver = {
  languages: ['kotlin'],
  ...jvmDriver,
  functionsIn,
  wrap,
  snippet(call, values) {
    const { own, changed } = call;
    const { base } = printedTypeOf(call) ?? UNKNOWN;
    const given = values.map((value, at) =>
      literal(value, own.parameters[at].written, own.parameters[at].type ?? UNKNOWN),
    );
    const called = callOf(call, withChanged(given, changed));
    return {
      above: isForLeetCode(call) ? [LEETCODE_IMPORTS] : [],
      below: [
        ...classesFor(call),
        'fun showResult(value: Any?): Any? = when {',
        ...(isNodeName(base) ? showNodes(base) : []),
        '    value is List<*> -> value.map { showResult(it) }',
        '    value?.javaClass?.isArray == true -> List(java.lang.reflect.Array.getLength(value)) { showResult(java.lang.reflect.Array.get(value, it)) }',
        '    else -> value',
        '}',
        'fun main() {',
        ...(changed < 0 ? [] : [`    val changed = ${given[changed]}`, `    ${called}`]),
        `    println(showResult(${changed < 0 ? called : 'changed'}))`,
        '}',
      ],
    };
  },
};
