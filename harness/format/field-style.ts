import {
  fractionOf,
  PATTERNS,
  type Pattern,
  POLICIES,
  type Policy,
  type PolicyRule,
  type Surrounding,
} from './policies.js';
import { between, logUniform, pick, type Stream } from './random.js';
import { MIXES, type Style } from './style.js';
import { clamp, type Kind } from './tape.js';

/** What a field is to its format: a count of lists, another count, a lone number beside lists, or a list's item. */
export type FieldRole = 'tests' | 'count' | 'parameter' | 'item';

/** All that decides the values of one field, whatever the size of the case. */
export interface FieldRule {
  readonly policy: Policy;
  /** Takes over in the second phase of a list. */
  readonly later: Policy;
  /** For a field of letters or options. */
  readonly pattern?: Pattern;
  /** The chance that a value repeats the one before. */
  readonly stickiness: number;
  readonly salt: number;
  /** Policies that take turns from item to item, in place of the one. */
  readonly motif?: readonly Policy[];
  /** The range is cut down to its width to this power. */
  readonly narrowing?: number;
  /** The chance that a value is random after all. */
  readonly noise?: number;
  readonly isMirrored?: boolean;
}

const FEW_OPTIONS = 8;
const TINY = POLICIES.tiny;
export const PATTERN_NAMES = Object.keys(PATTERNS) as Pattern[];

/** On a few numbers, a plain loop is several times as fast as `includes`. */
function isAmong(options: readonly number[], value: number): boolean {
  for (let at = 0; at < options.length; at++) if (options[at] === value) return true;
  return false;
}

export function drawRule(random: Stream, style: Style, role: FieldRole): FieldRule {
  const given = role === 'parameter' ? style.parameters : role === 'item' ? style.items : undefined;
  const mix = MIXES[style.mix === 'shaped' && role !== 'item' ? 'parameters' : style.mix];
  const policy = given ?? pick(random, mix);
  const roll = style.mix === 'highest' || style.mix === 'shaped' ? 0 : random();
  return {
    policy,
    later: style.phase && role === 'item' && random() < 0.7 ? pick(random, mix) : policy,
    pattern: style.pattern ?? (random() < style.shapeChance ? pick(random, PATTERN_NAMES) : undefined),
    stickiness: roll < 0.7 ? 0 : roll < 0.85 ? 0.5 : 1 - 1 / (2 + logUniform(random, style.length)),
    salt: random() + random() / 2 ** 32,
    isMirrored: role === 'item' && style.isMirrored,
  };
}

/** The values of one field in one case. */
export class FieldStyle {
  /** Each option seen so far, followed by its weight. */
  private weights: number[] | undefined;
  /** The options that were last offered, with their weights and the sum of those. */
  private weighed: readonly number[] | undefined;
  private optionWeights: number[] | undefined;
  private total = 0;
  private previous = Number.NaN;
  private held: number | undefined;
  /** The two options that a pattern is made of. */
  private pair: number[] | undefined;
  private pattern: (typeof PATTERNS)[Pattern] | undefined;
  /** The policy last followed. Looking a rule up by its name is slow. */
  private policy: Policy | undefined;
  private policyRule: PolicyRule = TINY;

  constructor(
    readonly rule: FieldRule,
    private readonly style: Style,
    private readonly at: Surrounding,
  ) {}

  /** `room` is how far above `min` it may go. */
  count(min: number, max: number, room: number): number {
    const { policy } = this.rule;
    const { random } = this.at;
    const { mix, full, length } = this.style;
    const most = Math.min(max, min + Math.floor(Math.min(length, Math.max(0, room))));
    if (policy === 'min' && mix !== 'extreme') return min;
    if (policy === 'share' || policy === 'root') return this.follow(policy, min, most);
    if (full && policy !== 'uniform' && policy !== 'log') return most;
    return Math.max(between(random, min, most), random() < 0.5 ? between(random, min, most) : min);
  }

  number(kind: Kind, min: number, max: number): number {
    const policy = this.policyNow();
    if (kind === 'high' && POLICIES[policy].isNarrow) return clamp(0, min, max);
    if (this.sticks() && this.previous >= min && this.previous <= max) return this.previous;
    // A range of a few values is a choice in all but name: a tiny policy would never reach its top.
    const few = max - min < 4 && policy === 'tiny';
    const value = few ? between(this.at.random, min, max) : this.varied(policy, min, max);
    this.previous = value;
    return value;
  }

  private varied(policy: Policy, min: number, bound: number): number {
    const { narrowing, noise, isMirrored } = this.rule;
    const max = narrowing ? min + Math.round((bound - min) ** narrowing) : bound;
    if (noise && this.at.random() < noise) return between(this.at.random, min, max);
    const value = this.follow(policy, min, max);
    return isMirrored ? max - (value - min) : value;
  }

