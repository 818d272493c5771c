// The driver's `main` goes into the method's own class, since a warm runner can restart only that class's statics.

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
import { decimalOf, digitsOf, itemsOf, nodesLiteral, quoted, withChanged } from './literals.js';
import { blanked, inserted, scopesOf } from './outline.js';
import { listOf, typedFunctionsIn } from './typed.js';

const CLASS_WORDS = 'class|interface|enum|record';
const LEETCODE_IMPORTS = ['util', 'util.function', 'util.stream', 'math'].map((name) => `import java.${name}.*;`);
const BASES: Readonly<Record<string, BaseType>> = {
  byte: 'int',
  short: 'int',
  int: 'int',
  integer: 'int',
  long: 'long',
  float: 'double',
  double: 'double',
  boolean: 'bool',
  char: 'char',
  character: 'char',
  string: 'string',
  treenode: 'TreeNode',
  listnode: 'ListNode',
};
const LISTS = /^(List|ArrayList|LinkedList|Collection|Iterable)$/;
/** These can be printed, though not passed. */
const RESULT_LISTS = /^(\w*(List|Set|Queue|Deque)|Collection|Iterable|Stack|Vector)$/;
const RESULT_BASES: Readonly<Record<string, BaseType>> = {
  Object: 'unknown',
  StringBuilder: 'string',
  StringBuffer: 'string',
  BigInteger: 'long',
};
const PAIR =
  'class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> { Pair(K key, V value) { super(key, value); } }';

/** The spelling of the items of an array or a list. */
const itemOf = (written: string): string | undefined => /^(.*)\[\]$/.exec(written)?.[1] ?? /<(.*)>$/.exec(written)?.[1];

function typeOf(written: string, isResult: boolean): ValueType | undefined {
  const name = written.replace(/<.*/, '').replace(/^.*\./, '');
  const item = itemOf(written);
  const isList = written.endsWith('[]') || (isResult ? RESULT_LISTS : LISTS).test(name);
  if (isList) return listOf(item ? typeOf(item, isResult) : isResult ? UNKNOWN : undefined);
  const base = Object.hasOwn(BASES, name.toLowerCase())
    ? BASES[name.toLowerCase()]
    : isResult
      ? RESULT_BASES[name]
      : undefined;
  return base && { base, depth: 0 };
}

function declaredAs(spelled: string, isResult: boolean): DeclaredType {
  const written = spelled
    .replace(/\b(public|private|protected|static|final|synchronized|strictfp)\b|@\w+|\s/g, '')
    .replace('...', '[]');
  return { written, type: typeOf(written, isResult) };
}

const functionsIn = ({ code }: Source): Declared[] =>
  typedFunctionsIn(code, CLASS_WORDS)
    .filter(({ scope }) => scope.owner)
    .map(({ scope, head, parameters, ...place }) => ({
      ...place,
      owner: scope.owner,
      isPrivate: /\bprivate\b/.test(head),
      isStatic: /\bstatic\b/.test(head),
      parameters: parameters.map(({ name, written }) => ({ name, ...declaredAs(written, false) })),
      returns: /\bvoid$/.test(head) ? undefined : declaredAs(head, true),
    }));

function nodeClass(name: NodeName): string {
  const links = NODE_LINKS[name];
  const taken = links.map((link) => `${name} ${link}`).join(', ');
  const set = links.map((link) => `this.${link} = ${link};`).join(' ');
  return `class ${name} { int val; ${name} ${links.join(', ')}; ${name}() {} ${name}(int val) { this.val = val; } ${name}(int val, ${taken}) { this.val = val; ${set} } }`;
}

const classesFor = (call: Call): string[] => [
  ...missingNodes(call, /\b(?:class|record)\s+/).map(nodeClass),
  ...(isForLeetCode(call) && /\bPair\b/.test(call.code) && !/\b(class|record)\s+Pair\b/.test(call.code) ? [PAIR] : []),
];

/** A class of the file, such as a school's `Class`, would hide the one of java.lang that the driver means. */
function driverBeside(code: string): string {
  const declared = new Set([...code.matchAll(/\b(?:class|interface|enum|record)\s+(\w+)/g)].map(([, name]) => name));
  return runtimeText('BanryeDriver.java').replace(
    /(?<![\w.])(Class|Object|Number|Character|String|Integer|Long|Double|Float|Short|Byte|Boolean)\b/g,
    (name) => (declared.has(name) ? `java.lang.${name}` : name),
  );
}

