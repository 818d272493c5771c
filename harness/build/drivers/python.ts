// Python has no way to run code before a file's first line, so the driver holds the file as a string on the same lines.

import { type BaseType, isNodes, UNKNOWN, type ValueType } from '../../model/signature.js';
import type { Value } from '../../model/values.js';
import { HASH_SYNTAX } from '../repair.js';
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
import { decimalOf, digitsOf, nodesLiteral, withChanged } from './literals.js';
import { blanked, INSIDE, itemsIn, NAME, outlineOf, pattern, type Range, rangeOf } from './outline.js';
import { suppliedImports } from './python-names.js';
import { listOf } from './typed.js';

const LEETCODE_RECURSION_LIMIT = 550_000;
const DEFINITION = pattern(
  String.raw`^(?<indent>[ \t]*)(?:class[ \t]+(?<owner>${NAME})|def[ \t]+(?<name>${NAME})[ \t]*\((?<parameters>${INSIDE}*)\)(?:\s*->(?<returns>[^:\n]*))?)`,
);
const BASES: Readonly<Record<string, BaseType>> = {
  int: 'long',
  long: 'long',
  float: 'double',
  bool: 'bool',
  str: 'string',
  TreeNode: 'TreeNode',
  ListNode: 'ListNode',
  Any: 'unknown',
  any: 'unknown',
  object: 'unknown',
};
const READS =
  /(?<![\w.])(input|raw_input|open|fdopen|read(?=\s*\(\s*0)|exec|__import__)\b(?!\s*[[.=])|stdin|fileinput|\.(read\w*|f?d?open|FileIO|input|loadtxt|fromfile)\b/;
/** Any other module may be a companion that reads the input. */
const STANDARD_MODULES = new Set(
  `__future__ array bisect collections copy dataclasses datetime decimal enum fractions functools heapq itertools json math
  numpy operator os pprint queue random re sortedcontainers statistics string sys time typing unittest`.split(/\s+/),
);
const IMPORT_LINE = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import\b[^;\n]*|import[ \t]+([^;\n]+))/gm;
const MAIN_BLOCK = /^if\b.*\b__name__\b.*(\n([ \t].*)?$)*/gm;

function typeOf(written: string): ValueType | undefined {
  const plain = written.replace(/\btyping\.|['"\s]/g, '').replace(/\|None$|^None\|/, '');
  const [, outer = '', inner] = /^(\w*)(?:\[(.*)\])?$/.exec(plain) ?? [plain, '?'];
  if (outer === 'Optional' && inner) return typeOf(inner);
  if (/^(list|sequence|iterable|tuple|)$/i.test(outer) && plain)
    return listOf(inner && !/,/.test(inner) ? typeOf(inner) : UNKNOWN);
  return Object.hasOwn(BASES, outer) ? { base: BASES[outer], depth: 0 } : undefined;
}

const declaredAs = (written: string): DeclaredType => ({ written: written.trim(), type: typeOf(written) });

/** Whether a function has a `return` with a value, outside the functions that it holds. */
const returnsValue = (body: string): boolean =>
  /\b(return[ \t]*(?!None\b)[^\s;]|yield\b)/.test(body.replace(/^([ \t]+)def\b.*(\n(\1[ \t].*|[ \t]*)$)*/gm, ''));

function functionsIn({ text, code }: Source): Declared[] {
  const outline = outlineOf(code);
  // A string that is returned must not look like nothing.
  const withStrings = text.replace(HASH_SYNTAX, (found) =>
    found[0] === '#' ? blanked(found) : `S${blanked(found.slice(1)).replaceAll('\n', ' ')}`,
  );
  const functions: Declared[] = [];
  let holder: { name: string; end: number } | undefined;
  for (const match of outline.matchAll(DEFINITION)) {
    const { indent = '', owner: className, name = '' } = match.groups ?? {};
    if (match.index < (functions.at(-1)?.end ?? 0)) continue;
    const from = match.index + match[0].length;
    const length = outline.slice(from).search(new RegExp(String.raw`\n[ \t]{0,${indent.length}}\S`));
    const end = length < 0 ? code.length : from + length;
    const owner = holder && match.index < holder.end ? holder.name : undefined;
    if (className && !owner) holder = { name: className, end };
    if (className || (indent && !owner)) continue;

    const body = text.slice(from, end);
    const documented = (label: string): string | undefined => new RegExp(`:${label}:(.*)`).exec(body)?.[1];
    const isStatic = /@staticmethod\s*$/.test(code.slice(Math.max(0, match.index - 40), match.index));
    const parameterOf = (range: Range): DeclaredParameter[] => {
      const [declaration] = code.slice(...range).split('=');
      const own = declaration.split(':')[0].trim();
      if (/^[*/]/.test(own)) return [];
      const colon = declaration.indexOf(':');
      const annotation = text.slice(range[0] + colon + 1, range[0] + declaration.length).replace(/#.*/g, '');
      const written = colon >= 0 ? annotation : documented(`type ${own}`);
      const isOptional = declaration.length < range[1] - range[0];
      return [{ name: own, isOptional, ...(written ? declaredAs(written) : guessedType(own, code)) }];
    };
    const annotated = rangeOf(match, 'returns');
    const returned = (annotated ? text.slice(...annotated) : documented('rtype'))?.trim();
    const isVoid = returned ? /^(None|void)\b(?!\s*\|)/.test(returned) : !returnsValue(withStrings.slice(from, end));
    functions.push({
      name: name === '__init__' && owner ? owner : name,
      owner,
      isPrivate: name.startsWith('_'),
      parameters: itemsIn(code, rangeOf(match, 'parameters') ?? [0, 0])
        .slice(owner && !isStatic ? 1 : 0)
        .flatMap(parameterOf),
      returns: isVoid ? undefined : returned ? declaredAs(returned) : { written: '', type: UNKNOWN },
      start: rangeOf(match, 'name')?.[0] ?? match.index,
      end,
    });
  }
  return functions;
}

const modulesIn = (code: string): string[] =>
  [...code.matchAll(IMPORT_LINE)].flatMap(([, parent, names]) =>
    parent ? [parent] : names.split(',').map((name) => name.trim().split(/\s/)[0]),
  );

/** What runs as the file loads, but for plain imports and a habitual `input = sys.stdin.readline`. */
const statementsOf = (code: string, functions: readonly Declared[]): string =>
  outsideOf(code, functions)
    .replace(IMPORT_LINE, (line) => (/\b(stdin|input|open|read)\s+as\b|fileinput/.test(line) ? line : ''))
    .replace(/^input *= *(sys\.)?stdin\.readline *$|^class +\w+|^(sys\.)?setrecursionlimit\(.*\) *$/gm, '');

const runs = ({ code }: Source, functions: readonly Declared[]): boolean => {
  const statements = statementsOf(code, functions);
  return (
    /\b(print|write|exit)\b|^(for|while|if|with|try)\b|^[\w.]+\(/m.test(statements) ||
    reachedFrom(statements, code, functions) !== statements
  );
};

function readsInput(source: Source, functions: readonly Declared[]): boolean {
  const { code } = source;
  const statements = statementsOf(code, functions);
  // A decorator may call its function at once.
  const isDecorated = /^@(?!(\w+\.)?(lru_cache|cache|dataclass|total_ordering)\b)/m.test(statements);
  const reached = isDecorated ? code : reachedFrom(statements, code, functions);
  const hasCompanion = modulesIn(code).some((name) => !STANDARD_MODULES.has(name.split('.')[0]));
  return READS.test(reached) || (hasCompanion && runs(source, functions));
}

const nodesMissingFrom = (call: Call): NodeName[] => missingNodes(call, /^class +|\bimport\b.*\b/);

const importsFor = (call: Call): string[] => (isForLeetCode(call) ? suppliedImports(call.code) : []);

function wrap(call: Call, schema?: string): string {
  const { text, code, own, problem, changed, nullableLevels } = call;
  const held = (schema ?? text).replace(/\\|"(?=""|$)/g, '\\$&');
  const types = problem.parameters.map(({ type }) => `("${type.base}", ${type.depth})`).join(', ');
  const nodes = nodesMissingFrom(call).map((name) => `${name} = node_classes()["${name}"]`);
  const answer = (compiled: string): string =>
    `answer(${compiled}, supplied(), "${own.owner ?? ''}", "${own.name}", [${types}], ${changed}, ${nullableLevels})`;
  const ownModules = modulesIn(code).filter((name) => /^\w[\w.]*$/.test(name) && name !== '__future__');
  return [
    `SOURCE = """${held}\n"""\n`,
    runtimeText('driver.py').replace(/^from typing .*\n/m, ''),
    '\ndef supplied():',
    ...[...importsFor(call), ...nodes, 'return locals()'].map((line) => `    ${line}`),
    '\n\n# A warm runner looks here for the modules to load ahead, and to put back after each case.\nif False:',
    `    import ${[...new Set(['sys', ...ownModules])].join(', ')}\n`,
    ...(isForLeetCode(call) ? [`sys.setrecursionlimit(${LEETCODE_RECURSION_LIMIT})`] : []),
    'report_crashes_of(SOURCE)',
    // A schema makes the edit that is asked for, and hands the result to `exec`.
    schema ? `exec(compiled(SOURCE), {"exec": lambda code, _: ${answer('code')}})` : answer('compiled(SOURCE)'),
    '',
  ].join('\n');
}

function literal(value: Value, { base, depth }: ValueType): string {
  if (isNodeName(base) && depth === 0) return nodesLiteral(value, base, 'None', (parts) => `${base}(${parts})`);
  if (Array.isArray(value)) return `[${value.map((item) => literal(item, { base, depth: depth - 1 })).join(', ')}]`;
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return value === null ? 'None' : base === 'double' ? decimalOf(value) : digitsOf(value);
}

const nodeClass = (name: NodeName): string[] => [
  `class ${name}:`,
  `    def __init__(self, val=0, ${NODE_LINKS[name].map((link) => `${link}=None`).join(', ')}):`,
  `        self.val, ${NODE_LINKS[name].map((link) => `self.${link}`).join(', ')} = val, ${NODE_LINKS[name].join(', ')}`,
];

const showNodes = (links: readonly string[]): string[] => [
  'def show(root):',
  '    if isinstance(root, list): return [show(each) for each in root]',
  '    nodes = [root]',
  `    for node in nodes: nodes += [${links.map((link) => `node.${link}`).join(', ')}] if node else []`,
  '    while nodes and not nodes[-1]: nodes.pop()',
  '    return [node and node.val for node in nodes]',
];

export const pythonDriver: Driver = {
  languages: ['python', 'pypy'],
  syntax: HASH_SYNTAX,
  lineComment: '#',
  isDynamic: true,
  functionsIn,
  readsInput,
  readsAsItLoads({ code }, functions) {
    const loaded = code.replace(MAIN_BLOCK, blanked);
    return READS.test(reachedFrom(statementsOf(loaded, functions), code, functions));
  },
  runs,
  wrap,
  // The compiler does not look into a string.
  prepare: (text, _buildFolder, compile) => compile(text),
  snippet(call, values) {
    const { own, problem, changed } = call;
    const printed = printedTypeOf(call) ?? UNKNOWN;
    const given = problem.parameters.map(({ type }, at) => literal(values[at], type));
    const called = `${own.owner ? `${own.owner}().` : ''}${own.name}(${withChanged(given, changed)})`;
    const shown = (value: string): string => `print(${isNodes(printed) ? 'show' : 'repr'}(${value}))`;
    return {
      above: [...importsFor(call), ...nodesMissingFrom(call).flatMap(nodeClass)],
      below: [
        ...(isNodeName(printed.base) ? showNodes(NODE_LINKS[printed.base]) : []),
        ...(changed < 0 ? [shown(called)] : [`changed = ${given[changed]}`, called, shown('changed')]),
      ],
    };
  },
};
