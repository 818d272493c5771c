// Which fields a claim is about: those that its sentence names, describes, or has just spoken of.

import type { Language } from '../languages/language.js';
import type { Claim, Claiming } from '../text/claims.js';
import type { Variable } from '../text/formula.js';
import { phrase, says, without } from '../text/marks.js';
import { variablesAmong } from '../text/sentences.js';
import { fieldsNamed } from './expressions.js';
import type { Field } from './field.js';

export interface Subject {
  readonly fields: readonly Field[];
  /** How they were found. Of `nearness` the words said nothing, and `doubt` goes against them. */
  readonly by: 'name' | 'phrase' | 'nouns' | 'nearness' | 'doubt';
  /** The words that say what of the fields is meant. */
  readonly text: string;
}

const NUMBER = phrase('{N}');
const REACH = 20;
const NAME_AT_END = phrase('{V}[^ ]? *$');
const NAME_AHEAD = phrase('^[^,.;(]{0,12}?{V}(?:[^ ]? ?(?:and )?{V})*');

const isAlike = (a: string, b: string): boolean =>
  a === b ||
  (Math.min(a.length, b.length) > 1 &&
    !/^[a-z]{1,3}$/.test(a.length < b.length ? a : b) &&
    (a.includes(b) || b.includes(a)));

/** The last noun of a phrase is mostly the one that it is about. */
export function describedBy(nouns: readonly string[], fields: readonly Field[]): Field[] {
  const scores = fields.map(({ mention }) =>
    nouns.reduce(
      (sum, noun, at) =>
        sum + (mention.nouns.some((own) => isAlike(own, noun)) ? (at === nouns.length - 1 ? 1.5 : 1) : 0),
      0,
    ),
  );
  return fields.filter((_, at) => scores[at] > 0 && scores[at] === Math.max(...scores));
}

export class Subjects {
  constructor(
    private readonly fields: readonly Field[],
    private readonly sentences: readonly Claiming[],
    private readonly language: Language,
  ) {}

  /** The fields that the statement has brought in by this sentence. */
  before(sentence: Claiming): Field[] {
    const place = this.sentences.indexOf(sentence);
    const earlier = this.fields.filter(
      ({ mention }) => !mention.place || this.sentences.indexOf(mention.place.sentence) <= place,
    );
    return sentence.section === 'input' && earlier.length > 0 ? earlier : [...this.fields];
  }

  private variablesIn(sentence: Claiming, text: string): Variable[] {
    const { counts, lines } = this.language;
    const uncounted = [...Object.values(lines).flat(), ...counts].reduce(
      (rest, pattern) => rest.replace(pattern, (found, ...more) => found.replace(more.at(-1)?.count ?? '', '')),
      text,
    );
    return variablesAmong(sentence, uncounted);
  }

  private named(sentence: Claiming, text: string): Field[] {
    const fields = this.variablesIn(sentence, text).flatMap((variable) => fieldsNamed(variable, this.fields));
    // In "the i-th letter of S" and "all n values a_i", only the last name is meant.
    const lists = fields.filter(({ isMany, type }) => isMany || type === 'word');
    return [
      ...new Set(
        lists.length > 0 && fields.some(({ isCount }) => isCount) && !says(text, this.language.and) ? lists : fields,
      ),
    ];
  }

