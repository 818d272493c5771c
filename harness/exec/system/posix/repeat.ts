import type { Shell, Standalone } from '../shell.js';
import { quote } from './quote.js';

/** Passes lines on, and shows them. */
const SHOW = `show() { while IFS= read -r l || [ -n "$l" ]; do printf '%s: %s\\n' "$1" "$l" >&2; printf '%s\\n' "$l"; done; }`;

/** Fills a temporary folder, and names it in `variable`. */
const filling = (variable: string, { copies }: Standalone): string =>
  [
    `${variable}=$(mktemp -d)`,
    ...copies.map(
      ({ from, to, isFolder }) => `cp ${isFolder ? `-R ${quote(from)}/.` : quote(from)} "$${variable}"/${quote(to)}`,
    ),
  ].join(' && ');

export const repeat: Shell['repeat'] = (program, partner) => {
  const run = `(${filling('d', program)} && cd "$d" && ${program.line})`;
  if (typeof partner === 'string') return { command: `${run} < ${partner}`, files: {} };
  const interactor = `${filling('i', partner)} && mkfifo "$i"/pipe && (cd "$i" && ${partner.line}) < "$i"/pipe`;
  return { command: `(${SHOW}; ${interactor} | show interactor | ${run} | show '   program' > "$i"/pipe)`, files: {} };
};
