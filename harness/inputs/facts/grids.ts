// What all the grids of one field have in common.

import { chanceOf, type Fact, luckOf, valueText } from './fact.js';
import { isWhole, lengthText, loneValue, type SeenField, sightingsOf } from './seen.js';

type Grid = readonly (readonly string[])[];

/** A grid with more kinds of cell holds amounts, and not things. */
const MOST_KINDS = 12;
/** The values that stand for an empty cell or a wall, and so are seldom counted. */
const PLAIN = /^[.#01]$/;

const onlyOf = (values: readonly (string | undefined)[]): string | undefined =>
  new Set(values).size === 1 ? values[0] : undefined;

const borderOf = (grid: Grid): string[] =>
  grid.flatMap((row, at) => (at === 0 || at === grid.length - 1 ? row : [row[0], row[row.length - 1]]));

class GridSurvey {
  private readonly grids: Grid[];
  private readonly cells: string[];
  private readonly name: string;

  constructor(private readonly field: SeenField) {
    this.name = field.name;
    this.grids = [...new Map(field.runs.map(({ rows = [] }) => [String(rows), rows])).values()].filter(
      ({ length }) => length > 0,
    );
    this.cells = sightingsOf(field).map(({ token }) => token);
  }

  private shareOf(value: string): number {
    return this.cells.filter((cell) => cell === value).length / this.cells.length;
  }

  private get isSquare(): boolean {
    const { rows, length } = this.field.item;
    return lengthText(rows) === lengthText(length);
  }

  border(): Fact[] {
    const { name, grids } = this;
    const value = onlyOf(grids.flatMap(borderOf));
    if (value === undefined || this.shareOf(value) === 1) return [];
    const chance = chanceOf(/^[.0]$/.test(value) ? 0.04 : 0.15, luckOf(0.1, grids.length));
    return [
      {
        rule: `border(${name},${valueText(this.field, value)})`,
        claim: `the border of ${name} may hold other than ${value}`,
        chance,
      },
    ];
  }

  counts(): Fact[] {
    const { name, grids } = this;
    const values = [...new Set(this.cells)].sort();
    if (values.length > MOST_KINDS) return [];
    return values.flatMap((value): Fact[] => {
      const text = valueText(this.field, value);
      const counts = grids.map((grid) => grid.flat().filter((cell) => cell === value).length);
      const [least, most] = [Math.min(...counts), Math.max(...counts)];
      const isThing = !PLAIN.test(value) && (!/^[a-z\d]/.test(value) || this.cells.length > 4 * values.length);
      const topic = `${name} count ${value}`;
      const some = {
        rule: `count(${name},${text})>=1`,
        claim: `${name} may hold no ${value}`,
        topic,
        chance: chanceOf(isThing && !/^-?\d/.test(value) ? 0.1 : 0.03, luckOf(0.85, grids.length)),
      };
      if (least === 0) return [];
      if (least !== most || most > 2 || values.length < 2) return [some];
      const prior = (isThing ? (/^[-a-z\d]/.test(value) ? 0.12 : 0.5) : 0.012) / most ** 3;
      const chance = chanceOf(prior, luckOf(0.3, grids.length));
      const rule = most === 1 ? `once(${name},${text})` : `count(${name},${text})==${most}`;
      return [
        { rule, claim: `${name} may hold ${value} other than ${most === 1 ? 'once' : 'twice'}`, chance, topic },
        ...(chance > some.chance ? [] : [some]),
      ];
    });
  }

  square(): Fact[] {
    const { name, grids } = this;
    if (!this.isSquare || grids.every(({ length }) => length < 2)) return [];
    const diagonal = onlyOf(grids.flatMap((grid) => grid.map((row, at) => row[at])));
    const sizes = grids.reduce((sum, { length }) => sum + length, 0);
    const facts: Fact[] = [];
    if (diagonal !== undefined)
      facts.push({
        rule: `diagonal(${name},${valueText(this.field, diagonal)})`,
        claim: `the diagonal of ${name} may hold other than ${diagonal}`,
        chance: chanceOf(0.2, Math.max(0.02, this.shareOf(diagonal) ** sizes)),
      });
    if (grids.every((grid) => grid.every((row, r) => row.every((cell, c) => cell === grid[c][r]))))
      facts.push({
        rule: `symmetric(${name})`,
        claim: `${name} may differ across its diagonal`,
        chance: chanceOf(diagonal === undefined ? 0.04 : 0.3, luckOf(0.25, grids.length)),
      });
    return facts;
  }

  private cellFact(row: string, column: string, cells: (string | undefined)[], prior: number): Fact[] {
    const value = onlyOf(cells);
    if (value === undefined || new Set(this.cells).size > MOST_KINDS) return [];
    const cell = `${this.name}[${row}][${column}]`;
    const chance = chanceOf(prior, luckOf(Math.max(0.3, this.shareOf(value)), this.grids.length));
    return [{ rule: `${cell}==${valueText(this.field, value)}`, claim: `${cell} may be other than ${value}`, chance }];
  }

  corners(): Fact[] {
    const [rows, columns] = [this.field.item.rows, this.field.item.length].map(lengthText);
    if (this.border().length > 0 || !rows || !columns) return [];
    return [
      ...this.cellFact(
        '1',
        '1',
        this.grids.map((grid) => grid[0][0]),
        0.06,
      ),
      ...this.cellFact(
        rows,
        columns,
        this.grids.map((grid) => grid.at(-1)?.at(-1)),
        0.04,
      ),
    ];
  }

  /** Two numbers that stand together may name a cell, counting from 0 or from 1. */
  namedCells(all: readonly SeenField[]): Fact[] {
    const { field } = this;
    const lones = all.filter(
      (each) => each.shape === 'lone' && each.block === field.block && !each.isCount && isWhole(each),
    );
    return lones.slice(1).flatMap((column, at) => {
      const row = lones[at];
      const facts = [1, 0].flatMap((from) => {
        const cells = field.runs.map(
          ({ rows, around }) => rows?.[loneValue(around, row) - from]?.[loneValue(around, column) - from],
        );
        const shift = from ? '' : '+1';
        return this.cellFact(row.name + shift, column.name + shift, cells, from ? 0.25 : 0.15);
      });
      return at % 2 === 0 ? facts : [];
    });
  }

  regions(): Fact[] {
    const values = [...new Set(this.cells)];
    return (values.length === 2 ? values : []).map((value) => ({
      rule: `connected(${this.name},${valueText(this.field, value)})`,
      claim: `the cells ${value} of ${this.name} may fall apart`,
      chance: chanceOf(0.03, luckOf(0.6, this.grids.length)),
    }));
  }
}

export function gridFacts(field: SeenField, all: readonly SeenField[]): Fact[] {
  if (field.shape !== 'grid') return [];
  const survey = new GridSurvey(field);
  return [
    ...survey.border(),
    ...survey.counts(),
    ...survey.square(),
    ...survey.corners(),
    ...survey.namedCells(all),
    ...survey.regions(),
  ];
}
