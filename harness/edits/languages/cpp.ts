// C and C++. One grammar reads both.

import type { Node } from '@vscode/tree-sitter-wasm';
import type { SwitchKind } from '../braces.js';
import { BRACE_WORDS, bracesJoining, bracesSchema, branchChanges } from '../braces.js';
import type { Change } from '../edit.js';
import { replacing } from '../edit.js';
import type { Definition, Grammar, Syntax } from '../grammar.js';
import { ancestorOf, childrenOf, fieldOf, isField } from '../grammar.js';

const NUMERIC = /\b(int|long|short|char|unsigned|double|float|bool|size_t|u?int\d+_t|ll|LL|ull|lli|i64)\b/;
const LOOPS = ['for_statement', 'for_range_loop', 'while_statement', 'do_statement'];
const SIMPLE = ['expression_statement', 'return_statement', 'break_statement', 'continue_statement'];
const DECLARATIONS = ['declaration', 'parameter_declaration', 'for_range_loop'];

/** No header is named, since the program's macros may change what one means. The timer is ITIMER_PROF. */
const PRELUDE = `
#define BANRYE_TEXT(name) #name
#define BANRYE_SYMBOL(prefix, name) BANRYE_TEXT(prefix) name
extern signed banrye_timer(signed, void *, void *) __asm__(BANRYE_SYMBOL(__USER_LABEL_PREFIX__, "setitimer"));
static long banrye_edit;
static long banrye_number(const char *digit) { long value = 0; while (*digit) value = 10 * value + *digit++ - 48; return value; }
#ifdef BANRYE_HAS_NO_TIMER
void (*BANRYE_LIMIT_CASE)(long);
#endif
__attribute__((constructor(102))) static void banrye_start(signed count, char **words) {
  long timer[4] = {0, 0, 0, 0};
#ifdef BANRYE_ASKS_FOR_ARGUMENTS
  words = banrye_arguments(&count);
#endif
  if (count < 3) return;
  banrye_edit = banrye_number(words[1]);
  timer[2] = banrye_number(words[2]) / 1000;
  timer[3] = banrye_number(words[2]) % 1000 * 1000;
#ifndef BANRYE_HAS_NO_TIMER
  banrye_timer(2, timer, 0);
#else
  if (BANRYE_LIMIT_CASE) BANRYE_LIMIT_CASE(banrye_number(words[2]));
#endif
}
`;

/** The name that a declarator declares, and the brackets and stars around it. */
function declaredBy(declarator: Node): { name: Node; shape: string } | undefined {
  if (declarator.type === 'identifier') return { name: declarator, shape: '' };
  const inner =
    fieldOf(declarator, 'declarator') ??
    (declarator.type === 'reference_declarator' ? declarator.firstNamedChild : undefined);
  const declared = inner ? declaredBy(inner) : undefined;
  const added = /^(array|pointer)/.test(declarator.type) ? '[]' : declarator.type === 'function_declarator' ? '()' : '';
  return declared && { ...declared, shape: declared.shape + added };
}

const declaratorsOf = (declaration: Node): Node[] =>
  declaration.childrenForFieldName('declarator').filter((node) => node !== null);

function typeOf(declaration: Node, declarator: Node): string {
  const type = fieldOf(declaration, 'type')?.text ?? '';
  const shape = declaredBy(declarator)?.shape;
  return NUMERIC.test(type) && !type.includes('<') && !shape
    ? 'number'
    : type === 'auto'
      ? `auto ${declarator.id}`
      : type + shape;
}

/** The plain name at the heart of a declarator. An operator and a destructor have none. */
function plainName(declarator: Node | undefined): string | undefined {
  if (!declarator || /^(field_|type_)?identifier$/.test(declarator.type)) return declarator?.text;
  if (declarator.type === 'reference_declarator') return plainName(declarator.firstNamedChild ?? undefined);
  if (declarator.type === 'qualified_identifier') return plainName(fieldOf(declarator, 'name'));
  return declarator.type.endsWith('_declarator') ? plainName(fieldOf(declarator, 'declarator')) : undefined;
}

/** What the language or its library calls by name. */
const CALLED_UNNAMED = /^(main|_\w*|begin|end|swap|get|push_back|insert|what)$/;

