import type { Node } from '@vscode/tree-sitter-wasm';
import type { SwitchKind } from '../braces.js';
import { BRACE_WORDS, bracesJoining, bracesSchema, branchChanges } from '../braces.js';
import type { Change } from '../edit.js';
import { replacing } from '../edit.js';
import type { Definition, Grammar, Syntax } from '../grammar.js';
import { ancestorOf, childrenOf, fieldOf, isField } from '../grammar.js';

const LOOPS = ['for_statement', 'enhanced_for_statement', 'while_statement', 'do_statement'];
const SIMPLE = ['expression_statement', 'return_statement', 'break_statement', 'continue_statement'];
const SCOPES = [
  'block',
  'for_statement',
  'method_declaration',
  'constructor_declaration',
  'lambda_expression',
  'class_body',
];

/** Every loop asks which edit is on, so that is where the time is looked at. */
const SWITCH = `
class BanryeSwitch {
  static int edit, asked;
  static long end = Long.MAX_VALUE;
  static void start(String[] words) {
    edit = Integer.parseInt(words[0]);
    end = System.nanoTime() + 1000000L * Long.parseLong(words[1]);
  }
  static int on() {
    if ((++asked & 0xffff) == 0 && System.nanoTime() > end) trap();
    return edit;
  }
  static boolean trap() { throw new Error(); }
}
`;

const conditionOf = (node: Node): Node | undefined => {
  const condition = /^(if|for|while|do)_statement$|^ternary/.test(node.type) ? fieldOf(node, 'condition') : undefined;
  return (condition?.type === 'parenthesized_expression' && condition.firstNamedChild) || condition;
};

const typeOf = (holder: Node | null, declarator: Node): string => {
  const type = (fieldOf(holder, 'type')?.text ?? '') + (fieldOf(declarator, 'dimensions')?.text ?? '');
  return /^(int|long|double)$/.test(type) ? 'number' : type;
};

/** Its block is no unit, since the switch is read at its start. */
const mainOf = (nodes: readonly Node[]): Node | undefined =>
  nodes.find((node) => node.type === 'method_declaration' && fieldOf(node, 'name')?.text === 'main');

/** Whether the library may call this method, through an interface or a class that it inherits from. */
function mayOverride(method: Node): boolean {
  const modifiers = childrenOf(method).find(({ type }) => type === 'modifiers')?.text ?? '';
  const owner = method.parent?.parent;
  const inherits = owner?.type !== 'class_declaration' || fieldOf(owner, 'superclass') || fieldOf(owner, 'interfaces');
  return (
    /^(toString|equals|hashCode)$/.test(fieldOf(method, 'name')?.text ?? '') ||
    (!!inherits && /\b(public|protected)\b/.test(modifiers) && !/\bstatic\b/.test(modifiers))
  );
}

