// A sketch from sentences such as "each of the next m lines contains two integers u and v".

import type { ClaimKind, Language, LineKind } from '../languages/language.js';
import type { Claiming } from '../text/claims.js';
import { placesBetween, type Term, variablesIn } from '../text/formula.js';
import { blanked, type Found, phrase, phrasesIn, without } from '../text/marks.js';
import { markedIn, termAt } from '../text/sentences.js';
import { keyOfMention, mentionsAmong } from './mentions.js';
import { isVague, type Mention, mentionsOf, type Row, type Shape } from './sketch.js';

const ASIDES = phrase('\\([^()]*\\)|{C}');
/** These claims hold names and commas that are no objects. */
const NO_OBJECTS: readonly ClaimKind[] = ['sentinel', 'letterRange', 'orZero', 'bounds', 'oneOf', 'places', 'multiple'];
const isSame = (a: Term | undefined, b: Term | undefined): boolean =>
  JSON.stringify(a, (key, value) => (key === 'source' ? undefined : value))?.toLowerCase() ===
  JSON.stringify(b, (key, value) => (key === 'source' ? undefined : value))?.toLowerCase();

/** Some words on lines, and what those lines hold. */
interface Clause {
  readonly markers: Found<LineKind>[];
  readonly mentions: Mention[];
}

export class ProseSketch {
  readonly shapes: Shape[] = [];
  /** How many shapes there were when the statement began to speak of each test. */
  testsFrom: number | undefined;
  /** The sentences that told of the layout. */
  readonly told = new Set<Claiming>();

  constructor(private readonly language: Language) {}

  private get known(): Set<string | undefined> {
    return new Set(mentionsOf(this.shapes).map(keyOfMention));
  }

  private clausesOf(sentence: Claiming): Clause[] {
    const { language } = this;
    const stated = blanked(
      sentence.text,
      sentence.claims.filter(({ kind }) => kind === 'sentinel'),
    );
    const markers = phrasesIn(stated, language.lines);
    const breaks = markers.filter(({ kind }) => kind !== 'eachTest' || markers[0].start === 0);
    const broken = breaks.reduce(
      (text, { start }) => `${text.slice(0, start)}\n${text.slice(start + 1)}`,
      without(blanked(stated, markers), ASIDES),
    );
    const hidden = sentence.claims.filter(({ kind, groups }) => NO_OBJECTS.includes(kind) && !groups.equal);
    const text = without(blanked(broken, hidden), language.padding);
    const known = this.known;
    const given = [...broken.matchAll(language.giving)].map(({ indices, groups }) => {
      const [start, end] = indices?.groups?.objects ?? [0, 0];
      const objects = { sentence, text, span: { start, end }, description: groups?.description ?? '' };
      const mentions = mentionsAmong(objects, known, language);
      for (const mention of mentions) known.add(keyOfMention(mention));
      return { start, mentions };
    });
    if (markers.some(({ kind }) => kind === 'eachTest')) this.testsFrom ??= this.shapes.length;
    if (given.length === 0) return [];
    const clauses: Clause[] = [{ markers: [], mentions: [] }];
    for (const event of [...markers, ...given].sort((a, b) => a.start - b.start)) {
      const last = clauses[clauses.length - 1];
      if ('mentions' in event) last.mentions.push(...event.mentions);
      else if (last.mentions.length > 0) clauses.push({ markers: [event], mentions: [] });
      else last.markers.push(event);
    }
    return joined(clauses);
  }

  private countOf(sentence: Claiming, { groups }: Found<LineKind>): Term | undefined {
    const [count, from, to] = [groups.count, groups.from, groups.to].map((mark) => termAt(sentence, mark));
    return count ?? (from && to && placesBetween(from, to));
  }

  /** "The i-th line" is each line, and "line n+2" is the next. */
  private opensLine(sentence: Claiming, { kind, start, end }: Found<LineKind>): boolean {
    const terms = markedIn(sentence, sentence.text.slice(start, end));
    const names = terms.flatMap((term) => (term.kind === 'chain' || term.kind === 'quotation' ? [] : variablesIn(term)));
    return kind === 'line' && !names.some(({ base }) => /^[ij]$/.test(base));
  }

  private add(sentence: Claiming, { markers, mentions }: Clause): void {
    const lines = markers.find(({ kind }) => kind === 'lines');
    const count = lines && this.countOf(sentence, lines);
    const last = this.shapes.at(-1);
    const open = last?.kind === 'repeat' && last.body[0].kind === 'row' ? last.body[0] : undefined;
    const isNamed = mentions.some(({ name }) => name);
    const isCounted = mentions.length > 1 || mentions.some(({ length }) => length);
    const isOnePerLine = markers.some(({ kind }) => kind === 'onePerLine');
    const isFirstOfTest = this.testsFrom === this.shapes.length && markers.length > 0;
    const opens = count || markers.some((marker) => this.opensLine(sentence, marker));
    const saysAgain = count && isNamed && last?.kind === 'repeat' && isSame(count, last.count);
    if (open && isVague([open]) && (saysAgain || (!opens && (isNamed || (isCounted && markers.length > 0)))))
      refine(open, mentions);
    else if (count) this.shapes.push({ kind: 'repeat', count, body: [rowOf(mentions, count, isOnePerLine)] });
    else if (mentions.length === 0) return;
    else if (!opens && last?.kind === 'row' && isVague([last]) && isNamed && !isFirstOfTest) refine(last, mentions);
    else if (!opens && last && !isFirstOfTest && !(isNamed && (markers.length > 0 || mentions.some(({ kind }) => kind))) && !mentions[0].length) return;
    else if (isOnePerLine && mentions.length === 1 && mentions[0].length)
      this.shapes.push({ kind: 'repeat', count: mentions[0].length, body: [rowOf(mentions, mentions[0].length, true)] });
    else if (!opens && open && !isNamed && !isFirstOfTest) return;
    else this.shapes.push({ kind: 'row', mentions });
    this.told.add(sentence);
  }

  read(sentence: Claiming): void {
    for (const clause of this.clausesOf(sentence)) this.add(sentence, clause);
  }
}

/** Words on lines may follow their objects, and "each line" may go on with the lines that the sentence began with. */
function joined(clauses: readonly Clause[]): Clause[] {
  const all: Clause[] = [];
  for (const clause of clauses) {
    const before = all.at(-1);
    const opens = clause.markers.some(({ kind }) => kind === 'line' || kind === 'lines');
    const isOpened = before?.markers.some(({ kind }) => kind === 'line' || kind === 'lines');
    if (before && clause.mentions.length === 0 && !(opens && isOpened)) before.markers.push(...clause.markers);
    else if (before && !isOpened && before.mentions.every(({ name, length }) => !name && !length))
      all[all.length - 1] = { markers: [...before.markers, ...clause.markers], mentions: clause.mentions };
    else all.push(clause);
  }
  return all;
}

/** "n lines hold a_1, ..., a_n" puts one item on each. */
function rowOf(mentions: Mention[], count: Term, isOnePerLine: boolean): Row {
  const [first, ...others] = mentions;
  const isSpread = others.length === 0 && isSame(first?.length, count) && (isOnePerLine || first.name?.indices.length === 1);
  return { kind: 'row', mentions: isSpread ? [{ ...first, length: undefined }] : mentions };
}

function refine(row: Row, mentions: readonly Mention[]): void {
  const before = row.mentions;
  row.mentions = mentions.map((mention, at) => {
    const old = before.length === mentions.length ? [before[at]] : before;
    return { ...mention, nouns: [...mention.nouns, ...old.flatMap(({ nouns }) => nouns)] };
  });
}
