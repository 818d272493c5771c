import { UserError } from '../../base/errors.js';
import { exact } from '../notation/arithmetic.js';
import type { Command, LoopCommand, NumberCommand, OnLine, Place, RegexCommand, Term } from './syntax.js';
import { callOf, Real } from './syntax.js';

const TOKEN =
  /\s+|#.*|("(?:\\[\s\S]|[^"\\])*"|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?|[A-Z]+|[a-z][a-z0-9]*|[<>=!]=|&&|\|\||[\s\S])/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', '"': '"', '\\': '\\', '\n': '' };
const MOST_DEPTH = 400;

/** The loosest first. As in checktestdata itself, `&&` and `||` bind alike, from the left. */
const LEVELS = [
  ['&&', '||'],
  ['!'],
  ['<', '>', '<=', '>=', '==', '!='],
  ['+', '-'],
  ['*', '/', '%'],
  ['negate'],
  ['^'],
];
const FUNCTIONS: Record<string, number> = { MATCH: 1, STRLEN: 1, INARRAY: 2, UNIQUE: Infinity };

const textOf = (token: string): string =>
  token
    .slice(1, -1)
    .replace(/\\([0-7]{1,3})|\\([\s\S])/g, (all, octal, letter) =>
      octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[letter] ?? all),
    );

class Parser {
  private readonly tokens: { text: string; line: number }[] = [];
  private at = 0;
  private depth = 0;
  private readonly fields = new Set<string>();

  constructor(
    source: string,
    private readonly file: string,
  ) {
    let line = 1;
    for (const [all, text] of source.matchAll(TOKEN)) {
      if (text) this.tokens.push({ text, line });
      line += all.split('\n').length - 1;
    }
    this.tokens.push({ text: '', line: this.tokens.at(-1)?.line ?? 1 });
  }

  private get next(): string {
    return this.tokens[this.at].text;
  }

  private fail(wanted: string): never {
    const found = this.next ? JSON.stringify(this.next.slice(0, 30)) : 'the end';
    throw new UserError(`${this.file}:${this.tokens[this.at].line}: expected ${wanted}, and found ${found}`);
  }

  private take(...texts: string[]): string | undefined {
    return texts.includes(this.next) ? this.tokens[this.at++].text : undefined;
  }

  private expect(text: string): void {
    if (!this.take(text)) this.fail(text);
  }

  private within<T>(open: string, read: () => T, close: string): T {
    this.expect(open);
    const inside = read();
    this.expect(close);
    return inside;
  }

  private nested<T>(read: () => T): T {
    if (++this.depth > MOST_DEPTH) this.fail('less nesting');
    const inside = read();
    this.depth--;
    return inside;
  }

  private list<T>(read: () => T): T[] {
    const all = [read()];
    while (this.take(',')) all.push(read());
    return all;
  }

  private afterComma<T>(read: () => T): T {
    this.expect(',');
    return read();
  }

  private optional<T>(read: () => T): T | undefined {
    return this.take(',') ? read() : undefined;
  }

  private place = (): Place => {
    if (!/^[a-z]/.test(this.next)) this.fail('a variable');
    const name = this.tokens[this.at++].text;
    return {
      kind: 'variable',
      name,
      indices: this.next === '[' ? this.within('[', () => this.list(this.term), ']') : [],
    };
  };

