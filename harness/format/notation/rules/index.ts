// The table of rules. The parser, the printer and the compiler know a rule only through its entry here.

import type { Scope } from '../scope.js';
import type { Item, RuleItem } from '../syntax.js';
import type { Rule } from './call.js';
import { Call } from './call.js';
import { connected } from './connected.js';
import { distinct, ordered, unordered } from './distinct.js';
import { border, diagonal, once, symmetric } from './grids.js';
import { membership } from './membership.js';
import { convex, polygon, turning } from './polygons.js';
import { prime } from './prime.js';
import { balanced, trimmed, words } from './text.js';
import { parents, rooted } from './trees.js';
import { walk } from './walk.js';

export const RULES: Record<string, Rule> = {
  distinct,
  unordered,
  sorted: ordered('sorted'),
  descending: ordered('descending'),
  in: membership('in'),
  'not in': membership('not in'),
  from: membership('from'),
  once,
  border,
  diagonal,
  symmetric,
  connected,
  rooted,
  parents,
  balanced,
  trimmed,
  words,
  walk,
  prime,
  polygon,
  convex,
  clockwise: turning('clockwise'),
  counterclockwise: turning('counterclockwise'),
};

export function compileRule(item: RuleItem & Item, scope: Scope): void {
  const { example, operands, compile } = RULES[item.name];
  const call = new Call(item, scope, example);
  const { length } = item.operands;
  if (length < operands[0] || length > operands[1])
    call.fail(`${item.name} has too ${length < operands[0] ? 'few' : 'many'} operands`);
  compile(call);
}
