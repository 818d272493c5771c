import { visible } from '../base/text.js';

/** Text that is already HTML or XML. Anything else that goes into a template is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | null | undefined | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === false || part === null || part === undefined) return '';
  return visible(String(part)).replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

export const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(strings.reduce((source, string, at) => source + render(parts[at - 1]) + string));
