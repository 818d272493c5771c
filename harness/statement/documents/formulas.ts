// One spelling for every formula, whether it came as TeX, as markup or as Unicode: `1 ≤ a_{i+1} ≤ 2*10^5`.

import { plainSpaces } from '../../build/source.js';

const spelled = (spellings: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(spellings).flatMap(([text, names]) => names.split(' ').map((name) => [name, text] as const)));

const SYMBOLS = spelled({
  '≤': 'le leq leqq leqslant',
  '≥': 'ge geq geqq geqslant',
  '<': 'lt textless',
  '>': 'gt textgreater',
  '≠': 'ne neq',
  '×': 'times cdot',
  '*': 'ast',
  '/': 'div over',
  '...': 'dots ldots cdots vdots ddots dotsc dotsb dotsm textellipsis',
  '∑': 'sum Sigma',
  '∏': 'prod',
  '|': '| vert mid textbar',
  '{': 'lbrace',
  '}': 'rbrace',
  '[': 'lbrack',
  ']': 'rbrack',
  '⌊': 'lfloor',
  '⌋': 'rfloor',
  '⌈': 'lceil',
  '⌉': 'rceil',
  '∈': 'in',
  '∉': 'notin',
  '→': 'to rightarrow Rightarrow implies',
  '←': 'gets leftarrow',
  '⊕': 'oplus',
  '∧': 'land wedge',
  '∨': 'lor vee',
  '¬': 'lnot neg',
  '≡': 'equiv',
  '≈': 'approx',
  '±': 'pm',
  '∞': 'infty',
  '∀': 'forall',
  '√': 'sqrt',
  '°': 'circ degree',
  '~': 'sim textasciitilde',
  '\\': 'backslash textbackslash',
  "'": 'prime',
  _: 'textunderscore',
  l: 'ell',
  ' mod ': 'mod bmod pmod',
  ' ': ', ; : > \\ quad qquad enspace thinspace space',
  '': '! / - left right big Big bigl bigr Bigl Bigr bigg displaystyle textstyle limits nolimits rm bf it tt sf em small',
});

/** Commands whose argument is all that is left of them. */
const WRAPPER =
  /^(?:text(?:rm|bf|it|sf|sc|up|normal)?|math(?:rm|bf|it|sf|bb|cal|op|rel|bin)|[mh]box|operatorname|emph|underline|overline|bar|boldsymbol|bm|ensuremath|num)$/;
const CODE = /^(?:texttt|mathtt|t)$/;
const FRACTION = /^[dtc]?frac$/;
/** Commands that go, with their first argument. */
const LAYOUT = /^(?:[hv]space|[hv]?phantom|color|textcolor|label|begin|end)$/;

/** The argument at `from`, which is a group in braces or one token, and the place after it. */
export function argumentAt(tex: string, from: number): [argument: string, end: number] {
  let start = from;
  while (tex[start] === ' ') start++;
  if (tex[start] !== '{') {
    const token = /^(?:\\[a-zA-Z]+|.?)/su.exec(tex.slice(start, start + 30))?.[0] ?? '';
    return [token, start + token.length];
  }
  for (let at = start, depth = 0; at < tex.length; at++) {
    if (tex[at] === '\\') at++;
    else if (tex[at] === '{') depth++;
    else if (tex[at] === '}' && --depth === 0) return [tex.slice(start + 1, at), at + 1];
  }
  return [tex.slice(start + 1), tex.length];
}

/** The text of the command `name`, whose arguments start at `from`, and the place after them. */
function command(name: string, tex: string, from: number, isMath: boolean): [text: string, end: number] {
  const symbol = SYMBOLS.get(name);
  if (symbol !== undefined) return [symbol, from];
  if (!/^[a-z]/i.test(name)) return [name, from];
  if (![WRAPPER, CODE, FRACTION, LAYOUT].some((kind) => kind.test(name))) return [isMath ? name : `\\${name}`, from];
  if (name === 't' && tex[from] !== '{') return ['\\t', from];
  const [first, end] = argumentAt(tex, from);
  if (LAYOUT.test(name)) return [name === 'hspace' ? ' ' : '', end];
  if (CODE.test(name)) return [`\`${expand(first, false)}\``, end];
  if (WRAPPER.test(name)) return [expand(first, isMath), end];
  const [second, last] = argumentAt(tex, end);
  return [`(${expand(first, true)})/(${expand(second, true)})`, last];
}