  private ofWords(sentence: Claiming, text: string, suits: (field: Field) => boolean): Subject {
    const { aspects, everything, and, kinds } = this.language;
    const nouns = this.language.nounsOf([aspects.absolute, aspects.sum].reduce(without, text));
    const named = this.named(sentence, text);
    if (
      says(text, aspects.other) &&
      !(named.length > 0 && says(text, NAME_AT_END) && nouns.every((noun) => describedBy([noun], named).length > 0))
    )
      return { fields: [], by: 'doubt', text };
    if (named.length > 0) return { fields: named, by: 'name', text };
    const all = this.before(sentence).filter(suits);
    const isOfWords = [kinds.word, kinds.text, aspects.letters].some((pattern) => says(text, pattern));
    const words = all.filter(({ type }) => type === 'word');
    const suiting = isOfWords && words.length > 0 ? words : all;
    if (says(text, everything))
      return {
        fields: suiting.filter(({ type, mention }) => type !== 'word' && !mention.isTestCount),
        by: 'nouns',
        text,
      };
    const described = text
      .split(and)
      .flatMap((part) =>
        describedBy(this.language.nounsOf(part).slice(says(part, this.language.each) ? -1 : 0), suiting),
      );
    if (described.length > 0)
      return { fields: [...new Set([...described, ...describedBy(nouns, suiting)])], by: 'nouns', text };
    if (
      (isOfWords ||
        (nouns.length === 0 &&
          words.length === all.length &&
          sentence.section === 'input' &&
          !this.fields.some(({ mention }) => mention.place?.sentence === sentence) &&
          words.every(({ isMany }) => !isMany))) &&
      words.length > 0
    )
      return { fields: words, by: 'nouns', text };
    const last = suiting.at(-1);
    const isNear = ({ row, mention }: Field): boolean =>
      row === last?.row || (!!mention.place && mention.place === last?.mention.place);
    const near = suiting.filter(isNear);
    const items = near.filter(({ isCount }) => !isCount);
    const isClear =
      nouns.length === 0 ||
      (near.length === suiting.length &&
        near.length <= 2 &&
        sentence.section !== 'story' &&
        (near.length === 1 || near.every(({ isMany }) => isMany)));
    return { fields: items.length > 0 ? items : near, by: isClear ? 'nearness' : 'doubt', text };
  }

  /** `suits` says of which fields the claim could be news. */
  of(sentence: Claiming, claim: Claim, suits: (field: Field) => boolean): Subject {
    const { text } = sentence;
    const upToClaim = (start: number): string => text.slice(start, claim.start);
    const subject = [...text.matchAll(this.language.subject)].findLast(({ index }) => index <= claim.start);
    const own = claim.groups.subject?.trim();
    const here = this.fields.filter(({ mention }) => mention.place?.sentence === sentence);
    const around = here.filter(
      ({ mention: { place } }) => place && place.start <= claim.start && claim.start <= place.end,
    );
    const isInAside =
      subject &&
      around.length > 0 &&
      subject.index > (around[0].mention.place?.start ?? 0) &&
      this.named(sentence, subject[0]).length > 0;
    if (around.length > 0 && !isInAside) return { fields: around, by: 'phrase', text: '' };
    if (own && this.language.nounsOf(own).length + this.named(sentence, own).length > 0)
      return this.ofWords(sentence, own, suits);
    const passed = here.filter(
      ({ mention: { place } }) => place && place.end <= claim.start && place.end > (subject?.index ?? -1),
    );
    if (passed.length > 0) {
      const fields = passed.filter(({ mention }) => mention.place?.start === passed.at(-1)?.mention.place?.start);
      return { fields, by: 'phrase', text: '' };
    }
    // "Distinct weights" speaks of what follows.
    const following =
      claim.kind === 'distinct' && !says(text.slice(Math.max(0, claim.start - 3), claim.end + 3), NUMBER)
        ? describedBy(
            this.language.nounsOf(text.slice(claim.end, claim.end + REACH)).slice(0, 2),
            this.fields.filter(({ isMany }) => isMany),
          )
        : [];
    if (following.length > 0 && sentence.section === 'story') return { fields: following, by: 'nouns', text: '' };
    if (claim.kind === 'distinct' && sentence.section === 'story' && !says(text, this.language.guarantee))
      return { fields: [], by: 'doubt', text: '' };
    const ahead = this.named(sentence, text.slice(claim.end).match(NAME_AHEAD)?.[0] ?? '');
    if (ahead.length > 0 && (!subject || sentence.section === 'story')) return { fields: ahead, by: 'name', text: '' };
    return this.ofWords(
      sentence,
      subject?.groups?.subject ??
        (sentence.section === 'input'
          ? claim.kind === 'bounds'
            ? text.slice(claim.end, claim.end + REACH / 2).replace(/\S*$/, '')
            : ''
          : upToClaim(0)),
      suits,
    );
  }
}