function definitionOf(node: Node): Definition | undefined {
  const definition = (names: (string | undefined)[], isValue = false): Definition | undefined =>
    names.length > 0 && names.every((name) => name !== undefined) && !names.some((name) => CALLED_UNNAMED.test(name))
      ? { names, isValue }
      : undefined;
  const declared = (): (string | undefined)[] => declaratorsOf(node).map(plainName);
  switch (node.type) {
    case 'preproc_def':
    case 'preproc_function_def':
    case 'alias_declaration':
      return definition([fieldOf(node, 'name')?.text], node.type === 'preproc_def');
    case 'type_definition':
      return fieldOf(fieldOf(node, 'type'), 'body') ? undefined : definition(declared());
    case 'function_definition':
      return /__attribute__.*structor/.test(node.text) ? undefined : definition(declared());
    case 'struct_specifier':
    case 'class_specifier':
      // In `struct A { … } a;` the type is used where it is defined.
      return fieldOf(node, 'body') && !isField(node, 'type')
        ? definition([plainName(fieldOf(node, 'name'))])
        : undefined;
    case 'declaration': {
      // A global that is made by a constructor or a call may do something at the start.
      const isPlain = NUMERIC.test(fieldOf(node, 'type')?.text ?? '') && !fieldOf(fieldOf(node, 'type'), 'body');
      const isGlobal = /^(translation_unit|declaration_list|preproc_if)/.test(node.parent?.type ?? '');
      const isInert = isPlain && isGlobal && node.descendantsOfType('call_expression').length === 0;
      const isValue = node.descendantsOfType('function_declarator').length === 0;
      return isInert && !ancestorOf(node, ['function_definition']) ? definition(declared(), isValue) : undefined;
    }
    default:
      return undefined;
  }
}

function conditionOf(node: Node): Node | undefined {
  const condition = /^(if|for|while|do)_statement$|^conditional_expression$/.test(node.type)
    ? fieldOf(node, 'condition')
    : undefined;
  const inner =
    condition && /^condition_clause$|^parenthesized/.test(condition.type)
      ? (fieldOf(condition, 'value') ?? condition.firstNamedChild)
      : condition;
  return inner && inner.type !== 'declaration' ? inner : undefined;
}

function kindOf(node: Node): SwitchKind | undefined {
  const { parent, type } = node;
  const inFunction = ancestorOf(node, ['function_definition']);
  if (!parent || !inFunction || /^(static )?constexpr/.test(inFunction.text)) return undefined;
  if (type === 'compound_statement')
    return parent.type === 'switch_statement' || (ancestorOf(node, ['switch_statement']) && /\bcase\b/.test(node.text))
      ? undefined
      : 'statement';
  if (node.hasError) return undefined;
  if ([...SIMPLE, ...LOOPS, 'if_statement'].includes(type))
    return /statement$|clause$|loop$/.test(parent.type) && parent.type !== 'init_statement' ? 'statement' : undefined;
  if ([parent, parent.parent].some((above) => above?.type.endsWith('statement') && conditionOf(above)?.id === node.id))
    return 'test';
  if (
    parent.type === 'for_statement' &&
    type !== 'declaration' &&
    (isField(node, 'initializer') || isField(node, 'update'))
  )
    return 'effect';
  const declaration =
    parent.type === 'init_declarator' && isField(node, 'value') && !type.endsWith('list') ? parent.parent : undefined;
  return declaration && typeOf(declaration, parent) === 'number' && !/^(static|const)/.test(declaration.text)
    ? 'value'
    : undefined;
}

function* declarationChanges(node: Node): Iterable<Change> {
  const type = fieldOf(node, 'type');
  const wider = {
    int: 'long long',
    long: 'long long',
    'long int': 'long long',
    short: 'int',
    char: 'int',
    float: 'double',
    double: 'long double',
  }[type?.text ?? ''];
  if (type && wider && !/\bmain\b/.test(fieldOf(node, 'declarator')?.text ?? ''))
    yield replacing(type, wider, type.text === 'char' ? 3.4 : 2, node);
  for (const inner of type?.type === 'template_type' ? type.descendantsOfType('primitive_type') : [])
    if (inner?.text === 'int') yield replacing(inner, 'long long', 2.2, node);
  for (const declarator of node.type === 'declaration' ? declaratorsOf(node) : []) {
    const isLocal = ancestorOf(node, ['function_definition']) !== undefined;
    if (isLocal && declarator.type === 'identifier' && typeOf(node, declarator) === 'number')
      yield replacing(declarator, `${declarator.text} = 0`, 2.1, node);
    if (isLocal && declarator.type === 'array_declarator')
      yield replacing(declarator, `${declarator.text} = {0}`, 2.3, node);
    for (const array of declarator.descendantsOfType('array_declarator')) {
      const size = fieldOf(array, 'size');
      const length = Number(size?.text);
      const larger = length
        ? [length + 5, 10 * length, 100 * length]
        : [`${size?.text} + 5`, `2 * (${size?.text})`, `4 * (${size?.text})`];
      if (size) for (const [at, text] of larger.entries()) yield replacing(size, String(text), 1.6 + at / 2, node);
    }
  }
}

function* macroChanges(value: Node): Iterable<Change> {
  const digits = /^\d+(?![\w.])/.exec(value.text)?.[0];
  const others = digits ? [BigInt(digits) + 1n, BigInt(digits) - 1n, BigInt(digits) * 10n, 2_000_000_000] : [];
  for (const other of others) yield replacing(value, value.text.replace(/\d+/, String(other)), 2.2);
}

