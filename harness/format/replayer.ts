import type { Case } from '../model/case.js';
import type { Count, Format, IntRule } from './io.js';
import { Queues } from './sketch.js';
import { TiedCount } from './source.js';
import type { Entry, List, Tape } from './tape.js';
import { clamp, type Edit, type Kind } from './tape.js';
import { TextBuilder } from './text-builder.js';
import { DeadEnd, Writer } from './writer.js';

/** How many values a replay may add to those of its edit before it is given up as no use to a shrinker. */
const MOST_FILLED = 2000;

/** Each field has a queue of its own, so an edit that changes the input's structure leaves other fields in place. */
class Replayer extends Writer {
  private readonly queues = new Queues();
  private room: number;

  constructor(edit: Edit, mayGoBeyond: boolean) {
    super();
    this.mayGoBeyond = mayGoBeyond;
    this.room = 2 * edit.length + MOST_FILLED;
    for (const { field, value } of edit) this.queues.add(field, value);
  }

  private next(name: string): number {
    this.admitList(1);
    this.room--;
    return this.queues.next(name) ?? 0;
  }

  protected wish(name: string, _kind: Kind, min: number, max: number): number {
    return clamp(Math.trunc(this.next(name)), min, max);
  }

  protected choose(name: string, options: readonly number[], areWords = false): number {
    const wished = this.next(name);
    if (options.includes(wished)) return wished;
    if (areWords) return options[0];
    return options.reduce((best, option) => (Math.abs(option - wished) < Math.abs(best - wished) ? option : best));
  }

  protected admitList(length: number): void {
    if (length > this.room) throw new DeadEnd('the edit made the input much longer');
  }
}

/** The legal input nearest to `edit`, if there is one. */
export function replay<T>(format: Format<T>, edit: Edit, mayGoBeyond = false): Case<T> | undefined {
  const written = new Replayer(edit, mayGoBeyond).write(format);
  return written instanceof DeadEnd ? undefined : written;
}

/** Keeps the tape of what it replays. */
class TapeReplayer extends Replayer {
  readonly entries: Entry[] = [];
  readonly lists: List[] = [];
  private kind: Kind = 'int';

  constructor(edit: Edit, unfinished?: TextBuilder) {
    super(edit, false);
    this.text = new TextBuilder(unfinished?.length);
  }

  protected override wish(name: string, kind: Kind, min: number, max: number): number {
    this.kind = kind;
    return super.wish(name, kind, min, max);
  }

  protected override wrote(field: string, value: number, min: number, max: number): void {
    this.entries.push({ field, kind: this.kind, value, min, max });
  }

  protected override choose(field: string, options: readonly number[], areWords?: boolean): number {
    const value = super.choose(field, options, areWords);
    this.entries.push({ field, kind: 'choice', value, min: 0, max: 0, options });
    return value;
  }

  override count(name: string, min: number, max: number, rule?: IntRule): Count {
    return new TiedCount(super.count(name, min, max, rule).value, this.entries.length - 1);
  }

  override unstatedLength(name: string, min: number, max: number): Count {
    return new TiedCount(super.unstatedLength(name, min, max).value, this.entries.length - 1);
  }

  override repeat<T>(count: Count | number, item: (index: number) => T): T[] {
    const starts = [this.entries.length];
    const items = super.repeat(count, (index) => {
      const made = item(index);
      starts.push(this.entries.length);
      return made;
    });
    if (count instanceof TiedCount) this.lists.push({ count: count.entry, starts });
    return items;
  }
}

/** The tape of the input nearest to `edit`, for a format that cannot parse its own text. It spares an `unfinished` text. */
export function replayedTape(format: Format<unknown>, edit: Edit, unfinished?: TextBuilder): Tape | undefined {
  const replayer = new TapeReplayer(edit, unfinished);
  return replayer.write(format) instanceof DeadEnd ? undefined : { entries: replayer.entries, lists: replayer.lists };
}
