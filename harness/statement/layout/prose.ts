// A sketch from sentences such as "each of the next m lines contains two integers u and v".

import { placesFrom } from '../../format/schedule.js';
import { type ClaimKind, type Language, type LineKind, OF_LETTERS } from '../languages/language.js';
import type { Claiming } from '../text/claims.js';
import { placesBetween, type Term, variablesIn } from '../text/formula.js';
import { blanked, type Found, phrase, phrasesIn, says, without } from '../text/marks.js';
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
    const letters = sentence.claims.filter(({ kind }) => OF_LETTERS.includes(kind));
    const [start, end] = [letters[0]?.start ?? 0, letters.at(-1)?.end ?? 0];
    const joined = broken.slice(0, start) + without(broken.slice(start, end), language.and) + broken.slice(end);
    const text = without(blanked(joined, hidden), language.padding);
    const known = this.known;
    const given = [...broken.matchAll(language.giving)].map(({ indices, groups }) => {
      const [start, end] = indices?.groups?.objects ?? [0, 0];
      const objects = { sentence, text, span: { start, end }, description: groups?.description ?? '' };
      const mentions = mentionsAmong(objects, known, language);
      for (const mention of mentions) known.add(keyOfMention(mention));
      return { start, mentions };
    });
    if (language.lines.eachTest.some((pattern) => says(stated, pattern))) this.testsFrom ??= this.shapes.length;
    const isGuarantee = !markers.some(({ kind }) => kind !== 'eachTest') && [language.guarantee, language.condition].some((pattern) => says(sentence.text, pattern));
    if ((given.length === 0 && !markers.some(({ kind, start }) => kind === 'lines' && start === 0 && this.shapes.at(-1)?.kind !== 'repeat')) || isGuarantee) return [];
    const clauses: Clause[] = [{ markers: [], mentions: [] }];
    for (const event of [...markers, ...given].sort((a, b) => a.start - b.start)) {
      const last = clauses[clauses.length - 1];
      if ('mentions' in event) last.mentions.push(...event.mentions);
      else if (last.mentions.length > 0) clauses.push({ markers: [event], mentions: [] });
      else last.markers.push(event);
    }
    return merged(clauses);
  }

  private countOf(sentence: Claiming, { groups }: Found<LineKind>): Term | undefined {
    const [count, from, to] = [groups.count, groups.from, groups.to].map((mark) => termAt(sentence, mark));
    return count ?? (from && to && placesBetween(from, to));
  }

  /** "The i-th line" is each line, and "line n+2" is the next. */
  private opensLine(sentence: Claiming, { kind, start, end }: Found<LineKind>): boolean {
    const terms = markedIn(sentence, sentence.text.slice(start, end));
    const names = terms.flatMap((term) => (term.kind === 'chain' || term.kind === 'quotation' ? [] : variablesIn(term)));
    return (kind === 'line' || kind === 'linesOn') && !names.some(({ base }) => /^[ij]$/.test(base));
  }

  private add(sentence: Claiming, { markers, mentions }: Clause): void {
    const lines = markers.find(({ kind }) => kind === 'lines');
    const count = lines && this.countOf(sentence, lines);
    const width = termAt(sentence, lines?.groups.width);
    if (width && mentions.length === 1) mentions[0].length = width;
    const last = this.shapes.at(-1);
    const open = last?.kind === 'repeat' && last.body[0].kind === 'row' ? last.body[0] : undefined;
    const isNamed = mentions.some(({ name }) => name);
    const isCounted = (mentions.length > 1 && !sentence.claims.some(({ kind }) => OF_LETTERS.includes(kind))) || mentions.some(({ length }) => length);
    const isOnePerLine = markers.some(({ kind }) => kind === 'onePerLine' || kind === 'linesOn');
    const isFirstOfTest = this.testsFrom === this.shapes.length;
    const opens = count || markers.some((marker) => this.opensLine(sentence, marker));
    const saysAgain = count && isNamed && last?.kind === 'repeat' && isSame(count, last.count);
    // "Two lines hold s and t" gives each line its share.
    const isShared = lines?.groups.from || mentions.every(({ name }) => name?.indices.length);
    const spread = count ? (count.kind === 'number' && isShared ? Number(count.digits) : 0) : markers.some(({ kind }) => kind === 'onePerLine') && this.shapes.length === 0 ? mentions.length : 0;
    const goesOn = open && markers.length === 0 && open.mentions[0]?.place?.sentence === sentence && !isVague([open]);
    if (goesOn) open.mentions.push(...mentions);
    else if (open && isVague([open]) && (isNamed || !open.mentions[0]?.length) && (saysAgain || (!opens && (isNamed || (isCounted && markers.length > 0) || open.mentions.length === 0 || (isCounted && mentions.length > 1 && open.mentions.length === 1)))))
      refine(open, mentions);
    else if (isNamed && mentions.length > 1 && mentions.every(({ isIndexed }) => !isIndexed) && spread > 1 && mentions.length % spread === 0)
      this.shapes.push(...placesFrom(0, spread).map((at): Shape => ({ kind: 'row', mentions: mentions.slice((at * mentions.length) / spread, ((at + 1) * mentions.length) / spread) })));
    else if (count) this.shapes.push({ kind: 'repeat', count, body: [rowOf(mentions, count, isOnePerLine)] });
    else if (mentions.length === 0) return;
    else if (!opens && last?.kind === 'row' && isVague([last]) && (isNamed || (isCounted && (last.isOnePerLine || (markers.length > 0 && !last.mentions[0].length)))) && !isFirstOfTest) refine(last, mentions);
    else if (!opens && last && !isFirstOfTest && !(isNamed && (markers.length > 0 || mentions.some(({ kind }) => kind))) && !mentions[0].length) return;
    else if (isOnePerLine && mentions.length === 1 && mentions[0].length)
      this.shapes.push({ kind: 'repeat', count: mentions[0].length, body: [rowOf(mentions, mentions[0].length, true)] });
    else if (!opens && open && !isNamed && !isFirstOfTest) return;
    else if (markers.length === 0 && last?.kind === 'row' && last.mentions[0].place?.sentence === sentence) last.mentions.push(...mentions);
    else this.shapes.push({ kind: 'row', mentions, isOnePerLine });
    this.told.add(sentence);
  }

  read(sentence: Claiming): void {
    for (const clause of this.clausesOf(sentence)) this.add(sentence, clause);
  }
}

/** Words on lines may follow their objects, and "each line" may go on with the lines that the sentence began with. */
function merged(clauses: readonly Clause[]): Clause[] {
  const all: Clause[] = [];
  for (const clause of clauses) {
    const before = all.at(-1);
    const [opens, isOpened] = [clause, before].map((each) => each?.markers.some(({ kind }) => kind.startsWith('line')));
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
