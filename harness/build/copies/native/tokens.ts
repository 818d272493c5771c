// A C or C++ source as tokens, which can be respelled one by one while every line keeps its number.

export interface Token {
  /** As the author wrote it. */
  readonly text: string;
  /** The spaces and comments before it. */
  readonly gap: string;
  /** The word after `#` on its line, if it is part of a directive. */
  readonly directive?: string;
  /** Which directive it is part of, counted from 1. Code has 0. */
  readonly part: number;
  /** The copy has `before`, `spelled` and `after` in its place. */
  before: string;
  spelled: string;
  after: string;
}

/** The tokens from `from` up to `to`, which is left out. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

const GAP = /(?:\s|\\\r?\n|\/\/(?:\\\r?\n|.)*|\/\*[\s\S]*?\*\/)*/y;
const TOKEN = new RegExp(
  [
    /(?:u8|[uUL])?R"([^\s(]*)\([\s\S]*?\)\1"/,
    /"(?:\\[\s\S]|[^"\\\n])*"/,
    /'(?:\\.|[^'\\\n])*'/,
    /\.?\d(?:[eEpP][+-]|'?\w|\.)*/,
    /[\w$\u0080-\uffff]+/,
    /<<=?|>>=?|->|::|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]=|[\s\S]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);
const CLOSING: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export const isName = (text: string): boolean => /^[A-Za-z_$\u0080-\uffff][\w$\u0080-\uffff]*$/.test(text);
export const isNumber = (text: string): boolean => /^\.?\d/.test(text);
export const placesIn = ({ from, to }: Span): number[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, at) => from + at);

export class Tokens {
  readonly all: Token[] = [];
  private readonly partners = new Map<number, number>();
  private readonly parents: number[] = [];
  private readonly places = new Map<string, number[]>();
  private readonly lastGap: string;

  constructor(source: string) {
    const read = (pattern: RegExp, at: number): string => {
      pattern.lastIndex = at;
      return pattern.exec(source)?.[0] ?? '';
    };
    let directive: string | undefined;
    let directives = 0;
    let gap = read(GAP, 0);
    for (let at = gap.length; at < source.length; at += gap.length) {
      const text = read(TOKEN, at);
      at += text.length;
      const startsLine = this.all.length === 0 || gap.replace(/\\\r?\n|\/\*[\s\S]*?\*\//g, '').includes('\n');
      if (startsLine) directive = text === '#' ? read(TOKEN, at + read(GAP, at).length) : undefined;
      if (startsLine && directive) directives++;
      this.all.push({ text, gap, directive, part: directive ? directives : 0, before: '', spelled: text, after: '' });
      gap = read(GAP, at);
    }
    this.lastGap = gap;
    this.index();
  }

  /** The brackets of a directive pair only with each other. */
  private index(): void {
    const opened = new Map<number, number[]>();
    for (const [at, { text, part, directive }] of this.all.entries()) {
      const open = opened.get(part) ?? [];
      opened.set(part, open);
      const last = open.at(-1) ?? -1;
      if (last >= 0 && CLOSING[this.text(last)] === text) {
        this.partners.set(last, at).set(at, last);
        open.pop();
      }
      this.parents.push(open.at(-1) ?? -1);
      if (Object.hasOwn(CLOSING, text)) open.push(at);
      if (directive && directive !== 'define') continue;
      if (!this.places.has(text)) this.places.set(text, []);
      this.places.get(text)?.push(at);
    }
  }

  text(at: number): string {
    return this.all[at]?.text ?? '';
  }

  texts(span: Span): string[] {
    return placesIn(span).map((at) => this.text(at));
  }

  /** Where a matching token stands in code or in a macro. */
  find(wanted: RegExp | string): number[] {
    if (typeof wanted === 'string') return this.places.get(wanted) ?? [];
    return [...this.places].flatMap(([text, places]) => (wanted.test(text) ? places : [])).sort((a, b) => a - b);
  }

  has(wanted: RegExp | string): boolean {
    return this.find(wanted).length > 0;
  }

  /** The bracket that pairs with this one. Any other token is its own partner. */
  partner(at: number): number {
    return this.partners.get(at) ?? at;
  }

  /** The bracket that was opened last before a token and is still open, or -1. */
  parent(at: number): number {
    return this.parents[at] ?? -1;
  }

  /** What stands between the commas in the brackets that open at `open`. */
  itemsIn(open: number): Span[] {
    const close = this.partner(open);
    const items: Span[] = [];
    for (let at = open + 1, from = at; at <= close; at++) {
      if (at < close && this.text(at) !== ',') at = Math.max(at, this.partner(at));
      else {
        if (at > from) items.push({ from, to: at });
        from = at + 1;
      }
    }
    return items;
  }

  /** The arguments of a call of the name at `at`. There are none if it is no call, or the call of a method. */
  argumentsOf(at: number): Span[] {
    return this.text(at + 1) === '(' && !this.isMember(at) ? this.itemsIn(at + 1) : [];
  }

  isMember(at: number): boolean {
    return ['.', '->'].includes(this.text(at - 1));
  }

  isMacroName(at: number): boolean {
    return this.text(at - 1) === 'define' && this.text(at - 2) === '#';
  }

  /** Whether the program has a function or a macro of its own by this name. */
  defines(name: string): boolean {
    const hasBody = (at: number): boolean =>
      this.text(at + 1) === '(' && /^(\{|const|noexcept)$/.test(this.text(this.partner(at + 1) + 1));
    return this.find(name).some((at) => this.isMacroName(at) || hasBody(at));
  }

  /** The rest of the directive or the statement from `from` on, without the semicolon. */
  restFrom(from: number): Span {
    const { part } = this.all[from - 1] ?? {};
    let to = from;
    while (to < this.all.length && this.all[to].part === part && this.text(to) !== ';' && this.partner(to) >= to)
      to = this.partner(to) + 1;
    return { from, to };
  }

  wrap({ from, to }: Span, before: string, after: string): void {
    this.all[from].before = before + this.all[from].before;
    this.all[to - 1].after += after;
  }

  /** Spells a span as one text. Its line breaks stay. */
  replace(span: Span, text: string): void {
    for (const at of placesIn(span)) this.all[at].spelled = at === span.from ? text : '';
  }

  /** A span as the copy has it, on one line. */
  spelling(span: Span): string {
    return this.all
      .slice(span.from, span.to)
      .map(({ gap, before, spelled, after }) => (gap && ' ') + before + spelled + after)
      .join('')
      .trim();
  }

  toString(): string {
    return this.all.map(({ gap, before, spelled, after }) => gap + before + spelled + after).join('') + this.lastGap;
  }
}
