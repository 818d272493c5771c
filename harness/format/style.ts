// Uniform draws miss most mistakes, which need ties, bounds or long runs. So each case first draws a style:
// a scale, and for each field a policy that all of its values follow.
import { between, logUniform, pick, type Stream } from './random.js';
import type { Lane } from './schedule.js';
import { clamp, type Kind } from './tape.js';

type Policy =
  'tiny' | 'log' | 'uniform' | 'min' | 'max' | 'nearMax' | 'edges' | 'power' | 'echo' | 'rising' | 'falling';

const weighted = (weights: Partial<Record<Policy, number>>): Policy[] =>
  Object.entries(weights).flatMap(([policy, weight]) => Array<Policy>(weight).fill(policy as Policy));

const TAME = weighted({ tiny: 1 });
const MOSTLY_TINY = weighted({
  tiny: 30,
  log: 4,
  uniform: 1,
  min: 2,
  max: 1,
  edges: 2,
  echo: 4,
  rising: 1,
  falling: 1,
});
const ANYTHING = weighted({ tiny: 5, log: 5, uniform: 3, min: 1, max: 2, nearMax: 2, edges: 2, power: 2, echo: 2 });
const EXTREME = weighted({ max: 12, nearMax: 4, uniform: 5, log: 1, min: 1, tiny: 1, edges: 1, rising: 1, falling: 1 });
const HIGHEST = weighted({ max: 1 });

/** About how many values a case of each lane may hold. Past that, counts take their lowest value. */
export const VALUE_BUDGET: Record<Lane, number> = { small: 200, medium: 8000, large: 1_500_000 };

export interface Style {
  /** How far a tiny value strays from the simplest one. */
  readonly spread: number;
  /** The longest list. */
  readonly length: number;
  readonly budget: number;
  /** Whether lists are as long as they may be. */
  readonly full: boolean;
  readonly policies: readonly Policy[];
  /** Which of a field's first options it takes whenever it can. */
  readonly favours?: 'first' | 'last';
}

export function drawStyle(random: Stream, lane: Lane): Style {
  const budget = VALUE_BUDGET[lane];
  const spread = pick(random, [1, 2, 2, 3, 3, 4, 5, 6, 9, 14]);
  const roll = random();
  if (lane === 'small') {
    const policies = roll < 0.4 ? TAME : roll < 0.8 ? MOSTLY_TINY : roll < 0.94 ? ANYTHING : EXTREME;
    return { spread, length: pick(random, [2, 3, 4, 4, 6, 6, 9, 14]), budget, full: random() < 0.3, policies };
  }
  if (lane === 'medium') {
    const policies = roll < 0.3 ? MOSTLY_TINY : roll < 0.65 ? ANYTHING : EXTREME;
    return { spread: spread * 3, length: 16 << between(random, 0, 7), budget, full: random() < 0.5, policies };
  }
  return { spread, length: budget, budget, full: roll < 0.8, policies: roll < 0.7 ? EXTREME : ANYTHING };
}

/** Every field at its upper bound at once. */
export const HIGHEST_STYLE: Style = {
  spread: 1,
  length: VALUE_BUDGET.large,
  budget: VALUE_BUDGET.large,
  full: true,
  policies: HIGHEST,
};

/** What follows the hints in the large lane. Holding to one choice is what reaches an edge or a corner. */
export const OPENING_STYLES: readonly Style[] = [
  HIGHEST_STYLE,
  { ...HIGHEST_STYLE, favours: 'last' },
  { ...HIGHEST_STYLE, favours: 'first' },
];

/** For formats that other styles cannot satisfy or keep small. */
export const tameStyle = (style: Style): Style => ({ ...style, length: 4, full: false, policies: TAME });

const FEW_OPTIONS = 8;

/** The values of one field in one case. */
export class FieldStyle {
  private readonly policy: Policy;
  /** The chance that a value repeats the one before. */
  private readonly stickiness: number;
  /** Each option seen so far, followed by its weight. */
  private readonly weights: number[] = [];
  private previous = Number.NaN;
  private favourite: number | undefined;
  private drawn = 0;

