/** A number that says how many items follow. The shrinker lowers it when it deletes an item. */
export interface Count {
  readonly value: number;
  /** The same count, for a list that is `amount` longer: a tree has `n.plus(-1)` edges. */
  plus(amount: number): Count;
}

export interface IntRule {
  /** The value is none of these, and is added to them. */
  distinct?: Set<number>;
  /** Only values that pass are legal. */
  where?: (value: number) => boolean;
  /** Ends the error for a value that breaks the rule: "line 3: r is 2, but …". */
  because?: string;
  /** The statement's bounds, where they are narrower than what a program must be able to read. */
  stated?: readonly [min: number, max: number];
  /** A legal value to take when `where` refuses the one that was drawn. It saves a search. */
  fallback?: (drawn: number) => number | undefined;
}

export interface GraphOptions {
  /** No loops and no repeated edges. Default: true. */
  simple?: boolean;
  /** Connected when directions are ignored. */
  connected?: boolean;
  directed?: boolean;
  /** Directed, with no cycle. */
  acyclic?: boolean;
  /** The number of the first vertex. Default: 1. */
  first?: 0 | 1;
  /** The bounds of a weight at the end of each edge's line. */
  weight?: readonly [min: number, max: number];
}

export interface Edge {
  from: number;
  to: number;
  /** 1 where the input has no weights. */
  weight: number;
}

/** What a format asks for its values. The same calls parse, validate, print, generate and shrink. */
export interface Io {
  int(name: string, min: number, max: number, rule?: IntRule): number;
  bigint(name: string, min: bigint, max: bigint): bigint;
  /** Printed with exactly `places` digits after the point. */
  decimal(name: string, min: number, max: number, places: number): number;
  oneOf<T extends string | number>(name: string, options: readonly T[]): T;
  /** One character. Letters in a row form one token. */
  letter(name: string, alphabet: string): string;
  /** A token that is always the same. */
  literal(token: string | number): void;
  endLine(): void;
  count(name: string, min: number, max: number): Count;
  repeat<T>(count: Count | number, item: (index: number) => T): T[];
  /** Refuses the input unless `condition` holds. The generator tries again, so it should hold often. */
  require(condition: boolean, message: string): void;

  /** One token, or the rest of the line if the alphabet holds a space. Give `[min, max]` where the input does not state the length. */
  word(name: string, length: Count | number | readonly [min: number, max: number], alphabet: string): string;
  ints(
    name: string,
    count: Count | number,
    min: number,
    max: number,
    options?: { sorted?: boolean; distinct?: boolean },
  ): number[];
  /** The numbers 1 to `count`, in any order. */
  permutation(name: string, count: Count): number[];
  /** One line a row. */
  grid(name: string, rows: Count | number, columns: Count | number, alphabet: string): string[];
  /** One line an edge. */
  tree(vertices: Count, options?: Pick<GraphOptions, 'weight' | 'first'>): Edge[];
  /** One line an edge. */
  graph(vertices: Count, edges: Count, options?: GraphOptions): Edge[];
}

export type Format<T> = (io: Io) => T;
