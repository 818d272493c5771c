// A notation from a validator's calls: the layout and the bounds that they show, and then its conditions and rules.

import path from 'node:path';
import { Budget } from '../../base/clock.js';
import { cached, folderDigest } from '../../build/cache.js';
import type { Host, Program } from '../../exec/program.js';
import { Runner } from '../../exec/runner.js';
import { compileNotation } from '../../format/notation/compile.js';
import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import { constant, type Item } from '../../format/notation/syntax.js';
import { formatOfTree, reads, readsAll, unlessRefused } from '../facts/facts.js';
import { mapItems, withRule } from '../facts/rules.js';
import { allItems } from '../facts/seen.js';
import { Probe } from '../learn/probe.js';
import { usingValidators, type Validator, type ValidatorPlan } from '../validators.js';
import { conditionsOf, ROUNDS_OF } from './conditions.js';
import { withGraph } from './graphs.js';
import { layoutOf } from './layout.js';
import { withCheckedRules } from './rules.js';
import { type Draws, type Trace, Tracer } from './trace.js';
import { withUnlimitedWordsShort } from './words.js';

/** For the traces, and as much again for the rules. Most validators need a small part of it. */
const SECONDS = 4;
const LONGEST_EXAMPLE = 20_000;
const DRAWS = {
  small: { count: 72, mostValues: 400, isWide: false },
  wide: { count: 24, mostValues: 60, isWide: true },
  /** For a problem whose least input is long. */
  long: { count: 8, mostValues: 30_000, isWide: false },
} satisfies Record<string, Draws>;
const FEWEST_WHOLE = 8;
const STATED_LENGTH = /^len\((\w+)\)==\w+$/;
const MOST_ROUNDS = new RegExp(`^${ROUNDS_OF}\\((\\w+)\\)<=(\\d+)$`);

function withCondition(items: readonly Item[], condition: string): Item[] {
  const [, word] = STATED_LENGTH.exec(condition) ?? [];
  const statesLength = (item: Item): boolean =>
    item.kind === 'field' && item.name === word && !(item.length && 'min' in item.length);
  if (allItems(items).some(statesLength)) return [...items];
  const [, field, most] = MOST_ROUNDS.exec(condition) ?? [];
  if (!field) return withRule(items, condition);
  return mapItems(items, (item) =>
    item.kind === 'repeat' &&
    'min' in item.length &&
    item.body.some((each) => each.kind === 'field' && each.name === field)
      ? { ...item, length: { ...item.length, max: constant(Number(most), item.at) } }
      : item,
  );
}

/** A condition that the notation cannot state, or that a legal input breaks, is left to the validator. */
function withConditions(frame: readonly Item[], conditions: readonly string[], legal: readonly string[]): Item[] {
  return conditions.reduce(
    (items, condition) => {
      const next = unlessRefused(() => withCondition(items, condition));
      return next && readsAll(next, legal) ? next : items;
    },
    [...frame],
  );
}

function frameOf(layout: readonly Item[], conditions: readonly string[], legal: readonly string[]): Item[] {
  const graph = withGraph(layout, conditions);
  if (!graph || !readsAll(graph.items, legal)) return withConditions(layout, conditions, legal);
  const renamed = conditions.map((condition) =>
    condition.replace(/\w+/g, (name) => ['u', 'v'][graph.ends.indexOf(name)] ?? name),
  );
  // Pairs that may be equal and are in order are ranges.
  if (renamed.includes('u<=v') || renamed.includes('v>=u')) return withConditions(layout, conditions, legal);
  return withConditions(graph.items, renamed, legal);
}

/** A word that no legal input has, at a call with no pattern, may lead the validator anywhere. */
function withoutStrayWords(traces: readonly Trace[], accepted: ReadonlySet<string>): Trace[] {
  const wordsOf = ({ calls }: Trace): string[] =>
    calls.flatMap(({ asked, site, token }) => (asked.kind === 'word' && !asked.pattern ? [`${site} ${token}`] : []));
  const known = new Set(traces.filter(({ text }) => accepted.has(text)).flatMap(wordsOf));
  return traces.filter((trace) => wordsOf(trace).every((word) => known.has(word)));
}

/** Undefined if the calls show no layout that the notation can state, or none of its draws is legal. */
export async function readCalls(
  recorder: Runner,
  source: string,
  examples: readonly string[],
  validators: readonly Validator[],
  seconds: number = SECONDS,
): Promise<string | undefined> {
  const tracing = new Budget(seconds);
  const tracer = new Tracer(recorder, () => tracing.isSpent);
  const given = await tracer.read(examples.filter(({ length }) => length <= LONGEST_EXAMPLE));
  const traces = [...given, ...(await tracer.draw(DRAWS.small)), ...(await tracer.draw(DRAWS.wide))];
  if (traces.filter(({ isCut }) => !isCut).length < FEWEST_WHOLE) traces.push(...(await tracer.draw(DRAWS.long)));
  const probe = new Probe(validators, seconds);
  const accepted = new Set(await probe.legalAmong(traces.flatMap(({ text, isCut }) => (isCut ? [] : [text]))));

  const telling = withoutStrayWords(traces, accepted);
  const text = layoutOf(telling, accepted, source);
  const stated = text && unlessRefused(() => parseNotation(text));
  const known = (given.length > 0 ? given : telling).filter((trace) => accepted.has(trace.text));
  const layout = stated && (await withUnlimitedWordsShort(stated, known, probe));
  const format = layout && unlessRefused(() => formatOfTree(layout));
  if (!layout || !format || !allItems(layout).some(({ kind }) => kind === 'field' || kind === 'choice'))
    return undefined;
  const legal = [...accepted].filter((each) => reads(format, each));
  const { items, legalShare } = await withCheckedRules(frameOf(layout, conditionsOf(telling), legal), legal, probe);
  const notation = printNotation(items);
  return legalShare > 0 && unlessRefused(() => compileNotation(notation)) ? notation : undefined;
}

export interface RecordedValidator {
  /** The validator, built on the recorder. */
  readonly recorder: Program;
  readonly source: string;
  /** All that an input must pass. */
  readonly validators: readonly ValidatorPlan[];
  /** Changes when the examples do. */
  readonly examplesKey: string;
  examples(): Promise<readonly string[]>;
}

/** It takes many runs, so it is cached. */
export async function notationFromCalls(given: RecordedValidator, host: Host): Promise<string | undefined> {
  const { recorder, source, validators } = given;
  const keyOf = (program: Program): string => [path.basename(program.folder), program.arguments].join();
  const keys = [
    ...['calls', 'facts', 'learn'].map((folder) => folderDigest(`harness/inputs/${folder}`)),
    given.examplesKey,
    keyOf(recorder),
    ...validators.map((plan) => (plan.kind === 'program' ? keyOf(plan.program) : plan.source)),
  ];
  const { made } = await cached(host, 'parts', ['calls', ...keys], () =>
    usingValidators(host, validators, async (opened) => {
      const examples = await given.examples();
      const runner = new Runner(host, recorder);
      try {
        const budget = new Budget(SECONDS);
        const notation = await readCalls(runner, source, examples, opened);
        // A busy machine may be why nothing was found.
        return { made: { notation }, cacheable: notation !== undefined || !budget.isSpent };
      } finally {
        runner.close();
      }
    }),
  );
  return made.notation;
}
