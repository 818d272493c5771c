import { Budget, type Clock, SYSTEM_CLOCK } from '../base/clock.js';

/** A timeout spares the solver for this many times the seconds that it cost, so retries take a small share of a night. */
const SPARED_FOR = 40;
/** One timeout may be a stall of the machine. */
const CONVINCING = 2;

interface Size {
  readonly tokens: number;
  readonly widest: number;
}

function sizeOf(text: string): Size {
  let tokens = 0;
  let widest = 0;
  for (let at = 0, width = 0; at < text.length; at++) {
    width = text.charCodeAt(at) > 32 ? width + 1 : 0;
    if (width === 1) tokens++;
    if (width > widest) widest = width;
  }
  return { tokens, widest };
}

const isAtLeast = (a: Size, b: Size): boolean => a.tokens >= b.tokens && a.widest >= b.widest;

/** The sizes of the inputs on which a solver timed out. The solver is spared inputs with as many tokens and as wide a number. */
export class Timeouts {
  private sizes: (Size & { readonly budget: Budget })[] = [];

  constructor(private readonly clock: Clock = SYSTEM_CLOCK) {}

  add(text: string, seconds: number): void {
    this.sizes.push({ ...sizeOf(text), budget: new Budget(SPARED_FOR * seconds, this.clock) });
  }

  spares(text: string): boolean {
    if (this.sizes.length < CONVINCING) return false;
    this.sizes = this.sizes.filter(({ budget }) => !budget.isSpent);
    const size = sizeOf(text);
    return this.sizes.filter((other) => isAtLeast(size, other)).length >= CONVINCING;
  }
}
