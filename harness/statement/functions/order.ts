// The order of a function's lone numbers. One is drawn best after those that bound it from above.

import type { Passage } from './passages.js';
import type { Quantity, Sizes } from './sizes.js';
import type { Variables } from './variables.js';

/** `passages` are written with the variables. */
export function quantitiesOf(sizes: Sizes, passages: readonly Passage[], variables: Variables): Quantity[] {
  const entries = [...sizes.all];
  const all = [...new Set(entries.map(([, { quantity }]) => quantity))];
  const isSize = (own: Quantity): boolean =>
    entries.some(([key, { quantity }]) => quantity === own && key.endsWith('.length'));
  const texts = passages.filter(({ section }) => section === 'limits').map(({ text }) => text);
  const isBelow = (low: Quantity, high: Quantity): boolean => {
    const pattern = new RegExp(`${variables.of(low.name)}\\b[^;.]*[≤<][^≤<;.]*${variables.of(high.name)}\\b`);
    return texts.some((text) => pattern.test(text));
  };
  const ordered: Quantity[] = [];
  const seen = new Set<Quantity>();
  const place = (quantity: Quantity): void => {
    if (seen.has(quantity)) return;
    seen.add(quantity);
    // Two plain numbers, as in `l ≤ r`, keep the signature's order.
    const isBounded = (other: Quantity): boolean =>
      isSize(other) || all.some((size) => isSize(size) && isBelow(other, size));
    for (const other of all) if (isBelow(quantity, other) && (isSize(quantity) || isBounded(other))) place(other);
    ordered.push(quantity);
  };
  for (const quantity of all.toSorted((a, b) => Number(a.kind === 'length') - Number(b.kind === 'length')))
    place(quantity);
  return ordered;
}