/** Carries out TeX's commands. Outside a formula, a brace or an unknown command may be meant as it is written. */
function expand(tex: string, isMath: boolean): string {
  const special = /\\([a-zA-Z]+|.)|[_^](?= ?\{)|\{/gs;
  let text = '';
  let at = 0;
  for (let found = special.exec(tex); found; found = special.exec(tex)) {
    text += tex.slice(at, found.index);
    let part: string;
    if (found[1]) [part, at] = command(found[1], tex, special.lastIndex, isMath);
    else if (found[0] === '{') {
      [part, at] = argumentAt(tex, found.index);
      const isSet = isMath ? /^[^\\].*,./.test(part) : !/^\\(?:rm|bf|it|tt|em)\b/.test(part) && tex[at] !== '^';
      part =
        isSet || tex[at - 1] !== '}'
          ? `{${expand(part, isMath)}${tex[at - 1] === '}' ? '}' : ''}`
          : expand(part, isMath).trim();
    } else {
      [part, at] = argumentAt(tex, special.lastIndex);
      part = `${found[0]}{${expand(part, true).replace(/\s/g, '')}}`;
    }
    text += part;
    special.lastIndex = at;
  }
  return text + tex.slice(at);
}

/** A formula between TeX's marks. A dollar sign before a digit ends none, since that is a price. */
export const MARKED_FORMULA =
  /\${6}(.{1,2000}?)\${6}|\${3}(.{1,2000}?)\${3}|\$\$(.{1,2000}?)\$\$|(?<!\\)\$((?:\\.|[^$\\])+?)\$(?!\d)|\\\((.{1,2000}?)\\\)|\\\[(.{1,2000}?)\\\]/gs;

/** Between two dollar signs that are meant as characters stand words, or the quotes around each sign. */
const isLiteral = (tex: string): boolean => !/[\\^_=<≤]/.test(tex) && /\p{L}{2,} \p{L}{2,}|^['"`]/u.test(tex);

const joinDigits = (text: string): string =>
  text
    .replace(/(?<=\d)(?:\\[,;: ] ?|\{,\}|[\u2009\u202F\u200A\u2006])(?=\d{3}(?!\d))/g, '')
    .replace(/(?<=\d,)\\!/g, '');

const SUPERSCRIPTS = /[⁰¹²³⁴-⁹⁺⁻ⁱⁿᵃᵇᵈᵏᵐᵖᵗˣʰʲᴷᴹᴺ]+/g;
const SUBSCRIPTS = /[₀-₎ₐ-ₜᵢ-ᵥⱼ]+(?:,[₀-₎ₐ-ₜᵢ-ᵥⱼ]+)*/g;

/** Italic, bold and fullwidth letters and signs as ASCII. */
export const plainLetters = (text: string): string =>
  text.replace(/[\u{1D400}-\u{1D7FF}ℎℓ\uFF01-\uFF5E]/gu, (letter) => letter.normalize('NFKC'));

function plainSigns(text: string): string {
  return text
    .replace(SUPERSCRIPTS, (script) => `^{${script.normalize('NFKC')}}`)
    .replace(SUBSCRIPTS, (script) => `_{${script.normalize('NFKC')}}`)
    .replace(/(?: ?[·⋅・]){3,}|\. \. \.|[…⋯⋮⋱‥︙]+|\.{4,}/g, (dots) => (dots.startsWith(' ') ? ' ...' : '...'))
    .replace(/ *(?:[—―]|(?<![-+|])---(?![-+|])) *(?=\S)| – /g, ' — ')
    .replace(/[−‐‑‒–﹣]/g, '-')
    .replace(/ *(?:<=|=<|[≤≦⩽]) */g, ' ≤ ')
    .replace(/ *(?:>=|[≥≧⩾]) */g, ' ≥ ')
    .replace(/ *(?:!=|≠|=\u0338|\u0338 ?=) */g, ' ≠ ')
    .replace(/(?<=[\w)\]}|]) *[×⋅·∙•✕∗] *(?=[\w([|])/g, '*')
    .replace(/[×⋅∗]/g, '*')
    .replace(/∣/g, '|')
    .replace(/Σ/g, '∑')
    .replace(/∼/g, '~')
    .replace(/\^(-?\d+)/g, '^{$1}')
    .replace(/(?<=\b[a-zA-Z])_(\d\d+)\b/g, '_{$1}')
    .replace(/([_^])\{([^{}])\}(?!\d)/gu, '$1$2')
    .replace(/[_^]\{\}/g, '');
}

/** As `plainText`, but with the lines and the spaces kept. */
export function plainLines(text: string): string {
  const joined = joinDigits(text)
    .replace(/\\not ?=/g, '≠')
    .replace(/\\lvert\s*/g, '|')
    .replace(/\s*\\rvert/g, '|')
    .replace(/\\(?:left|right)\./g, '');
  const quoted = plainLetters(plainSpaces(joined))
    .replace(/[‘’′]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/\u00AD|[\u2061-\u2064]/g, '');
  const outsideCode = (whole: string, change: (part: string) => string): string =>
    whole
      .split(/(`[^`\n]+`)/)
      .map((part, at) => (at % 2 ? part : change(part)))
      .join('');
  const expanded = outsideCode(quoted, (part) => {
    let result = '';
    let at = 0;
    for (const found of part.matchAll(MARKED_FORMULA)) {
      const tex = found.slice(1).find(Boolean) ?? '';
      if (found[4] && isLiteral(tex)) continue;
      result += expand(part.slice(at, found.index), false) + expand(tex.replace(/(?<!\\)~/g, ' '), true).trim();
      at = found.index + found[0].length;
    }
    return result + expand(part.slice(at), false);
  });
  return outsideCode(expanded, plainSigns);
}

/** Prose on one line, with plain formulas. What stands in backticks is left as it is. */
export const plainText = (text: string): string =>
  plainLines(text.replace(/[\n\t ]+/g, ' '))
    .replace(/\s+/g, ' ')
    .trim();
