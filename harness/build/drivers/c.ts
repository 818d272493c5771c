// In C an array is followed by its sizes, which are no parameters of the problem.

import { UNKNOWN, type ValueType } from '../../model/signature.js';
import type { Value } from '../../model/values.js';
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
  runtimeText,
  type Source,
} from './driver.js';
import { digitsOf, itemsOf, nodesLiteral, quoted } from './literals.js';
import { expanderOf, joined, nativeDriver, scalarOf, withoutDirectives } from './native.js';
import { type TypedFunction, typedFunctionsIn } from './typed.js';

const FILE = 'main.c';
const LEETCODE_HEADERS = ['assert', 'ctype', 'limits', 'math', 'stdbool', 'stdint', 'stdio', 'stdlib', 'string'];
const SIZE_NAME = /(_len|_rows|_cols|Size|Sizes)$/;
const RESULT_SIZES = /^return(Size|Col\w*Sizes?)$/;

/** One argument of the C function: a parameter of the problem, one of its sizes, or a size of the result. */
type Slot =
  { role: 'value' | 'length' | 'width' | 'widths'; parameter: number } | { role: 'result length' | 'result widths' };

function slotsOf(parameters: TypedFunction['parameters']): Slot[] {
  let [parameter, sizes] = [-1, 0];
  let [isArray, needsSize] = [false, false];
  return parameters.map(({ name, written }): Slot => {
    const isPointer = /[*[]/.test(written);
    if (RESULT_SIZES.test(name)) return { role: name === 'returnSize' ? 'result length' : 'result widths' };
    const isLength = sizes === 0 && !isPointer && (needsSize || SIZE_NAME.test(name));
    const isSize = isLength || (sizes === 1 && /_cols$|[cC]ol\w*Size/.test(name));
    if (isArray && isSize) return { role: sizes++ === 0 ? 'length' : isPointer ? 'widths' : 'width', parameter };
    [parameter, sizes] = [parameter + 1, 0];
    // A string or a node has one star of its own. Only a size that bears its name makes an array of it.
    const hasOwnStar = /\b(char|TreeNode|ListNode)\b[^*[]*(\*|\[\])[^*[]*$/.test(written);
    needsSize = isPointer && !hasOwnStar;
    isArray = needsSize || (isPointer && parameters.some((other) => other.name.replace(SIZE_NAME, '#') === `${name}#`));
    return { role: 'value', parameter };
  });
}

/** `depth` is the number of sizes that come with the value. */
function declaredAs(spelled: string, depth: number): DeclaredType {
  const written = spelled
    .replace(/\b(const|static|inline|register|restrict)\b/g, '')
    .replace(/\[\w*\](?!\[)/, (last, at, whole) => (whole[at - 1] === ']' ? last : '*'))
    .replace(/\s+/g, ' ')
    .replace(/ \*/g, '*')
    .trim();
  const [, name = '', stars = ''] = /^(?:struct )?([\w ]+)(\**)$/.exec(written) ?? [];
  const pointed = name === 'char' ? 'string' : isNodeName(name) ? name : undefined;
  const base = stars.length === depth ? scalarOf(name) : stars.length === depth + 1 ? pointed : undefined;
  const lacksLength = !base && (scalarOf(name) ?? pointed) && stars.length > depth;
  return { written, type: base && { base, depth }, obstacle: lacksLength ? 'nothing gives its length' : undefined };
}

const definitionsIn = (code: string): TypedFunction[] => typedFunctionsIn(withoutDirectives(code), 'struct');

function functionsIn({ code }: Source): Declared[] {
  const expand = expanderOf(code);
  return definitionsIn(code).map(({ name, head, parameters, start, end }) => {
    const slots = slotsOf(parameters);
    const returns = declaredAs(expand(head), slots.filter((slot) => !('parameter' in slot)).length);
    return {
      name,
      parameters: slots.flatMap((slot, at): DeclaredParameter[] => {
        if (slot.role !== 'value') return [];
        const sizes = slots.filter((other) => 'parameter' in other && other.parameter === slot.parameter).length - 1;
        return [{ name: parameters[at].name, ...declaredAs(expand(parameters[at].written), sizes) }];
      }),
      returns: returns.written === 'void' ? undefined : returns,
      start,
      end,
    };
  });
}

/** The type of what lies `levels` arrays deep. */
const itemTypeOf = (written: string, levels: number): string => written.slice(0, written.length - levels);

/** A `BanryeItem` of arrays.h. */
function itemOf({ written, type: { base, depth } = UNKNOWN }: DeclaredType): string {
  const item = itemTypeOf(written, depth);
  if (!isNodeName(base)) {
    const kind = base === 'int' || base === 'long' ? (/^(u|size_t)/.test(item) ? 'u' : 'i') : base[0];
    return `(struct BanryeItem){'${kind}', sizeof(${item})}`;
  }
  const node = itemTypeOf(item, 1);
  const links = NODE_LINKS[base].map((link) => `offsetof(${node}, ${link})`);
  const shape = `{sizeof(${node}), offsetof(${node}, val), ${links.length}, {${links.join(', ')}}}`;
  return `(struct BanryeItem){'n', sizeof(${item}), ${shape}}`;
}

/** The call itself. `spell` gives each argument that stands for a parameter of the problem. */
function callOf({ code, own }: Call, prefix: string, spell: (role: string, parameter: number) => string): string {
  const { parameters = [] } = definitionsIn(code).find(({ start }) => start === own.start) ?? {};
  const given = slotsOf(parameters).map((slot) =>
    'parameter' in slot ? spell(slot.role, slot.parameter) : `&${prefix}${slot.role.replace(' ', '_')}`,
  );
  return `${own.name}(${given.join(', ')})`;
}

const suppliedTo = (call: Call): string[] => [
  ...(isForLeetCode(call) ? LEETCODE_HEADERS.map((name) => `#include <${name}.h>`) : []),
  ...missingNodes(call, /\bstruct\s+/, '\\s*\\{').map(
    (name) => `struct ${name} { int val; struct ${name} *${NODE_LINKS[name].join(', *')}; };`,
  ),
];

/** An array goes as `void *`, which fits whatever `const` the function has put into its type. */
const passed = (name: string, { type }: DeclaredType): string => (type?.depth ? `(void *)${name}` : name);

function wrap(call: Call, schema?: string): string {
  const { own, changed } = call;
  const called = callOf(call, 'banrye_', (role, at) => {
    const value = `banrye_value_${at}`;
    if (role === 'value') return passed(`banrye_argument_${at}`, own.parameters[at]);
    if (role === 'widths') return `banrye_widths(&${value})`;
    return role === 'length' ? `${value}.length` : `${value}.length ? ${value}.items[0].length : 0`;
  });
  const printed = (changed < 0 && own.returns) || own.parameters[changed];
  const put = (name: string, length: string, widths: string): string =>
    `banrye_put_array(&${name}, ${itemOf(printed)}, ${printed.type?.depth}, ${length}, ${widths});`;
  return joined(
    FILE,
    '',
    [runtimeText('driver.h'), runtimeText('arrays.h'), ...suppliedTo(call)],
    schema ?? call.text,
    [
      '__INT32_TYPE__ banrye_result_length = 0, *banrye_result_widths = NULL;',
      ...own.parameters.flatMap((each, at) => [
        `struct BanryeValue banrye_value_${at} = banrye_argument();`,
        `${each.written} banrye_argument_${at};`,
        `banrye_fill(&banrye_argument_${at}, &banrye_value_${at}, ${itemOf(each)}, ${each.type?.depth});`,
      ]),
      ...(changed < 0
        ? [
            `${printed.written} banrye_result = (${printed.written})${called};`,
            put('banrye_result', 'banrye_result_length', 'banrye_result_widths'),
          ]
        : [
            `${called};`,
            put(
              `banrye_argument_${changed}`,
              `banrye_value_${changed}.length`,
              `banrye_widths(&banrye_value_${changed})`,
            ),
          ]),
    ],
  );
}

function literal(value: Value, written: string, { base, depth }: ValueType): string {
  const item = itemTypeOf(written, 1);
  if (depth > 0) {
    const items = itemsOf(value).map((each) => literal(each, item, { base, depth: depth - 1 }));
    return `(${item}[]){${items.join(', ') || 0}}`;
  }
  if (isNodeName(base)) return nodesLiteral(value, base, 'NULL', (parts) => `new_${base}((${item}){${parts}})`);
  if (typeof value !== 'string') return digitsOf(value);
  // The function may write to its string.
  return base === 'char' ? quoted(value, "'") : `(char[]){${quoted(value)}}`;
}

/** A statement that prints `value`. `sizes` are the lengths of its levels. */
function shown(value: string, { base, depth }: ValueType, sizes: readonly string[]): string {
  if (depth > 0) {
    const at = depth > 1 ? 'row' : 'at';
    const item = shown(`${value}[${at}]`, { base, depth: depth - 1 }, sizes.slice(1));
    return `printf("["); for (int ${at} = 0; ${at} < ${sizes[0]}; ${at}++) { if (${at}) printf(", "); ${item} } printf("]");`;
  }
  if (isNodeName(base)) return `show_nodes(${value});`;
  if (base === 'bool') return `printf(${value} ? "true" : "false");`;
  if (base === 'int' || base === 'long') return `printf("%lld", (long long)${value});`;
  return `printf("${base === 'double' ? '%.17g' : base === 'char' ? '%c' : '%s'}", ${value});`;
}

const showNodes = (name: keyof typeof NODE_LINKS): string[] => [
  `void show_nodes(struct ${name} *root) {`,
  `  static struct ${name} *nodes[100000];`,
  '  int count = 0;',
  '  nodes[count++] = root;',
  `  for (int at = 0; at < count && count < 99998; at++) if (nodes[at]) ${NODE_LINKS[name].map((link) => `nodes[count++] = nodes[at]->${link}`).join(', ')};`,
  '  while (count && !nodes[count - 1]) count--;',
  '  printf("[");',
  '  for (int at = 0; at < count; at++) printf(at ? ", " : "%s", ""), nodes[at] ? printf("%d", nodes[at]->val) : printf("null");',
  '  printf("]");',
  '}',
];

export const cDriver: Driver = {
  languages: ['c'],
  ...nativeDriver(FILE),
  functionsIn,
  wrap,
  snippet(call, values) {
    const { own, changed } = call;
    const widthsOf = (at: number): string =>
      `(int[]){${
        itemsOf(values[at])
          .map((row) => itemsOf(row).length)
          .join(', ') || 0
      }}`;
    const called = callOf(call, '', (role, at) => {
      if (role === 'value') return passed(`argument${at + 1}`, own.parameters[at]);
      if (role === 'widths') return widthsOf(at);
      return String(itemsOf(role === 'length' ? values[at] : itemsOf(values[at])[0]).length);
    });
    const { written, type = UNKNOWN } = (changed < 0 && own.returns) || own.parameters[changed];
    const statements = [
      ...own.parameters.map(
        (each, at) => `${each.written} argument${at + 1} = ${literal(values[at], each.written, each.type ?? UNKNOWN)};`,
      ),
      ...(called.includes('&result_') ? ['int result_length = 0, *result_widths = NULL;'] : []),
      changed < 0 ? `${written} result = ${called};` : `${called};`,
      changed < 0
        ? shown('result', type, ['result_length', 'result_widths[row]'])
        : shown(`argument${changed + 1}`, type, [
            String(itemsOf(values[changed]).length),
            `(${widthsOf(changed)})[row]`,
          ]),
      'puts("");',
    ];
    const made = [...new Set(own.parameters.map((each) => each.type?.base ?? ''))].filter(isNodeName);
    return {
      above: suppliedTo(call),
      below: [
        ...(isForLeetCode(call) ? [] : ['#include <stdio.h>', '#include <stdlib.h>']),
        ...made.map(
          (name) =>
            `struct ${name} *new_${name}(struct ${name} node) { struct ${name} *made = malloc(sizeof node); *made = node; return made; }`,
        ),
        ...(isNodeName(type.base) ? showNodes(type.base) : []),
        'int main(void) {',
        ...statements.map((line) => `  ${line}`),
        '}',
      ],
    };
  },
};
