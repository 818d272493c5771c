// Goes through a statement's sentences, and finds the limits that each states.

import { isDeepStrictEqual } from 'node:util';
import { type ClaimKind, type Language, OF_LETTERS } from '../languages/language.js';
import type { Section } from '../statement.js';
import type { Claim, Claiming } from '../text/claims.js';
import { type Chain, type Variable, variablesIn } from '../text/formula.js';
import { blanked, phrase, says, without } from '../text/marks.js';
import { markedIn } from '../text/sentences.js';
import { isOfIndices, limitsOfChain, limitsOfEither } from './chains.js';
import { limitsOfValues, MEANINGS, valuesIn } from './claimed.js';
import { expressionsOf, fieldsIn, fieldsNamed } from './expressions.js';
import type { Field, Limit } from './field.js';
import { describedBy, type Subject, Subjects } from './subjects.js';

/** What one claim or one chain of a sentence states. */
export interface Stated {
  readonly sentence: Claiming;
  readonly limits: readonly Limit[];
  /** Whether that is all that it says, and is surely meant of these fields. */
  readonly isWhole: boolean;
}

/** The sections in which a sentence is taken to be about the input. Any other only fills what those leave open. */
export const isAboutInput = ({ section }: Claiming): boolean => section === 'input' || section === 'limits';

const ORDER: readonly Section[] = ['limits', 'input', 'story', 'subtasks'];
const OF_WORDS: readonly ClaimKind[] = [...OF_LETTERS.filter((kind) => kind !== 'oneOf'), 'isWord', 'nonEmpty', 'sameLength'];
const CLASSES: Partial<Record<ClaimKind, RegExp>> = { lowercase: /^[a-z]$/, uppercase: /^[A-Z]$/, alphabetic: /^[a-z]$/i, digits: /^\d$/ };
const OF_LISTS: readonly ClaimKind[] = ['distinct', 'permutation', 'rising', 'falling', 'ascending', 'descending'];
const OF_GRAPHS: readonly ClaimKind[] = ['tree', 'connected', 'acyclic', 'simple', 'noLoops', 'noRepeatedEdges', 'mayRepeatEdges'];
const OF_REMAINDERS: readonly ClaimKind[] = ['odd', 'even', 'prime', 'multiple'];
const OF_SIGN: readonly ClaimKind[] = ['positive', 'nonNegative', 'orZero'];
const NAME = phrase('{V}');
const MOST_IN_LEGEND = 12;

export class LimitFinder {
  readonly stated: Stated[] = [];
  private readonly subjects: Subjects;
  /** The kinds of claim that the input's own sections have made. The story often makes them too. */
  private readonly understood = new Set<ClaimKind>();

  constructor(
    private readonly fields: readonly Field[],
    private readonly sentences: readonly Claiming[],
    private readonly language: Language,
  ) {
    this.subjects = new Subjects(fields, sentences, language);
    const told = sentences.filter(({ text }) => !says(text, language.example));
    const ofInput = told.filter((sentence) => this.isAboutInput(sentence));
    for (const sentence of ofInput) this.nameFields(sentence);
    for (const sentence of ofInput) this.describeFields(sentence);
    for (const sentence of told) this.findWords(sentence);
    // A bound in signs is surer than one in words, which must then find a field that has none.
    for (const sentence of ofInput) this.readChains(sentence);
    for (const sentence of ofInput) this.readClaims(sentence);
    for (const section of ORDER.slice(2)) {
      const others = told.filter((sentence) => sentence.section === section && !ofInput.includes(sentence));
      // The last subtask is the widest.
      for (const sentence of section === 'subtasks' ? others.toReversed() : others) {
        this.nameFields(sentence);
        this.readChains(sentence);
        this.readClaims(sentence);
      }
    }
    for (const field of fields) this.readLegend(field, told);
  }

  /** The story's list of queries is about the input too. */
  private isAboutInput(sentence: Claiming): boolean {
    return isAboutInput(sentence) || this.fields.some(({ mention }) => mention.place?.sentence.block === sentence.block);
  }

