// A sketch from sentences such as "each of the next m lines contains two integers u and v".

import { placesFrom } from '../../format/schedule.js';
import { type Language, OF_LETTERS } from '../languages/language.js';
import type { Claiming } from '../text/claims.js';
import { isSameTerm, placesBetween, type Term } from '../text/formula.js';
import { says } from '../text/marks.js';
import { termAt, variablesAmong } from '../text/sentences.js';
import { type Clause, clausesOf, type Marker, opensLines } from './clauses.js';
import { isVague, type Mention, type Row, type Shape } from './sketch.js';

/** What one clause says. */
interface Telling extends Clause {
  readonly sentence: Claiming;
  /** How many lines it tells of, if it says. */
  readonly count?: Term;
  readonly opensLine: boolean;
  readonly isOnePerLine: boolean;
  readonly isNamed: boolean;
  /** Whether it says how many values a line has. */
  readonly isCounted: boolean;
}

/** "The i-th line" is each line, and "line n+2" is the next. */
const opensLine = (sentence: Claiming, marker: Marker): boolean =>
  opensLines(marker) &&
  (marker.kind === 'lines' ||
    !variablesAmong(sentence, sentence.text.slice(marker.start, marker.end)).some(({ base }) => /^[ij]$/.test(base)));

function tellingOf(sentence: Claiming, { markers, mentions }: Clause): Telling {
  const { groups = {} } = markers.find(({ kind }) => kind === 'lines') ?? {};
  const [count, from, to, width] = [groups.count, groups.from, groups.to, groups.width].map((mark) =>
    termAt(sentence, mark),
  );
  const listsLetters = sentence.claims.some(({ kind }) => OF_LETTERS.includes(kind));
  const sized = width && mentions.length === 1 ? [{ ...mentions[0], length: width }] : mentions;
  return {
    sentence,
    markers,
    mentions: sized,
    count: count ?? (from && to && placesBetween(from, to)),
    opensLine: markers.some((marker) => opensLine(sentence, marker)),
    isOnePerLine: markers.some(({ kind }) => kind === 'onePerLine' || kind === 'linesOn'),
    isNamed: sized.some(({ name }) => name),
    isCounted: (sized.length > 1 && !listsLetters) || sized.some(({ length }) => length),
  };
}

/** "n lines hold a_1, ..., a_n" puts one item on each. */
function repeatOf(count: Term, { mentions, isOnePerLine }: Telling): Shape {
  const [first, ...others] = mentions;
  const isSpread =
    others.length === 0 &&
    isSameTerm(first?.length, count) &&
    (isOnePerLine || first.isEnumerated || first.name?.indices.length === 1);
  return {
    kind: 'repeat',
    count,
    body: [{ kind: 'row', mentions: isSpread ? [{ ...first, length: undefined }] : mentions }],
  };
}

function refine(row: Row, mentions: readonly Mention[]): void {
  const before = row.mentions;
  row.mentions = mentions.map((mention, at) => {
    const old = before.length === mentions.length ? [before[at]] : before;
    return { ...mention, nouns: [...mention.nouns, ...old.flatMap(({ nouns }) => nouns)] };
  });
}

export class ProseSketch {
  readonly shapes: Shape[] = [];
  /** How many shapes there were when the statement began to speak of each test. */
  testsFrom: number | undefined;
  /** The sentences that told of the layout. */
  readonly told = new Set<Claiming>();

  constructor(private readonly language: Language) {}

  /** The last line that was told of, which may be that of a repeat. */
  private get lastRow(): Row | undefined {
    const last = this.shapes.at(-1);
    const row = last?.kind === 'repeat' ? last.body[0] : last;
    return row?.kind === 'row' ? row : undefined;
  }

  private get isAtTest(): boolean {
    return this.testsFrom === this.shapes.length;
  }

  /** Whether it says more exactly what the last line holds: "each road is two integers". */
  private refines({ count, opensLine, isNamed, isCounted, markers, mentions }: Telling, row: Row): boolean {
    const last = this.shapes.at(-1);
    const hasLength = !!row.mentions[0]?.length;
    if (!isVague([row]) || (mentions.length === 0 && row.mentions.length > 0)) return false;
    if (last?.kind !== 'repeat')
      return (
        !opensLine &&
        !this.isAtTest &&
        (isNamed || (isCounted && (!!row.isOnePerLine || (markers.length > 0 && !hasLength))))
      );
    if (opensLine) return isNamed && isSameTerm(count, last.count);
    const isMore = markers.length > 0 || (mentions.length > 1 && row.mentions.length === 1);
    return isNamed || (!hasLength && (row.mentions.length === 0 || (isCounted && isMore)));
  }

  /** "Two lines hold s and t" gives each line its share. Undefined where the lines are all alike. */
  private sharesOf({ count, markers, mentions, isNamed }: Telling): Shape[] | undefined {
    const isShared = markers.some(({ groups }) => groups.from) || mentions.every(({ name }) => name?.indices.length);
    const isEachAlone = !count && this.shapes.length === 0 && markers.some(({ kind }) => kind === 'onePerLine');
    const lines = isEachAlone ? mentions.length : count?.kind === 'number' && isShared ? Number(count.digits) : 0;
    const share = mentions.length / lines;
    if (!isNamed || lines < 2 || !Number.isInteger(share) || mentions.some(({ isIndexed }) => isIndexed))
      return undefined;
    return placesFrom(0, lines).map((at) => ({ kind: 'row', mentions: mentions.slice(at * share, (at + 1) * share) }));
  }

  /** None if it only speaks again of what is known. */
  private shapesOf(telling: Telling): Shape[] {
    const { count, mentions, markers, isNamed, isOnePerLine } = telling;
    const [first, ...others] = mentions;
    const shares = this.sharesOf(telling);
    if (shares || count) return shares ?? [repeatOf(count as Term, telling)];
    const isNext = telling.opensLine || this.isAtTest || this.shapes.length === 0;
    const isNew = isNamed && (markers.length > 0 || mentions.some(({ kind }) => kind));
    if (!first || !(isNext || isNew || first.length)) return [];
    if (isOnePerLine && others.length === 0 && first.length) return [repeatOf(first.length, telling)];
    return isNext || isNamed || this.shapes.at(-1)?.kind === 'row' ? [{ kind: 'row', mentions, isOnePerLine }] : [];
  }

  /** Whether it added anything. */
  private add(telling: Telling): boolean {
    const { sentence, markers, mentions } = telling;
    const row = this.lastRow;
    const goesOn = row && markers.length === 0 && row.mentions[0]?.place?.sentence === sentence;
    if (row && this.refines(telling, row)) {
      refine(row, mentions);
      return true;
    }
    const shapes = this.shapesOf(telling);
    if (goesOn && (this.shapes.at(-1) === row ? shapes.length > 0 : !isVague([row]))) row.mentions.push(...mentions);
    else if (shapes.length > 0) this.shapes.push(...shapes);
    else return false;
    return true;
  }

  read(sentence: Claiming): void {
    const { language } = this;
    if (language.lines.eachTest.some((pattern) => says(sentence.text, pattern))) this.testsFrom ??= this.shapes.length;
    for (const clause of clausesOf(sentence, this.shapes, language))
      if (this.add(tellingOf(sentence, clause))) this.told.add(sentence);
  }
}
