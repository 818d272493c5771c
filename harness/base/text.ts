/** Control characters, and those that reorder text, as visible escapes. Tabs and line breaks stay. */
export const visible = (text: string): string =>
  text.replace(/(?![\t\n])[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu, (control) => {
    const code = control.charCodeAt(0);
    return code < 256 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16)}`;
  });

export const oneLine = (text: string): string => visible(text).replaceAll('\n', '\\n');

/** A message of several lines as running text. */
export const runOn = (message: string): string =>
  visible(
    message
      .trim()
      .replace(/(?<=[.,:;?!])\s*\n\s*/g, ' ')
      .replace(/\s*\n\s*/g, '; '),
  );

export const grouped = (count: number): string => Math.round(count).toLocaleString('en-US');

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

export function duration(seconds: number): string {
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The start of a long text. */
export function excerpt(text: string, mostLines: number, mostColumns: number): { text: string; isCut: boolean } {
  const lines = text.replace(/\n$/, '').split('\n', mostLines + 1);
  const kept = lines
    .slice(0, mostLines)
    .map((line) => (line.length > mostColumns ? `${line.slice(0, mostColumns)}…` : line));
  return { text: kept.join('\n'), isCut: lines.length > mostLines || kept.some((line, at) => line !== lines[at]) };
}

export const rounded = (seconds: number): number => Math.round(seconds * 1000) / 1000;
