// Puts back what copying a page takes from its formulas: exponents, subscripts and signs.

const LOST_EXPONENT = /(?<![\d^_.,{]|\^-|\d )(10)([3-9]|1[0-8])(?![\d^]|[.,]\d| \d{3})/g;
const LOST_POWER_OF_TWO =
  /(?<![\d^_.,{])(2)(3[012]|6[0-4])(?![\d^]|[.,]\d)(?:(?= ?- ?1\b)|(?<=(?:[<-] ?)\d{3})|(?<=231|263))/g;
const WORD = '[A-Za-z]+';
const SERIES = /\b([A-Za-z])([012])((?:,? ?\1\d)*),? ?\.{2,},? ?\1(\d?[A-Za-z]\b(?: ?[-+] ?\d)?|\d+)/g;

/** The words that stand in comparisons, and so are names. */
export function namesIn(texts: readonly string[]): Set<string> {
  const compared = new RegExp(
    `[≤<] ?\\|?(${WORD}(?:[ |]*[,*+] ?\\|?${WORD})*)\\|? ?(?=[≤<])|(?<=^|[(,;] ?)([A-Za-z]{2}) ?[≤≥≠]`,
    'g',
  );
  const lists = texts.flatMap((text) => [...text.matchAll(compared)].map(([, list, lone]) => list ?? lone));
  const products = texts.flatMap((text) => text.match(/(?<=[≤<] ?)(?:[A-Z]{2}|[mn]{2})\b/g) ?? []);
  return new Set([...lists.flatMap((list) => list.match(/[A-Za-z]+/g) ?? []), ...products]);
}

/** Where a statement has kept its exponents, 105 is 105. It may have lost only some, if it has lost subscripts too. */
export function lostExponentsOf(texts: readonly string[], isTypeset = false): (power: string) => boolean {
  if (isTypeset) return () => false;
  // People type a modulus by hand.
  const all = texts.join('\n').replace(/10\^\{?9\}? ?\+ ?[79]/g, '');
  const hasLost = !/\b(10|2)\^/.test(all) || /[≤<] ?[a-z]i\b|\b[a-z]1, [a-z]2, \.\./.test(all);
  return (power) => hasLost || all.replace(/[{}]/g, '').includes(power);
}

export function withExponents(text: string, isLost: (power: string) => boolean): string {
  const raised = (whole: string, base: string, exponent: string): string =>
    isLost(`${base}^${exponent}`) ? `${base}^{${exponent}}` : whole;
  const joined = text
    .replace(/(?<![\d.,_^])\d{1,3}(?:,\d{3})+(?!\d)/g, (number) => number.replaceAll(',', ''))
    .replace(/(?<![\d.,_^])[1-9]\d{0,2}(?: (?:0\d\d|\d00))(?: \d{3})*(?!\d)/g, (number) => number.replaceAll(' ', ''))
    .replace(
      /(?<=\d)\.(?=10\^)|(?<=[\d] ?)[xX](?= ?10\^?\d)|(?<=\b[A-Z\d] ?)x(?= ?[A-Z]\b)|(?<=[≤=] [A-Z]) (?=[A-Z]$)/g,
      '*',
    );
  return joined
    .replace(/(?<=\b\d)\.(?=10[3-9]\b|101[0-8]\b)/g, (point) => (isLost('10^x') ? '*' : point))
    .replace(LOST_EXPONENT, raised)
    .replace(LOST_POWER_OF_TWO, raised);
}

export const withSubscripts = (text: string, names: ReadonlySet<string>): string =>
  text
    .replace(SERIES, '$1_$2, ..., $1_{$4}')
    .replace(/(?<![A-Za-z_{\\])([A-Za-z])(i, ?j|ij|[ijk])(?![A-Za-z_])/g, (whole, base: string, index: string) =>
      index !== 'k' || names.has(whole) ? `${base}_{${index}}` : whole,
    )
    .replace(/([A-Za-z])_\{i\}( ?[≤<≥>≠] ?)\1_\{i\} ?([-+]) ?1\b/g, '$1_i$2$1_{i$3 1}');
