// What a Python program reads.

import { codeOnly, HASH_SYNTAX } from '../../../build/repair.js';
import { closing, loopOf, perhaps, type Read, splitOutside, UNKNOWN, valueInto } from './read.js';

interface Statement {
  readonly code: string;
  readonly indent: number;
  readonly body: Statement[];
}

const WHOLE_INPUT = /\.read(lines)?\s*\(|\bopen\s*\(\s*0/;
const COMPOUND = /^(for|while|if|elif|else|def|try|except|finally|with|class)\b/;

function statementsOf(code: string): Statement[] {
  const open: Statement[] = [{ code: '', indent: -1, body: [] }];
  for (const line of splitOutside(code.replace(/\\\r?\n/g, ' '), '\n').filter((each) => each.trim())) {
    const indent = line.search(/\S/);
    while (open[open.length - 1].indent >= indent) open.pop();
    const [head, ...rest] = COMPOUND.test(line.trim()) ? splitOutside(line, ':') : [undefined, line];
    const simple = splitOutside(rest.join(':'), ';').map((each) => ({ code: each.trim(), indent, body: [] }));
    const compound =
      head === undefined ? undefined : { code: head.trim(), indent, body: simple.filter((each) => each.code) };
    open[open.length - 1].body.push(...(compound ? [compound] : simple));
    if (compound) open.push(compound);
  }
  return open[0].body;
}

class Source {
  /** The names that read when they are called, and whether each gives a line's tokens. */
  private readonly readers = new Map([
    ['input', false],
    ['readline', false],
    ['next', false],
  ]);
  private readonly functions = new Map<string, Statement[]>();

  block(statements: readonly Statement[]): Read[] {
    return statements.flatMap((statement) => this.statement(statement));
  }

  private callsIn(code: string): string[] {
    return [...code.matchAll(/\b(\w+)\s*\(/g)].map(([, name]) => name);
  }

  private takesIn(code: string): string[] {
    return this.callsIn(code).filter((name) => this.readers.has(name));
  }

  private splits(code: string): boolean {
    return /\.split\s*\(/.test(code) || this.takesIn(code).some((name) => this.readers.get(name));
  }

  private statement({ code, body }: Statement): Read[] {
    const [, word, name] = /^(\w*)\s*(\w*)/.exec(code) ?? [];
    if (word === 'def') {
      const isReader = body.length === 1 && /^return\b/.test(body[0].code) && this.takesIn(body[0].code).length > 0;
      if (isReader) this.readers.set(name, this.splits(body[0].code));
      else this.functions.set(name, body);
      return [];
    }
    if (word === 'for' && /\bstdin\s*$/.test(code)) return [UNKNOWN];
    if (word === 'for') return [...this.expression(code, ''), ...loopOf(code, this.block(body))];
    if (word === 'while') return loopOf(code, [...this.expression(code, ''), ...this.block(body)]);
    if (word === 'try' || word === 'with' || /^if\s+__name__/.test(code)) return this.block(body);
    if (COMPOUND.test(code))
      return word === 'class' ? [] : perhaps([...this.expression(code, ''), ...this.block(body)]);
    const [, target, assigned] = /^([^=]*[^=<>!+*-])=(?!=)(.*)$/s.exec(code) ?? [];
    if (assigned !== undefined && !/\w\s*\(/.test(target)) return this.assignment(target.trim(), assigned.trim());
    const list = /^(\w+)\.append\s*\(/.exec(code)?.[1];
    return this.expression(code, list ? `${list}[at]` : '');
  }

  private assignment(target: string, code: string): Read[] {
    if (/\.readline$|^input$|\.__next__$/.test(code) || (/^lambda\b/.test(code) && this.takesIn(code).length > 0)) {
      this.readers.set(target, this.splits(code));
      return [];
    }
    const targets = splitOutside(target.replace(/^[[(](.*)[\])]$/s, '$1'), ',').filter((each) => each.trim());
    if (!target.includes(',')) return this.expression(code, target);
    const values = splitOutside(code, ',');
    if (values.length === targets.length && values.length > 1)
      return values.flatMap((each, at) => this.expression(each, targets[at]));
    if (this.takesIn(code).length === 0 && !WHOLE_INPUT.test(code)) return this.expression(code, '');
    if (/\bzip\s*\(/.test(code)) return [UNKNOWN];
    return targets.map((each) =>
      each.includes('*') ? { kind: 'list', name: each.replace(/\W/g, '') } : valueInto(each),
    );
  }

  private expression(code: string, target: string): Read[] {
    const takes = this.takesIn(code);
    if (takes.length === 0) return this.callsIn(code).flatMap((name) => this.readsOfCall(name));
    for (const { index } of code.matchAll(/[[(]/g)) {
      const [item, ...heads] = splitOutside(
        code.slice(index + 1, closing(code, index)).replace(/(?<=[\])])for\b/g, ' for'),
        ' for ',
      );
      if (heads.length === 1 && this.takesIn(item).length > 0)
        return [
          ...this.expression(heads[0], ''),
          ...loopOf(heads[0], this.expression(item, target && `${target}[at]`)),
        ];
    }
    const read = valueInto(target);
    if (takes.length > 1) return [UNKNOWN];
    return [this.splits(code) && read.kind === 'value' ? { kind: 'list', name: read.name } : read];
  }

  /** A function that calls itself is followed once. */
  private readsOfCall(name: string): Read[] {
    const body = this.functions.get(name);
    if (!body) return [];
    this.functions.delete(name);
    const reads = this.block(body);
    // One that reads nothing need not be looked at again.
    if (reads.length > 0) this.functions.set(name, body);
    return reads;
  }
}

export const readsInPython = (source: string): Read[] =>
  new Source().block(statementsOf(codeOnly(source, HASH_SYNTAX)));