  constructor(
    private readonly random: Stream,
    private readonly style: Style,
  ) {
    this.policy = pick(random, style.policies);
    const roll = random();
    this.stickiness = roll < 0.7 ? 0 : roll < 0.85 ? 0.5 : 1 - 1 / (2 + logUniform(random, style.length));
  }

  /** `earlier` is some value that the case already holds; `room` is how many more values it may hold. */
  number(kind: Kind, min: number, max: number, earlier: number, room: number): number {
    if (kind === 'count') return this.count(min, Math.min(max, min + Math.min(this.style.length, Math.max(0, room))));
    if (kind === 'high' && (this.policy === 'tiny' || this.policy === 'echo')) return clamp(0, min, max);
    if (this.sticks() && this.previous >= min && this.previous <= max) return this.previous;
    // A range of a few values is a choice in all but name: a tiny policy would never reach its top.
    const few = max - min < 4 && this.policy === 'tiny';
    this.previous = few ? between(this.random, min, max) : clamp(this.follow(min, max, earlier), min, max);
    this.drawn++;
    return this.previous;
  }

  option(options: readonly number[]): number {
    if (this.style.favours) {
      this.favourite ??= options[this.style.favours === 'first' ? 0 : options.length - 1];
      if (options.includes(this.favourite)) return this.favourite;
    }
    if (this.sticks() && options.includes(this.previous)) return this.previous;
    if (options.length > FEW_OPTIONS) {
      this.previous = options[clamp(this.follow(0, options.length - 1, 0), 0, options.length - 1)];
      this.drawn++;
      return this.previous;
    }
    let total = 0;
    for (let at = 0; at < options.length; at++) total += this.weightOf(options[at]);
    let at = options.length - 1;
    for (let roll = this.random() * total - this.weightOf(options[at]); roll >= 0 && at > 0; )
      roll -= this.weightOf(options[--at]);
    this.previous = options[at];
    return this.previous;
  }

  private sticks(): boolean {
    return this.stickiness > 0 && this.random() < this.stickiness;
  }

  private weightOf(option: number): number {
    const { weights } = this;
    for (let at = 0; at < weights.length; at += 2) if (weights[at] === option) return weights[at + 1];
    // Options that keep changing, such as the items still in a set, must not make this list long.
    if (weights.length >= 8 * FEW_OPTIONS) return 0.5;
    // Next to nothing rather than zero, so that a draw among shunned options is still fair.
    weights.push(option, this.random() < 0.25 ? 1e-9 : 0.1 + this.random());
    return weights[weights.length - 1];
  }

  private count(min: number, max: number): number {
    if (this.policy === 'min' && this.style.policies !== EXTREME) return min;
    if (this.style.full && this.policy !== 'uniform' && this.policy !== 'log') return max;
    return Math.max(between(this.random, min, max), this.random() < 0.5 ? between(this.random, min, max) : min);
  }

  private follow(min: number, max: number, earlier: number): number {
    const { random } = this;
    const { spread } = this.style;
    const origin = clamp(0, min, max);
    switch (this.policy) {
      case 'tiny':
        return between(random, Math.max(min, origin - spread), Math.min(max, origin + spread));
      case 'log':
        return origin === max || (origin > min && random() < 0.5)
          ? origin - logUniform(random, origin - min)
          : origin + logUniform(random, max - origin);
      case 'uniform':
        return between(random, min, max);
      case 'min':
        return min;
      case 'max':
        return max;
      case 'nearMax':
        return max - between(random, 0, spread);
      case 'edges':
        return pick(random, [min, min + 1, origin, max - 1, max]);
      case 'power': {
        const power = 2 ** between(random, 1, Math.log2(Math.max(2, max, -min)) | 0) + between(random, -1, 1);
        return -power >= min && random() < 0.5 ? -power : power;
      }
      case 'echo':
        return (earlier + between(random, -1, 1)) * pick(random, [1, 1, 2, 2, 4]) + between(random, -1, 1);
      case 'rising':
        return min + (this.drawn % (max - min + 1));
      case 'falling':
        return max - (this.drawn % (max - min + 1));
    }
  }
}
