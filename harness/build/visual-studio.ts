import { type Repair, rewriteCalls, SLASH_SYNTAX } from './repair.js';

/** The secure scanf takes a buffer's size after each %s, %c and %[. */
function withoutSizes(parts: string[], formatAt: number): string[] {
  const conversions = [...(parts[formatAt] ?? '').matchAll(/%(%|\*?)\d*[hlLzjtI\d]*([a-zA-Z[]?)/g)];
  const stored = conversions.filter(([, flag]) => flag === '');
  const rest = parts.slice(formatAt + 1);
  const hasSizes = rest.length > stored.length;
  const targets = stored.flatMap(([, , kind]) => rest.splice(0, hasSizes && 'sc['.includes(kind) ? 2 : 1).slice(0, 1));
  return [...parts.slice(0, formatAt + 1), ...targets, ...rest];
}

function standardCall(name: string, parts: string[]): string {
  const plain = name.slice(0, -'_s'.length);
  const call = (words: string[]): string => `${plain}(${words.join(', ')})`;
  const [first, second] = parts;
  if (plain.endsWith('scanf')) return call(withoutSizes(parts, plain === 'scanf' ? 0 : 1));
  if (plain.endsWith('open')) return `(!(*(${first}) = ${call(parts.slice(1))}))`;
  if (plain === 'gets') {
    const cut = `(${first})[__builtin_strcspn(${first}, "\\r\\n")] = 0`;
    return `(fgets(${first}, ${second ?? `sizeof(${first})`}, stdin) ? (${cut}, ${first}) : 0)`;
  }
  const sized = plain === 'sprintf' ? !second?.startsWith('"') : plain.startsWith('str') && parts.length === 3;
  return call(sized ? parts.toSpliced(1, 1) : parts);
}

export const VISUAL_STUDIO: Repair = {
  code: 'visual-studio',
  fault: 'uses what only Visual Studio has',
  apply: (text) =>
    rewriteCalls(text, SLASH_SYNTAX, /(?:[sf]?scanf|[sf]?printf|gets|strcpy|strcat|f(?:re)?open)_s/, standardCall)
      .replace(/^[ \t]*#[ \t]*include[ \t]*[<"](stdafx|pch|conio|windows|tchar|intrin)\.h[>"]/gim, '')
      .replace(/\b__int64\b/g, 'long long')
      .replace(/%I64([dux])/g, '%ll$1')
      .replace(/\bvoid(\s+main\s*\()/, 'int$1'),
};