function wrap(call: Call, schema?: string): string {
  const { own, changed, nullableLevels } = call;
  const text = withoutOwnMain(schema ?? call.text).replace(/\bimport\s+javafx\.util\.(Pair|\*)\s*;/g, blanked);
  const code = codeOnly(text, SLASH_SYNTAX);
  const scopes = scopesOf(code, CLASS_WORDS).slice(1);
  const [from] = scopes.find(({ owner }) => owner === own.owner)?.body ?? [0];
  const holders = scopes.filter(({ body }) => body[0] <= from && from <= body[1]);
  const classes = [holders.map(({ owner }) => owner).join('.'), ...own.parameters.map(({ written }) => written)].map(
    (written) => `${written.replace(/<.*>/, '')}.class`,
  );
  const run = [classes[0], `"${own.name}"`, changed, nullableLevels, ...classes.slice(1)].join(', ');
  const start = schema ? 'BanryeSwitch.start(words); ' : '';
  const main = ` static { BanryeDriver.mute(); } public static void main(String[] words) throws Throwable { ${start}BanryeDriver.run(${run}); }`;
  const afterPackage = /^\s*package\s[^;]*;/.exec(code)?.[0].length ?? 0;
  const imports = isForLeetCode(call) ? `${LEETCODE_IMPORTS.join(' ')} ` : '';
  const driven = inserted(inserted(text, holders[0]?.body[0] ?? 0, main), afterPackage, imports);
  return [driven, '', ...classesFor(call), driverBeside(code)].join('\n');
}

function literal(value: Value, written: string, { base, depth }: ValueType): string {
  if (depth > 0) {
    const item = itemOf(written) ?? '';
    const items = itemsOf(value).map((each) => literal(each, item, { base, depth: depth - 1 }));
    if (written.endsWith('[]')) return `new ${written.replace(/<.*>/, '')} {${items.join(', ')}}`;
    const made = written.startsWith('LinkedList') ? 'LinkedList' : 'ArrayList';
    return `new java.util.${made}<>(java.util.Arrays.<${item}>asList(${items.join(', ')}))`;
  }
  if (isNodeName(base)) return nodesLiteral(value, base, 'null', (parts) => `new ${base}(${parts})`);
  if (typeof value === 'string') return quoted(value, base === 'char' ? "'" : '"');
  if (base === 'double') return decimalOf(value) + (/float/i.test(written) ? 'f' : '');
  return (
    (/^(short|byte)$/i.test(written) ? `(${written.toLowerCase()}) ` : '') +
    digitsOf(value) +
    (base === 'long' ? 'L' : '')
  );
}

const showNodes = (name: NodeName): string[] => [
  `  if (value != null && !(value instanceof ${name})) return show(value instanceof Object[] ? java.util.Arrays.asList((Object[]) value) : (java.util.List<?>) value);`,
  `  java.util.List<${name}> nodes = new java.util.ArrayList<>(java.util.Collections.singleton((${name}) value));`,
  `  for (int at = 0; at < nodes.size(); at++) if (nodes.get(at) != null) { ${NODE_LINKS[name].map((link) => `nodes.add(nodes.get(at).${link});`).join(' ')} }`,
  '  while (!nodes.isEmpty() && nodes.get(nodes.size() - 1) == null) nodes.remove(nodes.size() - 1);',
  '  return java.util.Arrays.toString(nodes.stream().map(node -> node == null ? null : node.val).toArray());',
];

function showFor({ base, depth }: ValueType): string[] {
  if (!isNodeName(base))
    return [
      'static String show(Object value) {',
      '  String text = java.util.Arrays.deepToString(new Object[] {value instanceof java.util.List ? ((java.util.List<?>) value).toArray() : value});',
      '  return text.substring(1, text.length() - 1);',
      '}',
    ];
  const showList =
    'static String show(java.util.List<?> all) { return java.util.Arrays.toString(all.stream().map(each -> show((Object) each)).toArray()); }';
  return [
    'static String show(Object value) {',
    ...showNodes(base).slice(depth > 0 ? 0 : 1),
    '}',
    ...(depth > 0 ? [showList] : []),
  ];
}

export const javaDriver: Driver = {
  languages: ['java'],
  ...jvmDriver,
  functionsIn,
  wrap,
  snippet(call, values) {
    const { own, changed } = call;
    const given = own.parameters.map(({ written, type = UNKNOWN }, at) => literal(values[at], written, type));
    const called = `${own.isStatic ? own.owner : `new ${own.owner}()`}.${own.name}(${withChanged(given, changed)})`;
    const statements = [
      ...(changed < 0 ? [] : [`${own.parameters[changed].written} changed = ${given[changed]};`, `${called};`]),
      `System.out.println(show(${changed < 0 ? called : 'changed'}));`,
    ];
    const members = [
      'public static void main(String[] words) throws Exception {',
      ...statements.map((line) => `  ${line}`),
      '}',
      ...showFor(printedTypeOf(call) ?? UNKNOWN),
    ];
    return {
      above: isForLeetCode(call) ? [LEETCODE_IMPORTS.join(' ')] : [],
      below: [...classesFor(call), 'class Repeat {', ...members.map((line) => `  ${line}`), '}'],
    };
  },
};
