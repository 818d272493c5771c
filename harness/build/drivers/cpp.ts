import { UNKNOWN, type ValueType } from '../../model/signature.js';
import type { Value } from '../../model/values.js';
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
import { digitsOf, itemsOf, nodesLiteral, quoted } from './literals.js';
import { expanderOf, joined, nativeDriver, scalarOf, withoutDirectives } from './native.js';
import { listOf, typedFunctionsIn } from './typed.js';

const FILE = 'main.cpp';
const EVERY_HEADER = '#include <bits/stdc++.h>';

function typeOf(written: string): ValueType | undefined {
  const plain = written.replace(/\b(std::|struct )/g, '').trim();
  const item = /^vector ?<(.*)>$/.exec(plain)?.[1];
  if (item) return listOf(typeOf(item));
  const pointed = /^(\w+) ?\*$/.exec(plain)?.[1] ?? '';
  const base = plain === 'string' ? plain : isNodeName(pointed) ? pointed : scalarOf(plain);
  return base && { base, depth: 0 };
}

function functionsIn({ code }: Source): Declared[] {
  const expand = expanderOf(code);
  const declaredAs = (spelled: string): DeclaredType => {
    const written = expand(spelled)
      .replace(/\b(const|constexpr|static|inline|virtual|register|extern)\b|&|__attribute__ ?\(\(.*\)\)/g, '')
      .replace(/\s+/g, ' ')
      .trim();
    return { written, type: typeOf(written) };
  };
  return typedFunctionsIn(withoutDirectives(code), 'class|struct').map(({ scope, head, parameters, ...place }) => {
    const access = scope.outline
      .slice(0, place.start)
      .match(/\b(public|private|protected)(?=\s*:)/g)
      ?.at(-1);
    // A method may be defined after its class, as in `int Solution::count(…)`.
    const [qualifier = '', owner = scope.owner] = /(\w+) ?::$/.exec(head) ?? [];
    const returns = declaredAs(head.slice(0, head.length - qualifier.length));
    return {
      ...place,
      owner,
      isPrivate: access ? access !== 'public' : scope.keyword === 'class',
      parameters: parameters.map((each) => ({ ...each, ...declaredAs(each.written) })),
      returns:
        returns.written === 'void' ? undefined : returns.written === 'auto' ? { ...returns, type: UNKNOWN } : returns,
    };
  });
}

function nodeStruct(name: NodeName): string {
  const links = NODE_LINKS[name];
  const taken = links.map((link) => `${name} *${link} = nullptr`).join(', ');
  const set = links.map((link) => `${link}(${link})`).join(', ');
  return `struct ${name} { int val; ${name} *${links.join(', *')}; ${name}(int val = 0, ${taken}) : val(val), ${set} {} };`;
}

const suppliedTo = (call: Call): string[] => [
  ...(isForLeetCode(call) ? ['using namespace std;'] : []),
  ...missingNodes(call, /\b(?:struct|class)\s+/, '\\s*\\{').map(nodeStruct),
];

/** The statements that call the function. `argument` gives a variable's first value, and `print` takes the result. */
function callOf(
  call: Call,
  argument: (written: string, at: number) => string,
  print: string,
  prefix: string,
): string[] {
  const { own, problem, changed } = call;
  const given = own.parameters.slice(0, problem.parameters.length);
  const names = given.map((_, at) => `${prefix}${at + 1}`);
  const called = `${own.owner ? `(new ${own.owner}())->` : '::'}${own.name}(${names.join(', ')})`;
  return [
    ...given.map(({ written }, at) => `${written} ${names[at]} = ${argument(written, at)};`),
    ...(changed < 0 ? [`${print}(${called});`] : [`${called};`, `${print}(${names[changed]});`]),
  ];
}

function wrap(call: Call, schema?: string): string {
  // These settings work only before the first header, and a precompiled header only as the first one.
  const settings = call.code.match(/^[ \t]*#[ \t]*define[ \t]+_GLIBCXX_\w+.*/gm) ?? [];
  const hasEveryHeader = isForLeetCode(call) || /^\s*#\s*include\s*[<"]bits\/stdc\+\+\.h/m.test(call.text);
  return joined(
    FILE,
    [...settings, ...(hasEveryHeader ? [EVERY_HEADER] : [])].join('\n'),
    [runtimeText('driver.h'), runtimeText('driver.hpp'), ...suppliedTo(call)],
    schema ?? call.text,
    callOf(call, (written) => `banrye::argument<${written}>()`, 'banrye::put', 'banrye_argument_'),
  );
}

function literal(value: Value, { base, depth }: ValueType): string {
  if (depth > 0) {
    const items = itemsOf(value).map((item) => literal(item, { base, depth: depth - 1 }));
    // Two plain literals in braces would be taken for the ends of one string.
    return `{${items.map((item) => (base === 'string' && depth === 1 ? `std::string(${item})` : item)).join(', ')}}`;
  }
  if (isNodeName(base)) return nodesLiteral(value, base, 'nullptr', (parts) => `new ${base}{${parts}}`);
  return typeof value === 'string' ? quoted(value, base === 'char' ? "'" : '"') : digitsOf(value);
}

function showFor({ base, depth }: ValueType): string[] {
  const show = 'template <class T> void show_result(const T &value) { std::cout << std::boolalpha << value; }';
  const showList = [
    'template <class T> void show_result(const std::vector<T> &items) {',
    '  std::cout << "[";',
    '  for (size_t at = 0; at < items.size(); at++) std::cout << (at ? ", " : ""), show_result(T(items[at]));',
    '  std::cout << "]";',
    '}',
  ];
  const showNodes = (name: NodeName): string[] => [
    `void show_result(${name} *root) {`,
    `  std::vector<${name} *> nodes = {root};`,
    `  for (size_t at = 0; at < nodes.size(); at++) if (auto node = nodes[at]) nodes.insert(nodes.end(), {${NODE_LINKS[name].map((link) => `node->${link}`).join(', ')}});`,
    '  while (!nodes.empty() && !nodes.back()) nodes.pop_back();',
    '  std::cout << "[";',
    '  for (size_t at = 0; at < nodes.size(); at++) std::cout << (at ? ", " : "") << (nodes[at] ? std::to_string(nodes[at]->val) : "null");',
    '  std::cout << "]";',
    '}',
  ];
  return [...(isNodeName(base) ? showNodes(base) : [show]), ...(depth > 0 || base === 'unknown' ? showList : [])];
}

export const cppDriver: Driver = {
  languages: ['cpp'],
  ...nativeDriver(FILE),
  functionsIn,
  wrap,
  snippet(call, values) {
    const printed = printedTypeOf(call) ?? UNKNOWN;
    const argument = (_: string, at: number): string => literal(values[at], call.own.parameters[at].type ?? UNKNOWN);
    const precision = printed.base === 'double' ? ['std::cout.precision(17);'] : [];
    const statements = [...precision, ...callOf(call, argument, 'show_result', 'argument'), 'std::cout << std::endl;'];
    return {
      above: [...(isForLeetCode(call) ? [EVERY_HEADER] : []), ...suppliedTo(call)],
      below: [
        ...(isForLeetCode(call) ? [] : ['#include <iostream>', '#include <vector>']),
        ...showFor(printed),
        'signed main() {',
        ...statements.map((line) => `  ${line}`),
        '}',
      ],
    };
  },
};