  /** The paragraph on one kind of query does not speak of another's fields. */
  private fieldsFor({ block }: Claiming): readonly Field[] {
    const ofQueries = this.fields.filter(({ mention }) => mention.place?.end === 0);
    const own = ofQueries.filter(({ mention }) => mention.place?.sentence.block === block);
    return own.length > 0 ? this.fields.filter((field) => own.includes(field) || !ofQueries.includes(field)) : this.fields;
  }

  /** "C is the cost" and "of length C" tell which field later words mean. */
  private describeFields(sentence: Claiming): void {
    for (const { 0: around, groups } of sentence.text.matchAll(this.language.describing)) {
      const [name] = markedIn(sentence, groups?.name ?? '');
      for (const { mention } of name?.kind === 'variable' ? fieldsNamed(name, this.fields) : [])
        if (mention.place?.sentence !== sentence) mention.nouns = [...mention.nouns, ...this.language.nounsOf(around)];
    }
  }

  private get limits(): Limit[] {
    return this.stated.flatMap(({ limits }) => limits);
  }

  private has(field: Field, side: 'left' | 'right' | 'values'): boolean {
    return this.limits.some((limit) => {
      if (limit.kind !== 'comparison')
        return 'field' in limit && limit.field === field && limit.kind !== 'places' && (side === 'values' || limit.kind !== 'letters');
      if (side === 'values' || limit.comparator === '!=') return false;
      const sides = limit.comparator === '==' ? [limit.left, limit.right] : [limit[side]];
      const other = fieldsIn(limit[side === 'left' ? 'right' : 'left'], this.fields);
      const isOwn = (each: (typeof sides)[number]): boolean => (each.kind === 'name' || (each.kind === 'call' && each.name === 'len')) && fieldsIn(each, this.fields)[0] === field;
      return sides.some(isOwn) && other.every(({ part }) => part.id <= field.part.id);
    });
  }

  /** Outside the input's own sections, only what a field still lacks is taken. */
  private isNews(limit: Limit): boolean {
    if (limit.kind === 'comparison') {
      const [left, right] = [limit.left, limit.right].map((side) => fieldsIn(side, this.fields));
      if (limit.comparator[0] !== '<') return limit.comparator === '==' && left[0]?.type === 'word' && !this.has(left[0], 'left');
      return (left.length === 1 && !this.has(left[0], 'left')) || (right.length === 1 && left.length === 0 && !this.has(right[0], 'right'));
    }
    return !('field' in limit) || !(this.has(limit.field, 'values') || (limit.field.type !== 'word' && this.has(limit.field, 'left')));
  }

  private add(sentence: Claiming, limits: readonly Limit[], isWhole: boolean): void {
    const taken = this.isAboutInput(sentence) ? limits : limits.filter((limit) => this.isNews(limit));
    this.stated.push({ sentence, limits: taken, isWhole: isWhole && (taken.length === limits.length || limits.every((limit) => taken.includes(limit) || this.isKnown(limit))) });
  }

  private isKnown(limit: Limit): boolean {
    return limit.kind === 'comparison' && this.limits.some((other) => other.kind === 'comparison' && isDeepStrictEqual(other, limit));
  }

  private chainsOf(sentence: Claiming): Chain[] {
    const joined = sentence.claims.filter(({ kind }) => kind === 'either' || kind === 'harmless');
    return markedIn(sentence, blanked(sentence.text, joined)).filter((each) => each.kind === 'chain');
  }

