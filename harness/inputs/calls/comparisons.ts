// Marks the comparisons in a validator's conditions, so that a trace holds the values of their sides.

/** Comments, texts and letters, and the brackets of templates, in which no sign is an operator. */
const OPAQUE =
  /\/\/.*|\/\*[\s\S]*?\*\/|^[ \t]*#(?:.*\\\n)*.*|"(?:\\.|[^"\\\n])*"|(?<![\da-fA-F])'(?:\\.|[^'\\\n])+'|(?<=_cast|numeric_limits|\bmin|\bmax|\bset|\bvector|\bpair)<[\w\s:,]+>|->|<<|>>/gm;
const CONDITION = /(?:(?<![\w.])(?:ensuref?|assert)|\.check)\s*\(/g;
const COMPARATOR = /[<>=!]=|[<>]/g;

/** The first argument of a call that opens before `start`, with all that stands in brackets blanked. */
function outermost(code: string, start: number): string {
  let [text, depth] = ['', 0];
  for (let at = start; at < code.length; at++) {
    const letter = code[at];
    if (')]}'.includes(letter)) depth--;
    if (depth < 0 || (depth === 0 && letter === ',')) break;
    text += depth > 0 ? '_' : letter;
    if ('([{'.includes(letter)) depth++;
  }
  return text;
}

/** The source does what it did, on the same lines. Only comparisons that must all hold are marked. */
export function withMarkedComparisons(source: string): string {
  const code = source.replace(OPAQUE, (part) => '_'.repeat(part.length));
  const insertions: [at: number, text: string][] = [];
  for (const { 0: call, index } of code.matchAll(CONDITION)) {
    let start = index + call.length;
    const condition = outermost(code, start);
    if (/\|\||\?|\bor\b|\band\b/.test(condition) || start < (insertions.at(-1)?.[0] ?? 0)) continue;
    for (const part of condition.split('&&')) {
      const [sign, ...others] = part.matchAll(COMPARATOR);
      const isPlain = !/[&|^=]|\bNULL\b/.test(part.replace(COMPARATOR, ''));
      if (sign && others.length === 0 && isPlain) {
        const opening = (side: number): string => ` banrye::side("${start} ${sign[0]} ${side}", `;
        const middle = start + sign.index;
        insertions.push([start, opening(0)], [middle, ')'], [middle + sign[0].length, opening(1)]);
        insertions.push([start + part.length, ')']);
      }
      start += part.length + '&&'.length;
    }
  }
  return insertions.reduceRight((text, [at, added]) => text.slice(0, at) + added + text.slice(at), source);
}