function* ownChanges({ nodes }: Syntax): Iterable<Change> {
  for (const node of nodes) {
    const { type, text } = node;
    const [left, sign, right] = childrenOf(node);
    if ([...DECLARATIONS, 'function_definition'].includes(type))
      for (const change of declarationChanges(node)) yield { ...change, isDeclaration: true };
    if (type === 'preproc_arg') yield* macroChanges(node);
    yield* branchChanges(node);
    if (type === 'string_literal')
      for (const [from, to] of [
        [/%l?d/g, '%lld'],
        [/%I64d/g, '%lld'],
        [/%lld/g, '%d'],
        [/%f/g, '%lf'],
        [/%(\.\d)?l?f/g, '%.12f'],
        [/^"%c/g, '" %c'],
      ] as const)
        yield replacing(node, text.replace(from, to), 2);
    if (
      type === 'binary_expression' &&
      right &&
      /^([*+]|<<)$/.test(sign.type) &&
      left.type !== 'binary_expression' &&
      !/^(std::)?c(out|err)$/.test(left.text)
    )
      yield replacing(left, /^\d+$/.test(left.text) ? `${left.text}LL` : `(long long)${left.text}`, 2.2);
    if (type === 'binary_expression' && sign?.type === '/')
      yield replacing(right, /^\d+$/.test(right.text) ? `${right.text}.0` : `(double)${right.text}`, 3);
    if (type === 'binary_expression' && sign?.type === '-' && node.parent?.type !== 'binary_expression')
      yield replacing(node, `abs(${text})`, 3.3);
    if (type === 'assignment_expression' && sign?.type === '=' && node.parent?.type !== 'expression_statement')
      yield replacing(sign, '==', 1.2, node);
    if (type === 'binary_expression' && sign?.type === '==' && node.parent?.type === 'expression_statement')
      yield replacing(sign, '=', 1.2, node);
    if (type === 'break_statement' && /^\s*(int\s+)?main\b/.test(ancestorOf(node, ['function_definition'])?.text ?? ''))
      yield replacing(node, 'return 0;', 3);
    if (type === 'expression_statement' && /\b(printf|puts|cout)\b/.test(text))
      yield replacing(node, `{ ${text} return 0; }`, 3.4);
  }
}

export const cppGrammar: Grammar = {
  languages: ['c', 'cpp'],
  name: 'cpp',
  types: {
    operation: ['binary_expression'],
    assignment: ['assignment_expression', 'update_expression'],
    number: ['number_literal'],
    text: ['string_literal', 'char_literal'],
    value: ['identifier', 'binary_expression', 'subscript_expression', 'call_expression'],
    statement: SIMPLE,
    loop: LOOPS,
    block: ['compound_statement'],
    fixed: ['string_literal', 'char_literal', 'array_declarator', 'template_argument_list'],
  },
  words: { ...BRACE_WORDS, true: '1', false: '0' },
  opposites: [
    ['min', 'max'],
    ['floor', 'ceil'],
    ['lower_bound', 'upper_bound'],
    ['min_element', 'max_element'],
  ],
  mostEdits: 2400,
  infinities: ['2000000000', '-2000000000', '4000000000000000000LL', '-4000000000000000000LL'],
  entry: 'main',
  definitionOf,
  variablesOf: (nodes) =>
    nodes
      .filter(({ type }) => DECLARATIONS.includes(type))
      .flatMap((node) => {
        const scope =
          node.type === 'for_range_loop'
            ? node
            : ancestorOf(
                node,
                [
                  'compound_statement',
                  'for_statement',
                  'function_definition',
                  'lambda_expression',
                  'function_declarator',
                ].filter((type) => type !== 'function_declarator' || !ancestorOf(node, ['function_definition'])),
              );
        return declaratorsOf(node).flatMap((declarator) => {
          const declared = declaredBy(declarator);
          return declared && !declared.shape.includes('()')
            ? [
                {
                  name: declared.name.text,
                  type: typeOf(node, declarator),
                  from: declarator.endIndex,
                  to: scope?.endIndex ?? Infinity,
                },
              ]
            : [];
        });
      }),
  isNoUse: (name) =>
    isField(name, 'declarator') ||
    isField(name, 'function') ||
    /^(preproc|reference_declarator|qualified|structured)/.test(name.parent?.type ?? ''),
  conditionOf,
  negated: (condition) => `!(${condition})`,
  clamp: (name) => `if (${name} < 0) ${name} = 0;`,
  removal: ({ parent, text }) =>
    /^return\b(?!\s*0?\s*;)/.test(text) ? undefined : parent?.type === 'compound_statement' ? '' : ';',
  joined: bracesJoining('compound_statement'),
  ownChanges,
  schemaOf(syntax, edits) {
    // A precompiled header is used only if nothing stands before its line.
    const first = childrenOf(syntax.root)[0];
    return bracesSchema(syntax, edits, {
      kindOf,
      current: 'banrye_edit',
      trap: '(__builtin_trap(),0)',
      typed: (kind, text) => `${{ test: '!!', effect: '(void)', value: '', statement: '' }[kind]}(${text})`,
      additions: new Map([[first?.type === 'preproc_include' ? first.endIndex : 0, PRELUDE]]),
      errorLine: /main\.c(?:pp)?:(\d+):\d+: +(?:error|required from|note: in (?:expansion|instantiation))/g,
    });
  },
};
