// A statement as sentences. Each formula and each quotation is one character there, a *mark*, so that a phrase can
// be a regular expression.

import type { Language } from '../languages/language.js';
import type { Section, Statement } from '../statement.js';
import { type Chain, type Term, type Variable, variablesIn } from './formula.js';
import { MARKS, MOST_MARKS } from './marks.js';
import { FormulaReader } from './parse-formula.js';
import { lostExponentsOf, namesIn, withExponents, withSubscripts } from './repair.js';

export type Marked = (Term | Chain | { readonly kind: 'quotation' }) & { readonly source: string };

export interface Sentence {
  /** As the statement has it. */
  readonly source: string;
  readonly section: Section;
  /** Sentences of one paragraph have the same. */
  readonly block: number;
  readonly text: string;
  readonly marked: readonly Marked[];
}

const QUOTATION = /`([^`]{1,40})`|"([^"]{1,40})"|«([^»]{1,40})»|(?<![A-Za-z])'([^']{1,24})'(?![A-Za-z])/y;
const ENDING =
  /(?<=[^\s.\d][.?!]|[^.]\d\.|[^\s.] \.)(?<!\b(?:[a-z]\.[a-z]|[Mm]rs?|etc|resp)\.)(?:\s+(?![a-z]{2})|(?<=\)\.)\s+|(?=\()|(?<=\p{Lo}\.)(?=\p{Lo}))/u;

export const markedAt = ({ marked }: Sentence, mark: string | undefined): Marked | undefined =>
  mark && mark >= '\uE000' && mark < '\uF000' ? marked[mark.charCodeAt(0) % MOST_MARKS] : undefined;

export const markedIn = (sentence: Sentence, text: string): Marked[] =>
  [...text].flatMap((mark) => markedAt(sentence, mark) ?? []);

export const variablesAmong = (sentence: Sentence, text: string): Variable[] =>
  markedIn(sentence, text).flatMap((each) =>
    each.kind === 'chain' || each.kind === 'quotation' ? [] : variablesIn(each),
  );

export function termAt(sentence: Sentence, mark: string | undefined): Term | undefined {
  const found = markedAt(sentence, mark);
  return found?.kind === 'chain' || found?.kind === 'quotation' ? undefined : found;
}

function markedFrom(text: string, at: number, names: ReadonlySet<string>): [Marked, end: number] | undefined {
  QUOTATION.lastIndex = at;
  const quoted = QUOTATION.exec(text);
  if (quoted) {
    const source = (quoted.slice(1).find(Boolean) as string).replace(/^(["'`])(.+)\1$/, '$2');
    return [{ kind: 'quotation', source }, at + quoted[0].length];
  }
  if (/[A-Za-z\d]['’]?$/.test(text.slice(Math.max(0, at - 2), at)) || text.startsWith('- ', at) !== isSign(text, at))
    return undefined;
  const reader = new FormulaReader(text, names, at);
  const found = reader.chain() ?? reader.item();
  return found && found.kind !== 'dots' ? [{ ...found, source: text.slice(at, reader.at) }, reader.at] : undefined;
}

/** A dash with a space after it is a minus only where a formula must start. */
const isSign = (text: string, at: number): boolean =>
  text.startsWith('- ', at) &&
  (/[(,;] ?$/.test(text.slice(Math.max(0, at - 2), at)) ||
    (/^- [1-9][\d^{}*]* ?[≤<]/.test(text.slice(at)) && /[a-z]{2} $/.test(text.slice(0, at))));

function withMarks(plain: string, names: ReadonlySet<string>): Pick<Sentence, 'text' | 'marked'> {
  const marked: Marked[] = [];
  let text = '';
  for (let at = 0; at < plain.length; ) {
    const mayStart = marked.length < MOST_MARKS && /[-\w({|∑`"«']/.test(plain[at]);
    const [found, end] = (mayStart && markedFrom(plain, at, names)) || [undefined, at + 1];
    if (found) {
      const isName = found.kind === 'variable' || found.kind === 'series' || found.kind === 'tuple';
      const kind = isName ? 'V' : found.kind === 'chain' ? 'C' : found.kind === 'quotation' ? 'Q' : 'N';
      text += String.fromCharCode(MARKS[kind] + marked.push(found) - 1);
    } else text += plain[at].replace(/[\uE000-\uEFFF]/, ' ');
    at = end;
  }
  return { text, marked };
}

/** Bounds in brackets often stand between two sentences. */
function withoutLeadingBrackets(sentence: string): string[] {
  let depth = 0;
  const end = [...sentence].findIndex((letter) => {
    depth += Number(letter === '(') - Number(letter === ')');
    return depth <= 0;
  });
  const [bracket, rest] = [sentence.slice(0, end + 1), sentence.slice(end + 1)];
  return sentence[0] === '(' && /[≤<≥>≠]|\p{L}{2}/u.test(bracket) && /^ \S/.test(rest)
    ? [bracket, rest.trim()]
    : [sentence];
}

/** `known` are words that are names wherever they stand. */
export function sentencesOf(
  { sections, isTypeset }: Statement,
  language: Language,
  known: readonly string[] = [],
): Sentence[] {
  const blocks = Object.entries(sections).flatMap(([section, all]) =>
    all.map((block) => ({ ...block, section: section as Section })),
  );
  const texts = blocks.map(({ text }) => text);
  const pictured = blocks.flatMap(({ isVerbatim, section, text }) =>
    isVerbatim && section === 'input' ? (text.match(/[A-Za-z]+/g) ?? []) : [],
  );
  const names = new Set([...namesIn(texts), ...pictured, ...known]);
  const isLost = lostExponentsOf(
    blocks.flatMap(({ text, section }) => (section === 'notes' ? [] : [text])),
    isTypeset,
  );
  const spelled = (source: string): string =>
    language.spellings.reduce(
      (text, [pattern, replacement]) => text.replace(pattern, replacement as string),
      withSubscripts(withExponents(source, isLost), names),
    );
  return blocks
    .filter(({ isVerbatim, section, text }) => !isVerbatim || section === 'limits' || /[≤<≥>]/.test(text))
    .flatMap(({ text, section, isVerbatim }, block) =>
      (isVerbatim ? text.split('\n') : text.replace(/\s+/g, ' ').split(ENDING))
        .flatMap((sentence) => withoutLeadingBrackets(sentence.trim()))
        .filter((source) => /[\p{L}\d]/u.test(source))
        .map((source) => ({ source, section, block, ...withMarks(spelled(source), names) })),
    );
}
