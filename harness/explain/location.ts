// The words for what --locate found, which the terminal, the Markdown and the page share.

import { counted } from '../base/text.js';
import type { FaultLocation } from '../model/location.js';
export interface LocationText {
  readonly title: string;
  /** The line before and after, as in a patch. */
  readonly diff: readonly string[];
  readonly remarks: readonly string[];
}

export function locationText({ lines, edit, partialEdit, caveat }: Omit<FaultLocation, 'candidateHash'>): LocationText {
  const [first, ...others] = lines;
  const shown = edit ?? partialEdit;
  const indent = Math.min(
    ...[shown?.before, ...(shown?.after.split('\n') ?? [])].map((line) =>
      line?.trim() ? line.search(/\S/) : Infinity,
    ),
  );
  const marked = (sign: string, text: string): string[] =>
    text === '' ? [] : text.split('\n').map((line) => `${sign}   ${line.slice(indent)}`);
  const outcome = edit
    ? `With this edit it passes all saved inputs and ${counted(edit.cases, 'new case')}${edit.largeCases > 0 ? '' : ', none of them large'}. That is evidence, and not proof.`
    : partialEdit
      ? `This edit mends this counterexample, but there is another mistake too. With it, the program still gets ${partialEdit.next.verdict}:`
      : !caveat && 'No small edit that was tried mends it.';
  return {
    title:
      first === undefined
        ? 'No line stands out'
        : `Likely at line ${first}${others.length > 0 ? ` (then ${others.join(', ')})` : ''}`,
    diff: shown ? [...marked('-', shown.before), ...marked('+', shown.after)] : [],
    remarks: [caveat, outcome].filter((remark) => typeof remark === 'string'),
  };
}
