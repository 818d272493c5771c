// Finds the fields that each claim of a sentence is about, and decides whether to believe it.

import { type ClaimKind, OF_LETTERS } from '../languages/language.js';
import { type Claim, type Claiming, isAboutInput } from '../text/claims.js';
import { phrase, says, without } from '../text/marks.js';
import { markedIn } from '../text/sentences.js';
import { limitsOfEither } from './chains.js';
import { MEANINGS } from './claimed.js';
import { isConditional } from './conditional.js';
import type { Context } from './context.js';
import type { Field, Limit } from './field.js';
import type { Subject } from './subjects.js';
import { valuesIn } from './values.js';

const OF_WORDS: readonly ClaimKind[] = [
  ...OF_LETTERS.filter((kind) => kind !== 'oneOf'),
  'isWord',
  'nonEmpty',
  'sameLength',
];
export const OF_LISTS: readonly ClaimKind[] = [
  'distinct',
  'permutation',
  'rising',
  'falling',
  'ascending',
  'descending',
];
const OF_GRAPHS: readonly ClaimKind[] = [
  'tree',
  'connected',
  'acyclic',
  'simple',
  'noLoops',
  'noRepeatedEdges',
  'mayRepeatEdges',
];
export const OF_REMAINDERS: readonly ClaimKind[] = ['nonZero', 'odd', 'even', 'prime', 'multiple'];
const OF_SIGN: readonly ClaimKind[] = ['positive', 'nonNegative', 'orZero'];
const WITHOUT_SUBJECT: readonly ClaimKind[] = [
  ...OF_GRAPHS,
  'harmless',
  'sentinel',
  'untilEnd',
  'nonEmpty',
  'isWord',
  'noLeadingZero',
];
const CLASSES: Partial<Record<ClaimKind, RegExp>> = {
  lowercase: /^[a-z]$/,
  uppercase: /^[A-Z]$/,
  alphabetic: /^[a-z]$/i,
  digits: /^\d$/,
};
const NAME = phrase('{V}');

const familyOf = (kind: ClaimKind): ClaimKind => (kind === 'permutation' ? 'distinct' : kind);

export class ClaimReader {
  /** The kinds of claim that the input's own sections have made. The story often makes them too. */
  private readonly understood = new Set<ClaimKind>();

  constructor(private readonly context: Context) {}

  /** Of which fields the claim could be news. */
  private suitsOf({ kind, groups }: Claim): (field: Field) => boolean {
    const { stated } = this.context;
    const isOpen = (field: Field): boolean => !field.isCount && !stated.hasBound(field, 'max');
    if (OF_WORDS.includes(kind))
      return (field) => field.type === 'word' || (field.tokens.length === 0 && !field.mention.kind && isOpen(field));
    if (kind === 'oneOf' || kind === 'binary') return (field) => field.type === 'word' || isOpen(field);
    if (kind === 'places') return ({ type }) => type === 'decimal';
    if (OF_LISTS.includes(kind)) return ({ isCount }) => !isCount;
    if (OF_SIGN.includes(kind)) return (field) => field.type !== 'word' && !stated.hasBound(field, 'min');
    return (field) =>
      kind !== 'bounds' || !stated.hasBound(field, groups.max || groups.below || groups.equal ? 'max' : 'min');
  }

  private subjectsOf(sentence: Claiming): Subject[] {
    const { subjects, language } = this.context;
    const { claims } = sentence;
    const found: Subject[] = [];
    for (const claim of claims) {
      const subject = subjects.of(sentence, claim, this.suitsOf(claim));
      // "It has only letters, and its length is at most 20" goes on with the same words.
      const words = found.findLast(({ fields }, at) => OF_WORDS.includes(claims[at].kind) && fields.length > 0);
      const goesOn =
        words && (subject.by === 'nearness' || subject.by === 'doubt') && says(subject.text, language.aspects.length);
      found.push(goesOn ? { ...words, text: subject.text } : subject);
    }
    // "A positive integer, at most 100" has one subject, also if only one of its claims is news.
    return found.map((own, at) => {
      const followsBounds = OF_SIGN.includes(claims[at].kind) && own.by !== 'name' && own.by !== 'phrase';
      return (
        (followsBounds && found.find(({ text }, other) => claims[other].kind === 'bounds' && text === own.text)) || own
      );
    });
  }