  /** "n integers (1 ≤ a_i ≤ 9)" names the integers only in its bounds. */
  private nameFields(sentence: Claiming): void {
    const unnamed = (): Field[] => this.subjects.before(sentence).filter(({ mention }) => !mention.name);
    const chains = this.chainsOf(sentence).filter((chain) => !isOfIndices(chain, this.fields));
    const isUnknown = (name: Variable): boolean => expressionsOf({ ...name, indices: [] }, this.fields.filter(({ mention }) => mention.isIndexed)).length + expressionsOf(name, this.fields).length === 0;
    for (const name of chains.flatMap(({ groups }) => groups.flat().flatMap(variablesIn))) {
      if (!isUnknown(name) || /^[ijk]$/.test(name.base)) continue;
      const lead = this.sentences.flatMap((each) => {
        const at = [...each.text].findIndex((mark) => markedIn(each, mark).some((term) => term.kind === 'variable' && term.base === name.base));
        return at < 0 ? [] : this.language.nounsOf(each.text.slice(Math.max(0, at - 16), at)).slice(-2);
      });
      const row = unnamed().at(-1)?.row;
      const near = isAboutInput(sentence) ? unnamed().filter((field) => (sentence.section === 'limits' ? field.isMany === name.indices.length > 0 : field.row === row)) : [];
      const [field] = [...describedBy(lead, near), ...near, ...describedBy(lead, unnamed()), ...(sentence.section === 'limits' ? unnamed() : [])];
      if (field) Object.assign(field.mention, { name, isIndexed: name.indices.some((index) => /^[ijk]/.test(index)) });
    }
  }

  /** Digits make a word if the statement calls it one, or gives it a length. */
  private findWords(sentence: Claiming): void {
    const measured = this.chainsOf(sentence).flatMap(({ groups, comparators }) =>
      groups.slice(comparators[0] === '==' ? 0 : 1).flat().flatMap((term) => (term.kind === 'bars' && term.operand.kind === 'variable' && (comparators.length > 1 || comparators[0] === '==') ? fieldsNamed(term.operand, this.fields) : [])),
    );
    const called = sentence.claims
      .filter(({ kind }) => kind === 'isWord')
      .map((claim) => this.subjects.of(sentence, claim, () => true))
      .flatMap(({ fields, by }) => (by === 'name' ? fields : []));
    for (const field of [...measured, ...called])
      if (!field.isCount && !field.part.size && field.mention.kind !== 'integer' && field.tokens.every((token) => !token.startsWith('-'))) field.type = 'word';
  }

  /** "The number of distinct colours" and "it means a road of length d" limit nothing. */
  private isInDefinition({ text, section }: Claiming, { kind, start, groups }: Claim, subject: Subject): boolean {
    const isOfValues = subject.fields.some(({ isMany, type }) => (OF_LISTS.includes(kind) ? isMany : type === 'word'));
    const isStrong = kind === 'oneOf' ? !says(groups.values ?? '', NAME) : kind === 'bounds' ? !groups.equal && !says(groups.min ?? '', NAME) : isOfValues || OF_GRAPHS.includes(kind);
    return section === 'input' && !isStrong && without(text, this.language.definition)[start] === ' ' && text[start] !== ' ';
  }

