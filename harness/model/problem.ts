/** Where a problem is defined. A `check` finding stores this, to be replayed later. */
export type Origin =
  | { kind: 'registered'; name: string }
  | { kind: 'folder'; folder: string; include: string[] }
  | {
      kind: 'classic';
      generator: string;
      oracle: string;
      validator?: string;
      checker?: string;
      samples?: string;
      include: string[];
    };

/** An input that the problem comes with. */
export interface Sample {
  readonly name: string;
  readonly input: string;
  readonly output?: string;
}

export const originKey = (origin: Origin): string => JSON.stringify(origin, Object.keys(origin).sort());
