import type { Node } from '@vscode/tree-sitter-wasm';
/** A small change to one line of a program. */
export interface LineEdit {
  readonly line: number;
  /** Whole lines. `after` may be several. */
  readonly before: string;
  readonly after: string;
  /** From 1, for the kinds that mend real mistakes most often. */
  readonly cost: number;
}

/** An edit as it is made: new text for a part of the source. */
export interface Change {
  /** The smallest part of the program that holds it. */
  readonly node: Node;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly cost: number;
  /** Whether it changes how memory is laid out or first filled, which only an ordinary build shows. */
  readonly isDeclaration?: boolean;
}

export type ProposedEdit = LineEdit & Change;

export const replacing = (node: Node, text: string, cost: number, holder: Node = node): Change => ({
  node: holder,
  start: node.startIndex,
  end: node.endIndex,
  text,
  cost,
});

export function withEdit(text: string, { line, after }: Pick<LineEdit, 'line' | 'after'>): string {
  return text
    .split('\n')
    .with(line - 1, after)
    .join('\n');
}

/** The first of the changes that give one text, and none that spans lines. */
export function asLineEdits(source: string, changes: readonly Change[]): ProposedEdit[] {
  const lines = source.split('\n');
  const starts = [0];
  for (const text of lines) starts.push(starts[starts.length - 1] + text.length + 1);
  const edits = new Map<string, ProposedEdit>();
  for (const change of changes.toSorted((a, b) => a.cost - b.cost)) {
    const line = starts.findIndex((start) => start > change.start);
    const [before, from] = [lines[line - 1], starts[line - 1]];
    const after = (before.slice(0, change.start - from) + change.text + before.slice(change.end - from)).replace(
      /^\s+$/,
      '',
    );
    const key = `${line} ${after}`;
    if (change.end <= from + before.length && after !== before && !edits.has(key))
      edits.set(key, { ...change, line, before, after });
  }
  return [...edits.values()];
}
