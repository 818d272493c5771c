/** Where time comes from, so that a test can drive it. */
export interface Clock {
  /** Seconds from some moment. It never goes back. */
  now(): number;
  /** Milliseconds since 1970. */
  date(): number;
  /** Returns the way to stop the ticks. */
  every(seconds: number, tick: () => void): () => void;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.now() / 1000,
  date: () => Date.now(),
  every(seconds, tick) {
    const timer = setInterval(tick, 1000 * seconds);
    return () => clearInterval(timer);
  },
};

/** Some seconds that run from the moment it is made. */
export class Budget {
  private readonly began: number;

  constructor(
    private readonly seconds: number = Infinity,
    private readonly clock: Clock = SYSTEM_CLOCK,
  ) {
    this.began = clock.now();
  }

  get used(): number {
    return this.clock.now() - this.began;
  }

  get isSpent(): boolean {
    return this.used >= this.seconds;
  }
}
