// What a program in C, C++ or Java reads, from `main` on.

import { codeOnly, SLASH_SYNTAX } from '../../../build/repair.js';
import { closing, loopOf, perhaps, type Read, splitOutside, UNKNOWN, valueInto } from './read.js';

const FUNCTION = /\b(?!(?:if|for|while|switch|catch)\b)(\w+)\s*\(([^(){};]*)\)\s*(?:const\s*|throws[\w\s,.]+)?\{/g;
/** Calls that give the next token or line. */
const TAKES = /\b(next(?:Int|Long|Double|Token|Line|BigInteger)?|readLine|getchar(?:_unlocked)?)\s*\(/;
/** Calls that store what they read, and the first of their arguments that is a target. */
const STORES: Readonly<Record<string, number>> = { scanf: 1, scanf_s: 1, getline: 1, gets: 0 };
const MOST_CALLS_DEEP = 4;

class Source {
  private readonly functions = new Map<string, { parameters: string; body: string }>();
  private readonly calling: string[] = [];
  private readonly known = new Map<string, Read[]>();

  constructor(code: string) {
    for (const { 0: head, 1: name, 2: parameters, index } of code.matchAll(FUNCTION)) {
      const open = index + head.length - 1;
      this.functions.set(name, { parameters, body: code.slice(open + 1, closing(code, open)) });
    }
  }

  readsOfCall(name: string): Read[] {
    const called = this.functions.get(name);
    if (!called || this.calling.includes(name) || this.calling.length > MOST_CALLS_DEEP) return [];
    this.calling.push(name);
    const reads = this.known.get(name) ?? this.block(called.body);
    this.calling.pop();
    this.known.set(name, reads);
    return reads;
  }

  private block(code: string): Read[] {
    const reads: Read[] = [];
    for (let at = 0; at < code.length; ) {
      const [more, end] = this.statement(code, at);
      reads.push(...more);
      at = end;
    }
    return reads;
  }

  /** The reads of the statement that starts at `from`, and where it ends. */
  private statement(code: string, from: number): [Read[], number] {
    const [lead, word = ''] = /^\s*(\w+)?\s*/.exec(code.slice(from, from + 400)) ?? [''];
    const open = from + lead.length;
    if (code[open] === '{' && ['', 'try', 'finally'].includes(word)) {
      const end = closing(code, open);
      return [this.block(code.slice(open + 1, end)), end + 1];
    }
    if (word === 'else' || word === 'do') {
      const [body, end] = this.statement(code, open);
      return [word === 'do' ? loopOf('', body) : perhaps(body), end];
    }
    // A macro such as `rep(i, n)` is followed by its statement, as `for` is.
    const isLoop = /^(for|while|_?(rep|for|loop)\w{0,2})$/i.test(word);
    if (code[open] === '(' && (isLoop || ['if', 'switch', 'catch'].includes(word))) {
      const close = closing(code, open);
      const head = code.slice(open + 1, close);
      const [body, end] = this.statement(code, close + 1);
      return [isLoop ? this.loop(head, body) : [...this.expression(head), ...perhaps(body)], end];
    }
    let end = from;
    while (end < code.length && code[end] !== ';') end = '([{'.includes(code[end]) ? closing(code, end) + 1 : end + 1;
    return [this.expression(code.slice(from, end)), end + 1];
  }

  private loop(head: string, body: readonly Read[]): Read[] {
    const [first, ...others] = splitOutside(head, ';');
    if (others.length > 0)
      return [...this.expression(first), ...loopOf(head, [...this.expression(others[0]), ...body])];
    const [, item, list] = /(\w+)\s*:\s*(\w+)\s*$/.exec(head) ?? [];
    const asItem = (read: Read): Read =>
      item && read.kind !== 'unknown'
        ? read.kind === 'loop'
          ? { ...read, body: read.body.map(asItem) }
          : read.name === item
            ? { kind: 'value', name: list, isItem: true }
            : read
        : read;
    return loopOf(head, [...this.expression(head), ...body].map(asItem));
  }

  private expression(code: string): Read[] {
    const parts = [',', '&&', '||'].reduce((all, sign) => all.flatMap((part) => splitOutside(part, sign)), [code]);
    return parts.flatMap((part) => this.part(part));
  }

  private part(code: string): Read[] {
    const stream = /\bcin\b[^>]*>>/.exec(code);
    if (stream && !code.includes('{'))
      return splitOutside(code.slice(stream.index), '>>')
        .slice(1)
        .filter((target) => !/\bws\b/.test(target))
        .map((target) => valueInto(target.replace(/\)[^\]]*$/, '')));
    // A tokenizer only holds the line whose tokens are read next.
    if (/\bStringTokenizer\s*\(/.test(code)) return [];
    const [, target, assigned] = /^([^=(]*[^=(<>!+*-])=(?!=)(.*)$/s.exec(code) ?? [];
    const calls = [...code.matchAll(/\b(\w+)\s*(?:<[\w\s]*>)?\s*\(/g)];
    const takes = calls.filter(([call, name]) => TAKES.test(call) || this.isReader(name));
    if (/\.split\s*\(/.test(code) && takes.length > 0) return [UNKNOWN];
    if (assigned !== undefined && takes.length === 1) return [valueInto(target)];
    return calls.flatMap(({ 0: call, 1: name, index }) => {
      const open = index + call.length - 1;
      const given = splitOutside(code.slice(open + 1, closing(code, open)), ',');
      if (Object.hasOwn(STORES, name)) return given.slice(STORES[name]).map(valueInto);
      if (this.isReader(name) && given[0].trim() !== '') return given.map(valueInto);
      return TAKES.test(call) || this.isReader(name) ? [{ kind: 'value' }] : this.readsOfCall(name);
    });
  }

  /** A program's own way to read a number, which returns the number or stores it through a parameter. */
  private isReader(name: string): boolean {
    const called = this.functions.get(name);
    if (!called || !/^(read\w*|next\w*|get_?(int|num)\w*|scan\w*|rd|ri|in|ni|nl)$/i.test(name)) return false;
    return /\breturn\s*[^\s;]/.test(called.body) || /&\s*(\.\.\.\s*)?\w+\s*$/.test(called.parameters);
  }
}

/** Preprocessor lines go, since they are no statements. */
export const readsInBraces = (source: string): Read[] =>
  new Source(codeOnly(source, SLASH_SYNTAX).replace(/^\s*#(?:.*\\\r?\n)*.*$/gm, '')).readsOfCall('main');
