// JavaScript and TypeScript. The driver is a hoisted function at the end of the file, which the first line starts.

import { type BaseType, UNKNOWN, type ValueType } from '../../model/signature.js';
import { printValue, type Value } from '../../model/values.js';
import {
  type Call,
  type Declared,
  type DeclaredParameter,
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
import { guessedType, outsideOf, reachedFrom } from './dynamic.js';
import { itemsOf, nodesLiteral, withChanged } from './literals.js';
import {
  INSIDE,
  itemsIn,
  mentions,
  NAME,
  outlineOf,
  pattern,
  type Range,
  rangeOf,
  replaceInCode,
  scopesOf,
} from './outline.js';
import { listOf } from './typed.js';

/** Comments, strings, templates, and a regular expression wherever a division cannot stand. */
const SYNTAX =
  /^#!.*|\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[\s\S]|\$\{(?:`[^`]*`|[^`}])*\}|[^`\\])*`|\/(?<=(?:[(,=:[!&|?{};>]|\breturn)\s*\/)(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n])+\//g;
const PARAMETERS = String.raw`(?:<[^()]*>\s*)?\((?<parameters>${INSIDE}*)\)\s*(?::(?<returns>[^{=;]+))?`;
const BLOCK = String.raw`\{(?<body>${INSIDE}*)\}`;
/** An arrow's expression goes on over the lines that are indented. */
const ARROW_BODY = String.raw`=>\s*(?:${BLOCK}|[^;\n]*(?:\n[ \t]+[^;\n]*)*)`;
const ASSIGNED = String.raw`(?<![\w$.])(?:(?<holder>${NAME})\.prototype\.|(?<exported>(?:module\.)?exports\.))?(?<name>${NAME})\s*(?::[^=;\n]+)?=\s*`;
const FUNCTIONS = [
  String.raw`(?<!=\s*)\bfunction\s*\*?\s*(?<name>${NAME})\s*${PARAMETERS}${BLOCK}`,
  String.raw`${ASSIGNED}function\b[^(]*${PARAMETERS}${BLOCK}`,
  `${ASSIGNED}${PARAMETERS}${ARROW_BODY}`,
  String.raw`${ASSIGNED}(?<parameters>${NAME})\s*${ARROW_BODY}`,
].map(pattern);
const METHOD = pattern(
  String.raw`(?<modifiers>(?:(?:static|private)\s+)*#?)(?<![\w$])(?<name>${NAME})\s*${PARAMETERS}${BLOCK}`,
);
const BASES: Readonly<Record<string, BaseType>> = {
  number: 'unknown',
  any: 'unknown',
  unknown: 'unknown',
  '*': 'unknown',
  bigint: 'long',
  boolean: 'bool',
  character: 'char',
  string: 'string',
  treenode: 'TreeNode',
  listnode: 'ListNode',
};
/** The globals that LeetCode takes from packages. */
const LIBRARIES: Readonly<Record<string, string>> = {
  _: 'lodash',
  PriorityQueue: '@datastructures-js/priority-queue',
  MinPriorityQueue: '@datastructures-js/priority-queue',
  MaxPriorityQueue: '@datastructures-js/priority-queue',
  Queue: '@datastructures-js/queue',
  Deque: '@datastructures-js/deque',
};
const READS = /\b(stdin|readFile\w*|readSync|createReadStream|createInterface|readline|readLine|prompt|Deno|Bun)\b/;
/** Any module of the author's own may read the input. */
const LOADS_READER = /(\brequire\s*\(|\bfrom|\bimport\s*\(?)\s*['"`](\.|(node:)?(fs|readline|process)\b)/;

function typeOf(written: string): ValueType | undefined {
  const plain = written.replace(/\breadonly\b|\s/g, '').replace(/\|(null|undefined)$|^null\||^[?!]/, '');
  const item = /^(.*)\[\]$/.exec(plain)?.[1] ?? /^(?:Readonly)?Array\.?<(.*)>$/.exec(plain)?.[1];
  if (item) return listOf(typeOf(item.replace(/^\((.*)\)$/, '$1')));
  if (/^(Array|\[.*\])$/.test(plain)) return listOf(UNKNOWN);
  return Object.hasOwn(BASES, plain.toLowerCase()) ? { base: BASES[plain.toLowerCase()], depth: 0 } : undefined;
}

const declaredAs = (written: string): DeclaredType => ({ written: written.trim(), type: typeOf(written) });

/** Whether a body has a `return` with a value, outside the functions that it holds. */
function returnsValue({ text, code }: Source, body: Range): boolean {
  const outline = outlineOf(code, body);
  const returns = [...outline.matchAll(/\breturn\b/g)];
  if (returns.some(({ index }) => /^return[ \t]*(?!\/\/)[^\s;}]/.test(text.slice(index, index + 80)))) return true;
  return [...outline.matchAll(pattern(BLOCK))].some((block) => {
    const before = outline.slice(Math.max(body[0], block.index - 200), block.index);
    const isFunction = /(=>|\bfunction\b[^{};]*|\bclass\b[^{};]*)\s*$/.test(before);
    return !isFunction && returnsValue({ text, code }, rangeOf(block, 'body') ?? [0, 0]);
  });
}

function declaredBy(match: RegExpExecArray, source: Source, className?: string): Declared {
  const { text, code } = source;
  const { name = '', holder, exported = '', modifiers = '' } = match.groups ?? {};
  const owner = className ?? holder;
  const comment =
    /\/\*\*(?:(?!\*\/)[\s\S])*\*\/[\s\w]*$/.exec(text.slice(Math.max(0, match.index - 2000), match.index))?.[0] ?? '';
  const documented = [...comment.matchAll(/@param\s*\{(.+?)\}\s*([\w$]+)/g)];
  const parameterOf = (range: Range, at: number): DeclaredParameter => {
    const outline = outlineOf(code, range);
    const declaration = code.slice(range[0], outline.includes('=') ? outline.indexOf('=') : range[1]);
    const colon = outline.slice(range[0], range[0] + declaration.length).indexOf(':');
    const own = (colon < 0 ? declaration : declaration.slice(0, colon)).trim();
    const written = colon < 0 ? documented.find((each) => each[2] === own)?.[1] : declaration.slice(colon + 1);
    return {
      name: /^[[{]/.test(own) ? `argument${at + 1}` : own.replace(/^\.\.\.|\?$/g, ''),
      isOptional: outline.includes('=') || /^\.\.\.|\?$/.test(own),
      ...(written ? declaredAs(written) : guessedType(own, code)),
    };
  };
  const [annotated, body] = [rangeOf(match, 'returns'), rangeOf(match, 'body')];
  const returned = (annotated ? code.slice(...annotated) : /@returns?\s*\{(.+?)\}/.exec(comment)?.[1])?.trim();
  const isVoid = returned ? returned === 'void' : body && !returnsValue(source, body);
  return {
    name: name === 'constructor' && owner ? owner : name,
    owner: exported ? 'exports' : owner,
    isPrivate: /private|#/.test(modifiers),
    isStatic: modifiers.includes('static') || exported !== '',
    parameters: itemsIn(code, rangeOf(match, 'parameters') ?? [0, 0]).map(parameterOf),
    returns: isVoid ? undefined : returned ? declaredAs(returned) : { written: '', type: UNKNOWN },
    start: match.index,
    end: match.index + match[0].length,
  };
}

function functionsIn(source: Source): Declared[] {
  const found = scopesOf(source.code, 'class')
    .flatMap(({ outline, owner }) =>
      (owner ? [METHOD] : FUNCTIONS).flatMap((each) =>
        [...outline.matchAll(each)].map((match) => declaredBy(match, source, owner)),
      ),
    )
    .sort((a, b) => a.start - b.start);
  // A function whose prototype gets methods is their constructor.
  return found.map((each) => (found.some(({ owner }) => owner === each.name) ? { ...each, owner: each.name } : each));
}

/** What runs as the file loads. */
const statementsOf = (code: string, functions: readonly Declared[]): string =>
  outsideOf(code, functions).replace(
    /\bclass\s+[\w$]+|\b(module\.exports\s*=|export\s+default|export)\s*(\{[\w\s,]*\}|[\w$]+\s*(;|$))/gm,
    '',
  );

function runs({ code }: Source, functions: readonly Declared[]): boolean {
  const statements = statementsOf(code, functions);
  return (
    /\b(console|process)\b|^[\w$.]*\(/m.test(statements) || reachedFrom(statements, code, functions) !== statements
  );
}

function readsInput(source: Source, functions: readonly Declared[]): boolean {
  const { text, code } = source;
  const isLoaded = (found: RegExpExecArray): boolean => code[found.index] !== ' ';
  const loadsReader = [...text.matchAll(new RegExp(LOADS_READER, 'g'))].some(isLoaded);
  return (
    READS.test(reachedFrom(statementsOf(code, functions), code, functions)) || (loadsReader && runs(source, functions))
  );
}

const nodeFunctions = (call: Call): string[] =>
  missingNodes(call, /\b(?:class|function|const|let|var)\s+|\bimport\b.*\b/).map((name) => {
    const links = NODE_LINKS[name];
    const set = links.map((link) => `this.${link} = ${link};`).join(' ');
    return `function ${name}(val = 0, ${links.map((link) => `${link} = null`).join(', ')}) { this.val = val; ${set} }`;
  });

const calleeOf = ({ owner, isStatic, name }: Declared): string =>
  owner ? `${isStatic ? owner : `new ${owner}()`}.${name}` : name;

function wrap(call: Call): string {
  const { code, own, problem, changed, nullableLevels } = call;
  // The file is not the main module, so that its own tests stay off.
  const text = replaceInCode(call.text, code, /\brequire\.main\b/g, 'undefined');
  const isModule = /^\s*(import\s*[\w{*]|export\b)/m.test(code);
  const libraries = Object.entries(LIBRARIES).filter(([name]) => isForLeetCode(call) && mentions(code, name));
  const start = `const banryeAnswer = banryeDriver(${isModule ? 'banryeFs' : "require('node:fs')"}, ${JSON.stringify(Object.fromEntries(libraries))}); `;
  // A directive counts only as the first statement.
  const strict = /^(?:\s|#!.*|\/\/.*|\/\*[\s\S]*?\*\/)*(?=['"]use strict)/.test(text) ? "'use strict'; " : '';
  const types = problem.parameters.map(({ type: { base, depth } }) =>
    isNodeName(base) ? `[${base}, ${JSON.stringify(NODE_LINKS[base])}, ${depth}]` : '[]',
  );
  return [
    strict + start + text.replace(/^#!/, '//'),
    ';',
    ...(isModule ? ["import banryeFs from 'node:fs';"] : []),
    ...nodeFunctions(call),
    runtimeText('driver.cjs').replace(/^module\.exports.*\n/m, ''),
    `banryeAnswer((...given) => ${calleeOf(own)}(...given), [${types.join(', ')}], ${changed}, ${nullableLevels});\n`,
  ].join('\n');
}

function literal(value: Value, { base, depth }: ValueType): string {
  if (!isNodeName(base)) return printValue(value);
  if (depth === 0) return nodesLiteral(value, base, 'null', (parts) => `new ${base}(${parts})`);
  return `[${itemsOf(value)
    .map((item) => literal(item, { base, depth: depth - 1 }))
    .join(', ')}]`;
}

const showNodes = (name: NodeName): string[] => [
  'function showNodes(root) {',
  '  if (Array.isArray(root)) return root.map(showNodes);',
  '  const nodes = [root];',
  `  for (const node of nodes) if (node) nodes.push(${NODE_LINKS[name].map((link) => `node.${link}`).join(', ')});`,
  '  while (nodes.length && !nodes.at(-1)) nodes.pop();',
  '  return nodes.map((node) => node && node.val);',
  '}',
];

export const javascriptDriver: Driver = {
  languages: ['javascript', 'typescript'],
  syntax: SYNTAX,
  lineComment: '//',
  isDynamic: true,
  functionsIn,
  readsInput,
  readsAsItLoads: (source, functions) =>
    !/\brequire\.main\b/.test(source.code) && READS.test(source.code) && readsInput(source, functions),
  runs,
  wrap,
  snippet(call, values) {
    const { own, problem, changed } = call;
    const { base } = printedTypeOf(call) ?? UNKNOWN;
    const given = problem.parameters.map(({ type }, at) => literal(values[at], type));
    const called = `${calleeOf(own)}(${withChanged(given, changed)})`;
    const printed = changed < 0 ? called : 'changed';
    return {
      above: [],
      below: [
        ...nodeFunctions(call),
        ...(isNodeName(base) ? showNodes(base) : []),
        ...(changed < 0 ? [] : [`const changed = ${given[changed]};`, `${called};`]),
        `console.dir(${isNodeName(base) ? `showNodes(${printed})` : printed}, { depth: null, maxArrayLength: null });`,
      ],
    };
  },
};
