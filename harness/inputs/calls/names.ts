// Names for the fields, from what the validator calls them.

import { RULES } from '../../format/notation/rules/index.js';
import { LIST_FUNCTIONS } from '../../format/notation/syntax.js';

/** The notation gives these a meaning of its own. */
const RESERVED = [
  ...'i j u v w kind tree graph perm blank abs gcd and or not in from rooted multi simple directed acyclic'.split(' '),
  ...LIST_FUNCTIONS,
  ...Object.keys(RULES),
];
const UNNAMED = 'value';
const ASSIGNED = /([A-Za-z]\w*)(?:\[[^=]*\])?\s*=[^=]*\b(?:read|Int|Spaced|Float|Line)/;

/** `lines` are those of the validator's source, where a value with no name may be given to a variable. */
export function nameOf(site: string, lines: readonly string[], taken: ReadonlySet<string>): string {
  const [, given, line] = /^(.*)@(\d+)/.exec(site) ?? [];
  const called = given === UNNAMED ? ASSIGNED.exec(lines[+line - 1] ?? '')?.[1] : given;
  const stem = /[A-Za-z]+(?:_[A-Za-z]{2,})*/.exec(called ?? '')?.[0] ?? 'a';
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}${number}`;
    if (!taken.has(name) && !RESERVED.includes(name)) return name;
  }
}
