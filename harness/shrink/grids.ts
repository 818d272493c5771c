// Passes for grids. Deleting items takes out whole rows and whole columns already, but those of a square only in pairs.

import { placesFrom } from '../format/schedule.js';
import type { Edit, Entry, List, Tape } from '../format/tape.js';
import { familiesOf, innerOf, longestOf, simplest, withoutItems } from './edits.js';
import type { Pass, Site } from './passes.js';

/** Up to this side, each row of a square grid is deleted with each column. */
const WIDEST_CROSSED = 8;
/** Above this many cells, too few of the ways to move them can be tried. */
const MOST_MOVED = 40;

function* withoutOneLine(tape: Tape, family: readonly List[]): Iterable<Edit> {
  const side = longestOf(family);
  const places = side <= WIDEST_CROSSED ? placesFrom(0, side) : [0, 1, side - 2, side - 1];
  const columns = innerOf(family).size > 0 ? places : [undefined];
  for (const row of places) for (const column of columns) yield withoutItems(tape, family, row, 1, false, column);
}

/** A square grid must lose a column with each row, and the two need not have the same number. */
export const deleteRowAndColumn: Pass = (tape) =>
  familiesOf(tape)
    .filter((family) => innerOf(family).size > 0)
    .map((family) => () => withoutOneLine(tape, family));

/** The entries of each field whose items are the cells of a small grid. */
function gridsOf({ entries, lists }: Tape): Entry[][] {
  const fields = new Set(entries.map(({ field }) => field));
  return [...fields].flatMap((field) => {
    const cells = entries.filter((entry) => entry.field === field);
    const first = entries.indexOf(cells[0]);
    const around = lists.filter(({ starts }) => starts[0] === first && starts[starts.length - 1] > first);
    return cells.length <= MOST_MOVED && around.length > 1 ? [cells] : [];
  });
}

/** Deletes a row or a column, and moves what it held into cells that are empty. */
export const packCells: Pass = (tape) =>
  (tape.rigid || tape.entries.length > 4 * MOST_MOVED ? [] : gridsOf(tape)).flatMap((cells) =>
    familiesOf(tape).map(
      (family): Site =>
        function* () {
          const isEmpty = (cell: Entry): boolean => cell.value === simplest(cell);
          for (const edit of withoutOneLine(tape, family)) {
            const lost = cells.filter((cell) => !isEmpty(cell) && !edit.includes(cell));
            const free = cells.filter((cell) => isEmpty(cell) && edit.includes(cell));
            if (lost.length === 0 || free.length === 0) continue;
            for (const homes of [free, free.toReversed()])
              yield edit.map((each) => lost[homes.indexOf(each as Entry)] ?? each);
          }
        },
    ),
  );
