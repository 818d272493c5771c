// The layout of an input, from many traces at once. Sites that follow one another in a cycle are a repeat, whose
// count is fitted to the values before it. Where the traces part ways, an earlier token is the kind of a query.

import { groupBy } from '../../base/collections.js';
import { quoted } from '../facts/fact.js';
import { domainOf, numberOf, termOf } from './domains.js';
import { fit, isConstant, type Known } from './fit.js';
import { nameOf } from './names.js';
import type { Call, Trace } from './trace.js';

/** What one trace holds of the brackets that are being laid out. */
interface Part {
  readonly calls: readonly Call[];
  readonly known: Known;
  /** Whether the trace ends before the brackets do. */
  readonly isCut: boolean;
  readonly isLegal: boolean;
}

/** The latest first. */
type Names = readonly string[];

/** What the notation calls the token that opens a query. */
export const KIND = 'kind';

const MOST_KINDS = 16;
/** A repeat of a fixed count is written out: always up to `plain` rounds, and up to `unlike` if its rounds differ. */
const WRITTEN_OUT = { plain: 2, unlike: 12 };
/** The most rounds of a repeat that states no count, unless a legal input or a condition of the validator has more. */
const OPEN_ROUNDS = 20;
/** A repeat with no count explains nearly anything, so a layout is first sought without one. */
const OPEN_REPEATS = ['nowhere', 'outermost', 'anywhere'] as const;
const LOOKS_FOR_END = /\b(eof|seekEof|seekEoln)\s*\(/;
/** Trying tokens as kinds may take exponential time. */
const MOST_STEPS = 600;

/** The sites of what comes first: one site, or all those of a cycle. */
function firstSites(parts: readonly Part[]): Set<string> | undefined {
  const earlier = new Map<string, Set<string>>();
  for (const { calls } of parts)
    for (const [at, { site }] of calls.entries()) {
      if (!earlier.has(site)) earlier.set(site, new Set());
      if (at > 0) earlier.get(site)?.add(calls[at - 1].site);
    }
  const leadingTo = (site: string): Set<string> => {
    const found = new Set([site]);
    for (const each of found) for (const other of earlier.get(each) ?? []) found.add(other);
    return found;
  };
  const starts = [...new Set(parts.flatMap(({ calls }) => calls[0]?.site ?? []))].map(leadingTo);
  const [first] = starts.toSorted((a, b) => a.size - b.size);
  const [site] = first;
  return starts.every((sites) => sites.has(site)) ? first : undefined;
}

const breaksBefore = ({ before }: Call): number => before.split('\n').length - 1;

/** An empty list leaves a line break of its own, so the fewest breaks are the true ones. */
function separatorBefore(calls: readonly Call[]): string | undefined {
  if (calls.some(({ before }) => !/^[ \n]+$/.test(before))) return undefined;
  const breaks = calls.reduce((fewest, call) => Math.min(fewest, breaksBefore(call)), Infinity);
  return breaks === 0 ? ' ' : `; ${'blank; '.repeat(breaks - 1)}`;
}

function splitBefore(calls: readonly Call[], isStart: (call: Call, previous: Call) => boolean): Call[][] {
  const rounds: Call[][] = [];
  for (const [at, call] of calls.entries())
    if (at === 0 || isStart(call, calls[at - 1])) rounds.push([call]);
    else rounds[rounds.length - 1].push(call);
  return rounds;
}

export const literal = (token: string): string => (/^(0|[1-9]\d*)$/.test(token) ? token : quoted(token));
const tokensOf = (calls: readonly Call[]): string =>
  calls.map((call, at) => (at === 0 ? '' : breaksBefore(call) ? '; ' : ' ') + literal(call.token)).join('');

class Layout {
  private taken = new Set<string>();
  private steps = 0;

  constructor(
    private readonly sourceLines: readonly string[],
    /** Where a repeat may state no count. */
    private readonly open: (typeof OPEN_REPEATS)[number],
  ) {}

  /** The first way that works. A way that fails gives its names back. */
  private firstOf(...ways: (() => string | undefined)[]): string | undefined {
    for (const way of ways) {
      const taken = new Set(this.taken);
      const text = way();
      if (text !== undefined) return text;
      this.taken = taken;
    }
    return undefined;
  }

  /** `isOpening` says that nothing stands before the parts in their brackets. */
  block(given: readonly Part[], names: Names, isOpening = false): string | undefined {
    const parts = given.filter(({ calls, isCut }) => calls.length > 0 || !isCut);
    if (parts.every(({ calls }) => calls.length === 0)) return '';
    const sites = ++this.steps <= MOST_STEPS && firstSites(parts);
    if (!sites) return undefined;
    const lengths = parts.map(({ calls }) => {
      const end = calls.findIndex(({ site }) => !sites.has(site));
      return end < 0 ? calls.length : end;
    });
    const firsts = parts.flatMap(({ calls }, at) => (lengths[at] > 0 ? [calls[0]] : []));
    const separator = isOpening ? '' : separatorBefore(firsts);
    if (separator === undefined) return undefined;
    const text = lengths.some((length) => length > 1)
      ? this.repeat(parts, lengths, names)
      : lengths.includes(0)
        ? undefined
        : this.firstOf(
            () => this.field(parts, names),
            () => this.choice(parts, names),
          );
    return text === undefined ? undefined : separator + text;
  }

  private field(parts: readonly Part[], names: Names): string | undefined {
    const domain = domainOf(
      parts.map(({ calls: [call], known, isLegal }) => ({ call, known, isLegal })),
      names,
    );
    if (domain === undefined) return undefined;
    const [first] = parts[0].calls;
    const name = nameOf(first.site, this.sourceLines, this.taken);
    const term = termOf(name, first);
    this.taken.add(name);
    const after = parts.map((part) => {
      const [call] = part.calls;
      Object.assign(call.role, { field: name, place: Number(part.known.i ?? 1) });
      return { ...part, calls: part.calls.slice(1), known: { ...part.known, [term]: numberOf(call) } };
    });
    const rest = this.block(after, [term, ...names]);
    return rest === undefined ? undefined : name + domain + rest;
  }

  private choice(parts: readonly Part[], names: Names): string | undefined {
    const kinds = [...groupBy(parts, ({ calls }) => calls[0].token)];
    const isFew = ({ calls: [{ asked }] }: Part): boolean =>
      asked.kind === 'word' || (asked.kind === 'integer' && asked.max - asked.min < MOST_KINDS);
    if (kinds.length < 2 || kinds.length > MOST_KINDS || !parts.every(isFew)) return undefined;
    const bodies: string[] = [];
    for (const [token, alike] of kinds.sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))) {
      for (const { calls, known } of alike) Object.assign(calls[0].role, { field: KIND, place: Number(known.i ?? 1) });
      const body = this.block(
        alike.map((part) => ({ ...part, calls: part.calls.slice(1) })),
        names,
      );
      if (body === undefined) return undefined;
      bodies.push(literal(token) + body);
    }
    return `(${bodies.join(' | ')})`;
  }

  /** The first `lengths` calls of the parts are the rounds of a repeat. */
  private repeat(parts: readonly Part[], lengths: readonly number[], names: Names): string | undefined {
    const heads = parts.map(({ calls }, at) => calls.slice(0, lengths[at]));
    const [{ site }] = heads.flat();
    const isAlone = heads.every((calls) => calls.every((call) => call.site === site));
    const splits: ((call: Call, previous: Call) => boolean)[] = [
      (call) => call.site === site && breaksBefore(call) > 0,
      (call) => call.site === site,
      ...(isAlone ? [] : [(call: Call, previous: Call) => call.site === site && previous.site !== site]),
    ];
    const tried = new Set<number>();
    return this.firstOf(
      ...splits.map((isStart) => () => {
        const rounds = heads.map((calls) => splitBefore(calls, isStart));
        const count = rounds.reduce((sum, { length }) => sum + length, 0);
        if (tried.has(count) || rounds.every(({ length }) => length <= 1)) return undefined;
        tried.add(count);
        return this.rounds(parts, rounds, names);
      }),
    );
  }

  private rounds(parts: readonly Part[], rounds: readonly Call[][][], names: Names): string | undefined {
    const rests = parts.map((part, at) => ({ ...part, calls: part.calls.slice(rounds[at].flat().length) }));
    const isWhole = (at: number): boolean => !parts[at].isCut || rests[at].calls.length > 0;
    const whole = [...parts.keys()].filter(isWhole);
    const count = fit(
      whole.map((at) => ({ known: parts[at].known, value: BigInt(rounds[at].length) })),
      names,
    );
    const laidOut = (times: string, kept: readonly Call[][][], sentinel = ''): string | undefined => {
      const inner = kept.flatMap((all, at) =>
        all.map((calls, place) => ({
          calls,
          known: { ...parts[at].known, i: BigInt(place + 1) },
          isCut: !isWhole(at) && place === rounds[at].length - 1,
          isLegal: parts[at].isLegal,
        })),
      );
      const later = rounds.flatMap((all) => all.slice(1).map(([call]) => call));
      const between = separatorBefore(later);
      const isInline = between === ' ';
      if (between === undefined || (isInline && later.some(breaksBefore))) return undefined;
      const body = this.block(inner, ['i', ...names.filter((name) => name !== 'i')], true);
      const rest = body && this.block(rests, names);
      if (!body || rest === undefined) return undefined;
      const ending = sentinel && (isInline ? ' ' : '; ') + sentinel;
      if (!isInline) {
        // Empty lines between the rounds are taken to follow each, unless what comes next has none before it.
        const blanks = between.slice(0, -2);
        return `${times}*(${body}${blanks})${ending}${blanks ? rest.replace(blanks, '') : rest}`;
      }
      const [, name, domain] = /^(\w+)(:[^"/ ][^ ]*)$/.exec(body) ?? [];
      return (name ? `${name}[${times.replace(/^\((.*)\)$/, '$1')}]${domain}` : `${times}*[${body}]`) + ending + rest;
    };
    if (count !== undefined) {
      const fixed = isConstant(count) ? Number(count) : Infinity;
      return this.firstOf(
        () => (fixed > WRITTEN_OUT.plain ? laidOut(`(${count})`, rounds) : undefined),
        () => (fixed <= WRITTEN_OUT.unlike ? this.writtenOut(rests, rounds, names) : undefined),
      );
    }
    if (this.open === 'nowhere' || (this.open === 'outermost' && names.includes('i'))) return undefined;
    const most = rounds.reduce((sum, { length }, at) => Math.max(sum, parts[at].isLegal ? length : 0), OPEN_ROUNDS);
    const legal = whole.filter((at) => parts[at].isLegal);
    const lasts = groupBy(legal, (at) => tokensOf(rounds[at].at(-1) ?? []));
    // A validator that never looks for the end may take many sentinels, such as any negative number.
    const hasSentinel = lasts.size === 1 || !this.sourceLines.some((line) => LOOKS_FOR_END.test(line));
    const [sentinel] = lasts.keys();
    if (hasSentinel && sentinel) {
      const items = rounds.map((all) => all.slice(0, -1));
      return laidOut(`1..${most}`, items, sentinel);
    }
    const isLast = rests.every(({ calls }) => calls.length === 0);
    return isLast ? laidOut(`1..${most}`, rounds) : undefined;
  }

  /** Each round gets sites of its own, and is then laid out as any other calls are. */
  private writtenOut(rests: readonly Part[], rounds: readonly Call[][][], names: Names): string | undefined {
    const parts = rests.map((rest, at) => ({
      ...rest,
      calls: [
        ...rounds[at].flatMap((calls, round) => calls.map((call) => ({ ...call, site: `${call.site} ${round}` }))),
        ...rest.calls,
      ],
    }));
    return this.block(parts, names, true);
  }
}

/** A notation with the validator's bounds and no rule. Each call of the traces is given its role. */
export function layoutOf(traces: readonly Trace[], legal: ReadonlySet<string>, source: string): string | undefined {
  const parts = traces.map(({ calls, isCut, text }) => ({ calls, isCut, known: {}, isLegal: legal.has(text) }));
  for (const open of OPEN_REPEATS) {
    for (const { calls } of traces) for (const { role } of calls) role.field = undefined;
    const text = new Layout(source.split('\n'), open).block(parts, [], true);
    if (text) return text;
  }
  return undefined;
}