  private operand(): Term {
    const { next } = this;
    if (next === '(') return this.within('(', this.term, ')');
    if (this.take('-'))
      return callOf(
        'negate',
        this.nested(() => this.operand()),
      );
    if (this.take('ISEOF')) return callOf(next);
    if (Object.hasOwn(FUNCTIONS, next)) {
      this.at++;
      const operands = this.within('(', () => this.list(this.term), ')');
      const arrays = next === 'UNIQUE' ? operands : next === 'INARRAY' ? operands.slice(1) : [];
      if (![Infinity, operands.length].includes(FUNCTIONS[next]) || arrays.some(({ kind }) => kind !== 'variable'))
        this.fail(`other arguments of ${next} before this`);
      return callOf(next, ...operands);
    }
    if (!/^(\d|"[\s\S])/.test(next)) return /^[a-z]/.test(next) ? this.place() : this.fail('a value');
    if (/^0\d+$/.test(next)) this.fail('a number with no leading zero');
    this.at++;
    return {
      kind: 'constant',
      value: next[0] === '"' ? textOf(next) : /^\d+$/.test(next) ? exact(BigInt(next)) : new Real(Number(next)),
    };
  }

  private termAt(level: number): Term {
    if (level === LEVELS.length) return this.operand();
    const [first] = LEVELS[level];
    if (first === '!' || first === 'negate')
      return this.take(first === '!' ? '!' : '-')
        ? callOf(
            first,
            this.nested(() => this.termAt(level)),
          )
        : this.termAt(level + 1);
    let left = this.termAt(level + 1);
    for (let sign = this.take(...LEVELS[level]); sign; sign = this.take(...LEVELS[level]))
      left = callOf(sign, left, this.termAt(level + 1));
    return left;
  }

  private term = (): Term => this.nested(() => this.termAt(0));

  private number(word: string): NumberCommand {
    const [min, max] = [this.term(), this.afterComma(this.term)];
    const decimals =
      word === 'FLOATP' ? ([this.afterComma(this.term), this.afterComma(this.term)] as const) : undefined;
    const target = this.optional(this.place);
    const notation =
      word === 'INT'
        ? undefined
        : this.optional(() => this.take('FIXED', 'SCIENTIFIC') ?? this.fail('FIXED or SCIENTIFIC'));
    return { kind: word === 'INT' ? 'integer' : 'float', min, max, decimals, target, notation };
  }

  private loop(word: string): LoopCommand {
    this.expect('(');
    const target = word.endsWith('I') ? this.place() : undefined;
    const term = target ? this.afterComma(this.term) : this.term();
    const separator = this.optional(this.command);
    this.expect(')');
    const body = this.block();
    this.expect('END');
    return { kind: word.startsWith('REP') ? 'repeat' : 'while', term, target, separator, body };
  }

  private command = (): Command => {
    const { text: word, line } = this.tokens[this.at];
    const number = this.at;
    const named = <T extends object>(command: T): T & OnLine => {
      const name =
        ('target' in command && !('body' in command) && (command.target as Place | undefined)?.name) ||
        `${word} of line ${line}`;
      const field = this.fields.has(name) ? `${name}@${number}` : name;
      this.fields.add(name);
      return { ...command, line, field };
    };
    const bracketed = <T>(read: () => T): T => this.within('(', read, ')');
    if (this.take('SPACE', 'NEWLINE'))
      return named({ kind: 'text', term: { kind: 'constant', value: word === 'SPACE' ? ' ' : '\n' } } as const);
    if (this.take('EOF')) return named({ kind: 'end' } as const);
    if (this.take('INT', 'FLOAT', 'FLOATP')) return named(bracketed(() => this.number(word)));
    if (this.take('STRING', 'ASSERT'))
      return named({ kind: word === 'STRING' ? 'text' : 'assert', term: bracketed(this.term) } as const);
    if (this.take('REGEX'))
      return named(
        bracketed((): RegexCommand => ({ kind: 'regex', pattern: this.term(), target: this.optional(this.place) })),
      );
    if (this.take('UNSET'))
      return named({ kind: 'unset', names: bracketed(() => this.list(() => this.place().name)) } as const);
    if (this.take('SET')) {
      const assignment = (): [Place, Term] => {
        const place = this.place();
        this.expect('=');
        return [place, this.term()];
      };
      return named({ kind: 'set', assignments: bracketed(() => this.list(assignment)) } as const);
    }
    if (this.take('REP', 'REPI', 'WHILE', 'WHILEI')) return named(this.nested(() => this.loop(word)));
    if (!this.take('IF')) this.fail('a command');
    const [term, body, otherwise] = [bracketed(this.term), this.block(), this.take('ELSE') ? this.block() : []];
    this.expect('END');
    return named({ kind: 'if', term, body, otherwise } as const);
  };

  private block(): Command[] {
    const commands: Command[] = [];
    while (!['', 'END', 'ELSE'].includes(this.next)) commands.push(this.nested(this.command));
    return commands;
  }

  program(): Command[] {
    const commands = this.block();
    return this.next === '' ? commands : this.fail('a command');
  }
}

/** Throws `UserError`, naming the file and its line. */
export const parseChecktestdata = (source: string, file: string): Command[] => new Parser(source, file).program();