function definitionOf(node: Node): Definition | undefined {
  if (!/^(field|method|class|interface|enum|record)_declaration$/.test(node.type)) return undefined;
  if (node.type === 'field_declaration') {
    const names = node.childrenForFieldName('declarator').map((each) => fieldOf(each, 'name')?.text ?? '');
    const isInert = node.descendantsOfType(['method_invocation', 'object_creation_expression']).length === 0;
    return isInert ? { names, isValue: true } : undefined;
  }
  const isStarted = /\bvoid\s+main\s*\(/.test(node.text);
  return isStarted || (node.type === 'method_declaration' && mayOverride(node))
    ? undefined
    : { names: [fieldOf(node, 'name')?.text ?? ''] };
}

function kindOf(node: Node): SwitchKind | undefined {
  const { parent, type } = node;
  if (!parent || node.hasError || !ancestorOf(node, ['block', 'constructor_body'])) return undefined;
  if ([...SIMPLE, ...LOOPS, 'if_statement', 'block'].includes(type))
    return /^(labeled|switch_rule)/.test(parent.type) ? undefined : 'statement';
  if (
    type !== 'true' &&
    [parent, parent.parent].some((above) => above?.type.endsWith('statement') && conditionOf(above)?.id === node.id)
  )
    return 'test';
  return parent.type === 'variable_declarator' && isField(node, 'value') && typeOf(parent.parent, parent) === 'number'
    ? 'value'
    : undefined;
}

function* ownChanges({ nodes }: Syntax): Iterable<Change> {
  for (const node of nodes) {
    const { type, text } = node;
    const [left, sign, right] = childrenOf(node);
    yield* branchChanges(node);
    const declared = /_declaration$/.test(type) ? fieldOf(node, 'type') : undefined;
    if (declared && /^(int|float)\b/.test(declared.text))
      yield {
        ...replacing(node, text.replace(/\bint\b/g, 'long').replace(/\bfloat\b/g, 'double'), 2),
        isDeclaration: true,
      };
    if (type === 'dimensions_expr')
      for (const larger of [`${sign.text} + 1`, `2 * (${sign.text})`, `4 * (${sign.text})`])
        yield replacing(sign, larger, 2);
    if (type !== 'binary_expression' || !right) continue;
    if (/^([*+]|<<)$/.test(sign.type) && !/binary|string/.test(left.type))
      yield replacing(left, /^\d+$/.test(left.text) ? `${left.text}L` : `(long) ${left.text}`, 2.2);
    if (sign.type === '-' && node.parent?.type !== 'binary_expression') yield replacing(node, `Math.abs(${text})`, 3.3);
    if (/^[=!]=$/.test(sign.type) && !/literal/.test(right.type.replace('string_literal', '')))
      yield replacing(node, `${sign.type === '!=' ? '!' : ''}${left.text}.equals(${right.text})`, 2.4);
  }
}

export const javaGrammar: Grammar = {
  languages: ['java'],
  name: 'java',
  types: {
    operation: ['binary_expression'],
    assignment: ['assignment_expression', 'update_expression'],
    number: ['decimal_integer_literal', 'decimal_floating_point_literal'],
    text: ['string_literal', 'character_literal'],
    value: ['identifier', 'binary_expression', 'array_access', 'method_invocation', 'field_access'],
    statement: SIMPLE,
    loop: LOOPS,
    block: ['block'],
    fixed: ['string_literal', 'character_literal', 'import_declaration'],
  },
  words: BRACE_WORDS,
  opposites: [
    ['min', 'max'],
    ['floor', 'ceil'],
    ['floorKey', 'lowerKey'],
    ['ceilingKey', 'higherKey'],
    ['first', 'last'],
    ['pollFirst', 'pollLast'],
  ],
  // A method may have 64 KB of code.
  mostEdits: 800,
  infinities: ['Integer.MAX_VALUE', 'Integer.MIN_VALUE', 'Long.MAX_VALUE / 2', 'Long.MIN_VALUE / 2'],
  entry: 'main',
  definitionOf,
  variablesOf: (nodes) =>
    nodes
      .filter(({ type }) => /^(variable_declarator|formal_parameter|enhanced_for_statement)$/.test(type))
      .map((node) => {
        const scope = node.type === 'enhanced_for_statement' ? node : ancestorOf(node, SCOPES);
        return {
          name: fieldOf(node, 'name')?.text ?? '',
          type: typeOf(node.type === 'variable_declarator' ? node.parent : node, node),
          from: scope?.type === 'class_body' ? scope.startIndex : (fieldOf(node, 'body')?.startIndex ?? node.endIndex),
          to: scope?.endIndex ?? Infinity,
        };
      }),
  isNoUse: (name) =>
    isField(name, 'name') || isField(name, 'field') || /^(scoped|inferred)/.test(name.parent?.type ?? ''),
  conditionOf,
  negated: (condition) => `!(${condition})`,
  clamp: (name) => `if (${name} < 0) ${name} = 0;`,
  removal: ({ parent, text }) => (/^return\b(?!\s*;)/.test(text) ? undefined : parent?.type === 'block' ? '' : ';'),
  joined: bracesJoining('block'),
  ownChanges,
  schemaOf(syntax, edits) {
    const main = mainOf(syntax.nodes);
    const words = fieldOf(main, 'parameters')?.descendantsOfType('identifier').at(-1)?.text;
    const start = fieldOf(main, 'body')?.startIndex;
    // A driver starts the switch itself.
    const starts = words && start !== undefined ? [[start + 1, `BanryeSwitch.start(${words});`] as const] : [];
    // The compiler refuses a variable that may be unset, and it cannot know that only one edit is on.
    const unset = syntax.nodes.filter(
      (node) =>
        node.type === 'variable_declarator' &&
        node.parent?.type === 'local_variable_declaration' &&
        !fieldOf(node, 'value') &&
        !/^final/.test(node.parent.text),
    );
    const zeroOf = (node: Node): string =>
      /^(number|short|char|byte|float)$/.test(typeOf(node.parent, node))
        ? '0'
        : typeOf(node.parent, node) === 'boolean'
          ? 'false'
          : 'null';
    return bracesSchema(syntax, starts.length > 0 || syntax.hasDriver ? edits : [], {
      kindOf,
      current: 'BanryeSwitch.on()',
      trap: 'BanryeSwitch.trap()',
      typed: (_, text) => `(${text})`,
      additions: new Map([
        ...starts,
        ...unset.map((node) => [node.endIndex, ` = ${zeroOf(node)}`] as const),
        [syntax.source.length, SWITCH],
      ]),
      errorLine: /\.java:(\d+): error/g,
    });
  },
};