  /** Undefined where the parts above and below 10^15 may as well follow policies of their own. */
  wide(max: bigint): bigint | undefined {
    return POLICIES[this.rule.policy].wide?.(max, this.at);
  }

  option(options: readonly number[], areLetters: boolean): number {
    const { rule, style, at } = this;
    if (style.favours) {
      this.held ??= options[style.favours === 'first' ? 0 : options.length - 1];
      if (isAmong(options, this.held)) return this.held;
    }
    if (rule.pattern && (areLetters || options.length <= FEW_OPTIONS)) {
      this.pair ??= this.pairOf(options);
      this.pattern ??= PATTERNS[rule.pattern];
      const wished = this.pair[this.pattern(at, rule.salt)];
      if (isAmong(options, wished)) return wished;
    }
    if (this.sticks() && isAmong(options, this.previous)) return this.previous;
    if (options.length <= FEW_OPTIONS) this.previous = this.weightedOption(options, areLetters);
    else if (areLetters)
      this.previous = this.letterOf(options, Math.floor(at.random() * Math.min(style.letters, options.length)));
    else this.previous = options[this.follow(this.policyNow(), 0, options.length - 1)];
    return this.previous;
  }

  /** The words of a case share their letters. One case in five takes them from the alphabet's end. */
  private letterOf(options: readonly number[], rank: number): number {
    return options[this.style.spread % 4 === 1 ? options.length - 1 - rank : rank];
  }

  private pairOf(options: readonly number[]): number[] {
    const { salt } = this.rule;
    const count = options.length > FEW_OPTIONS ? 2 : options.length;
    // An opening case takes its letters in order, so that all of its words start alike.
    const first = this.style.pattern ? 0 : Math.floor(fractionOf(salt, 1) * count);
    const second = (first + 1 + Math.floor(fractionOf(salt, 2) * (count - 1))) % count;
    return [first, second].map((rank) => (count < options.length ? this.letterOf(options, rank) : options[rank]));
  }

  get isInSecondPhase(): boolean {
    const { rule, at } = this;
    return rule.later !== rule.policy && at.index >= at.length * (this.style.phase ?? 1);
  }

  private policyNow(): Policy {
    const { rule, at } = this;
    if (this.isInSecondPhase) return rule.later;
    return rule.motif ? rule.motif[at.index % rule.motif.length] : rule.policy;
  }

  private follow(policy: Policy, min: number, max: number): number {
    if (policy !== this.policy) {
      this.policy = policy;
      this.policyRule = POLICIES[policy];
    }
    const { follow, holds } = this.policyRule;
    if (holds) this.held ??= follow(min, max, this.at, this.rule.salt);
    return clamp(holds ? (this.held as number) : follow(min, max, this.at, this.rule.salt), min, max);
  }

  private sticks(): boolean {
    return this.rule.stickiness > 0 && this.at.random() < this.rule.stickiness;
  }

  private weightedOption(options: readonly number[], areLetters: boolean): number {
    this.optionWeights ??= new Array<number>(options.length);
    const { optionWeights } = this;
    // An alphabet is the same list each time, while a format may change its list of options in place.
    if (!areLetters || options !== this.weighed) {
      this.weighed = options;
      this.total = 0;
      for (let at = 0; at < options.length; at++) {
        optionWeights[at] = this.weightOf(options[at]);
        this.total += optionWeights[at];
      }
    }
    let at = options.length - 1;
    for (let roll = this.at.random() * this.total - optionWeights[at]; roll >= 0 && at > 0; )
      roll -= optionWeights[--at];
    return options[at];
  }

  private weightOf(option: number): number {
    this.weights ??= [];
    const { weights } = this;
    const { random } = this.at;
    for (let at = 0; at < weights.length; at += 2) if (weights[at] === option) return weights[at + 1];
    // Options that keep changing, such as the items still in a set, must not make this list long.
    if (weights.length >= 8 * FEW_OPTIONS) return 0.5;
    // Next to nothing rather than zero, so that a draw among shunned options is still fair.
    weights.push(option, random() < 0.25 ? 1e-9 : 0.1 + random());
    return weights[weights.length - 1];
  }
}

const REMEMBERED = { opening: 3, recent: 6 };

export const surroundingOf = (random: Stream, { spread }: Style): Surrounding => ({
  random,
  spread,
  index: 0,
  length: 1,
  row: 0,
  opening: [],
  recent: [],
  count: 0,
  last: 0,
  lastWide: undefined,
  sum: 0,
});

export function remember(at: Surrounding, value: number): void {
  if (at.opening.length < REMEMBERED.opening) at.opening.push(value);
  at.recent[at.count++ % REMEMBERED.recent] = at.last = value;
  at.lastWide = undefined;
  at.sum += Math.abs(value);
}
