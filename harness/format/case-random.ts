import { Random } from 'fast-check';
import seedrandom from 'seedrandom';
import { type Stream, streamOf } from './random.js';

type Alea = ReturnType<typeof seedrandom.alea> & { state(): object };

/** seedrandom in the shape of a fast-check generator. It is seeded on first use, which formats never come to. */
class AleaGenerator {
  private stream: Alea | undefined;

  constructor(
    private readonly key: string,
    private readonly state?: object,
  ) {}

  next(): number {
    this.stream ??= seedrandom.alea(this.key, { state: (this.state ?? true) as true }) as Alea;
    return this.stream.int32();
  }

  clone(): AleaGenerator {
    return new AleaGenerator(this.key, this.stream?.state() ?? this.state);
  }

  jump(): void {
    this.stream = seedrandom.alea(`${this.key}:${this.next()}`, { state: true }) as Alea;
  }

  getState(): number[] {
    return Object.values(this.stream?.state() ?? {});
  }
}

/** The randomness of one case, for any `Arbitrary`. Formats take the stream itself, which is far cheaper. */
export class CaseRandom extends Random {
  readonly stream: Stream;

  constructor(key: string) {
    super(new AleaGenerator(key));
    this.stream = streamOf(key);
  }
}