  private isConditional(sentence: Claiming, at: number): boolean {
    const { text, claims } = sentence;
    const plain = blanked(text, claims.filter(({ kind }) => kind !== 'either'));
    const isAside = /\([^()]*$/.test(text.slice(0, at));
    const ofIndices = this.chainsOf(sentence).some((chain) => isOfIndices(chain, this.fields));
    const isOwn = this.fields.some(({ mention: { place } }) => place?.sentence === sentence && place.start <= at && at <= place.end);
    const subjects = [...text.matchAll(this.language.subject)].map(({ index }) => index);
    const from = sentence.claims.some(({ start }) => start === at) && says(plain.slice(0, at), this.language.and) && !/^\W*if/i.test(text) ? (subjects.findLast((index) => index <= at) ?? 0) : 0;
    const clause = plain.slice(from, at).split(';').at(-1) + plain.slice(at, subjects.find((index) => index > at)).split(/[,;]/)[0];
    return !isAside && !isOwn && !(ofIndices && text.length < 40) && says(clause, this.language.condition);
  }

  private readChains(sentence: Claiming): void {
    for (const chain of this.chainsOf(sentence)) {
      const at = [...sentence.text].findIndex((mark) => markedIn(sentence, mark)[0] === chain);
      const { limits, isWhole } = limitsOfChain(chain, this.fieldsFor(sentence));
      const isRange = chain.comparators.length > 1 && chain.comparators.every((comparator) => comparator[0] === '<');
      // "D = 1 means up" explains a value, and does not fix it.
      const isExplained = chain.comparators[0] === '==' && says(sentence.text, this.language.explaining) && sentence.section === 'input' && !says(sentence.text, this.language.guarantee) && !/\([^()]*$/.test(sentence.text.slice(0, at));
      if (isExplained) continue;
      const isCase = chain.comparators[0] === '==' && sentence.section === 'input' && chain.groups[1][0].kind === 'number' && says(sentence.text, this.language.condition);
      if (limits.length > 0 && (isAboutInput(sentence) ? isCase || this.isConditional(sentence, at) : !isRange && sentence.section === 'story' && !/\([^()]*$/.test(sentence.text.slice(0, at)))) this.add(sentence, [], false);
      else this.add(sentence, limits, isWhole);
    }
  }

  private suitsOf({ kind, groups }: Claim): (field: Field) => boolean {
    const isBlank = (field: Field): boolean => field.tokens.length === 0 && !field.mention.kind && !field.isCount && !this.has(field, 'left');
    if (OF_WORDS.includes(kind)) return (field) => field.type === 'word' || isBlank(field);
    if (kind === 'oneOf' || kind === 'binary') return (field) => !field.isCount && (field.type === 'word' || !this.has(field, 'left'));
    if (kind === 'places') return ({ type }) => type === 'decimal';
    if (OF_LISTS.includes(kind)) return ({ isCount }) => !isCount;
    if (OF_SIGN.includes(kind)) return (field) => field.type !== 'word' && !this.has(field, 'right');
    if (kind !== 'bounds') return () => true;
    return (field) => !this.has(field, groups.max || groups.below || groups.equal ? 'left' : 'right');
  }

  private readClaims(sentence: Claiming): void {
    const { fields, language } = this;
    const found = sentence.claims.map((claim) => ({ claim, subject: this.subjects.of(sentence, claim, this.suitsOf(claim)) }));
    const listed = sentence.claims.flatMap(({ kind, groups }) => (kind === 'oneOf' || kind === 'letterRange' ? valuesIn(sentence, groups.values ?? groups.min ?? '') : []));
    const all = found.map(({ claim, subject: own }): [Limit[] | undefined, boolean] => {
      // "A positive integer, at most 100" has one subject, also if only one of its claims is news.
      const partner = OF_SIGN.includes(claim.kind) && own.by !== 'name' && own.by !== 'phrase' ? found.find((other) => other.claim.kind === 'bounds' && other.subject.text === own.text) : undefined;
      const subject = partner?.subject ?? own;
      if (claim.kind === 'either')
        return [limitsOfEither(markedIn(sentence, claim.groups.values ?? '').filter((each) => each.kind === 'chain'), fields), true];
      const needsNone = OF_GRAPHS.includes(claim.kind) || ['harmless', 'sentinel', 'untilEnd', 'nonEmpty', 'isWord', 'noLeadingZero'].includes(claim.kind);
      if (this.isInDefinition(sentence, claim, subject)) return [[], true];
      if (!isAboutInput(sentence) && OF_LISTS.includes(claim.kind) && this.understood.has(claim.kind === 'permutation' ? 'distinct' : claim.kind)) return [[], true];
      if (!needsNone && this.isConditional(sentence, claim.start)) return [undefined, false];
      const isSure = says(sentence.text, language.guarantee);
      const isPlain = claim.kind === 'distinct' || !(OF_LISTS.includes(claim.kind) || OF_REMAINDERS.includes(claim.kind) || says(subject.text, language.aspects.sum));
      const isTold = isAboutInput(sentence) || needsNone || ((subject.by === 'name' || subject.by === 'nouns') && (isPlain || isSure));
      if (!isTold) return [undefined, false];
      // "The lowercase letters a and b" are not all of them.
      if (listed.some((value) => CLASSES[claim.kind]?.test(value))) return [[], true];
      if (OF_SIGN.includes(claim.kind) && subject.fields.length === 0) return [[], true];
      const isOfLetters = OF_WORDS.includes(claim.kind) || (claim.kind === 'oneOf' && /\D/.test(valuesIn(sentence, claim.groups.values ?? '').join('').replaceAll('-', '')));
      for (const field of subject.fields) if (isOfLetters && field.tokens.length === 0 && field.mention.kind !== 'integer' && !field.isCount) field.type = 'word';
      const meant = subject.by === 'phrase' && isOfLetters ? subject.fields.filter(({ type }) => type === 'word') : subject.fields;
      return [MEANINGS[claim.kind]({ claim, sentence, subject: { ...subject, fields: meant }, fields, language }), needsNone || subject.by !== 'doubt'];
    });
    const news = all.map(([limits]) => limits?.filter((limit) => isAboutInput(sentence) || this.isNews(limit)));
    for (const [at, [limits, isSure]] of all.entries()) {
      const { kind } = sentence.claims[at];
      if (limits?.length && isAboutInput(sentence)) this.understood.add(kind === 'permutation' ? 'distinct' : kind);
      this.stated.push({ sentence, limits: news[at] ?? [], isWhole: isSure && limits !== undefined });
    }
  }

  /** "0 is a wall and 1 is free" lists all the values of a field that has no other limit. */
  private readLegend(field: Field, told: readonly Claiming[]): void {
    if (field.isCount || this.has(field, 'values') || (field.type !== 'word' && this.has(field, 'left'))) return;
    const place = field.mention.place?.sentence;
    const next = this.fields.find(({ part, row }) => part.id > field.part.id && row !== field.row)?.mention.place?.sentence;
    const ofInput = told.filter(isAboutInput);
    const own = ofInput.slice(Math.max(0, ofInput.indexOf(place as Claiming)), next && next !== place ? ofInput.indexOf(next) : undefined);
    const shown = new Set(field.type === 'word' ? field.tokens.join('') : field.tokens);
    for (const sentences of [own, ofInput, ...told.filter(({ section }) => section === 'story').map((each) => [each]), told.filter(({ section }) => section === 'story')]) {
      const listed = sentences.flatMap((sentence) =>
        this.language.legends.flatMap((pattern) => [...sentence.text.matchAll(pattern)].flatMap(({ groups }) => valuesIn(sentence, groups?.values ?? ''))),
      );
      const isName = (value: string): boolean => !shown.has(value) && this.fields.some(({ mention }) => mention.name?.base === value);
      const isWords = field.type === 'word' && field.tokens.length > 0 && field.tokens.every((token) => token.length > 1 && listed.includes(token));
      const isAlike = (value: string): boolean =>
        isWords ? /^\S{2,}$/.test(value) : field.type === 'word' || field.tokens.length === 0 ? (value.length === 1 || value === '-1') && (shown.size === 0 || [...shown].some((letter) => classOf(letter) === classOf(value))) : /^-?\d$/.test(value);
      const values = [...new Set(listed)].filter((value) => isAlike(value) && !isName(value));
      const covers = field.tokens.length > 0 ? isWords || [...shown].every((value) => values.includes(value)) : sentences === own && (field.mention.kind !== 'integer' || values.every((value) => /\d/.test(value)));
      if (!covers || values.length < 2 || values.length > MOST_IN_LEGEND) continue;
      if (values.some((value) => /^\D$/.test(value))) field.type = 'word';
      const isFromInput = sentences.every(isAboutInput);
      const kept = isFromInput || isWords ? values : values.filter((value) => shown.has(value));
      this.stated.push({ sentence: place ?? sentences[0], limits: limitsOfValues(field, kept), isWhole: kept.length === values.length });
      return;
    }
  }
}

const classOf = (letter: string): number => [/\d/, /[a-z]/].findIndex((pattern) => pattern.test(letter));