  /** "The number of distinct colours" and "it means a road of length d" limit nothing. */
  private isInDefinition({ text, section }: Claiming, { kind, start, groups }: Claim, { fields }: Subject): boolean {
    if (section !== 'input' || text[start] === ' ' || without(text, this.context.language.definition)[start] !== ' ')
      return false;
    if (kind === 'oneOf') return says(groups.values ?? '', NAME);
    if (OF_REMAINDERS.includes(kind)) return false;
    if (kind === 'bounds') return !!groups.equal || says(groups.min ?? '', NAME);
    return (
      !OF_GRAPHS.includes(kind) &&
      !fields.some(({ isMany, type }) => (OF_LISTS.includes(kind) ? isMany : type === 'word'))
    );
  }

  /** A story also says of its fields what only holds of an answer, or of a step on the way. */
  private isBelievedOfStory({ text }: Claiming, { kind }: Claim, subject: Subject): boolean {
    const { guarantee, aspects, task } = this.context.language;
    const isPlain =
      kind === 'distinct' ||
      !(OF_LISTS.includes(kind) || OF_REMAINDERS.includes(kind) || says(subject.text, aspects.sum));
    const isOfName =
      kind === 'permutation' || kind === 'nonZero' || (OF_REMAINDERS.includes(kind) && !says(text, task));
    const isSure = isPlain || says(text, guarantee);
    return subject.by === 'name' ? isSure || isOfName : subject.by === 'nouns' && isSure;
  }

  /** "The lowercase letters a and b" are not all of them. */
  private isNarrowed(sentence: Claiming, { kind }: Claim): boolean {
    return sentence.claims
      .filter((other) => other.kind === 'oneOf' || other.kind === 'letterRange')
      .some(({ groups }) =>
        valuesIn(sentence, groups.values ?? groups.min ?? '').some((value) => CLASSES[kind]?.test(value)),
      );
  }

  /** Undefined if the claim was not understood. */
  private limitsOf(sentence: Claiming, claim: Claim, subject: Subject): Limit[] | undefined {
    const { fields, language } = this.context;
    const {
      kind,
      start,
      groups: { values = '' },
    } = claim;
    if (kind === 'either')
      return limitsOfEither(
        markedIn(sentence, values).filter((each) => each.kind === 'chain'),
        fields,
      );
    const isRepeated =
      !isAboutInput(sentence) &&
      OF_LISTS.includes(kind) &&
      this.understood.has(familyOf(kind)) &&
      new Set(fields.flatMap(({ isMany, row }) => (isMany ? [row] : []))).size === 1;
    if (isRepeated || this.isInDefinition(sentence, claim, subject)) return [];
    const isBelieved =
      !isConditional(sentence, start, this.context) &&
      (isAboutInput(sentence) || this.isBelievedOfStory(sentence, claim, subject));
    if (!isBelieved && !WITHOUT_SUBJECT.includes(kind)) return undefined;
    if (this.isNarrowed(sentence, claim) || (OF_SIGN.includes(kind) && subject.fields.length === 0)) return [];
    const isOfWords =
      OF_WORDS.includes(kind) || (kind === 'oneOf' && valuesIn(sentence, values).some((value) => /[^-\d]/.test(value)));
    for (const field of isOfWords ? subject.fields : [])
      if (field.tokens.length === 0 && field.mention.kind !== 'integer' && !field.isCount) field.type = 'word';
    const meant = subject.fields.filter(({ type }) => type === 'word' || !isOfWords || subject.by !== 'phrase');
    return MEANINGS[kind]({ claim, sentence, subject: { ...subject, fields: meant }, fields, language });
  }

  read(sentence: Claiming): void {
    const { stated } = this.context;
    const subjects = this.subjectsOf(sentence);
    const all = sentence.claims.map((claim, at) => {
      const limits = this.limitsOf(sentence, claim, subjects[at]);
      if (limits?.length && isAboutInput(sentence)) this.understood.add(familyOf(claim.kind));
      const isSure =
        subjects[at].by !== 'doubt' ||
        limits?.length === 0 ||
        claim.kind === 'either' ||
        WITHOUT_SUBJECT.includes(claim.kind);
      const news = limits?.filter((limit) => isAboutInput(sentence) || stated.isNews(limit));
      return { sentence, claim, limits: news ?? [], isWhole: isSure && news !== undefined };
    });
    stated.all.push(...all);
  }
}
