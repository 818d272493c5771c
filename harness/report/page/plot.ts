import { type Markup, markup } from '../markup.js';

export interface Axis {
  readonly title: string;
  readonly log?: boolean;
  label(value: number): string;
}

export interface Plot {
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly points: readonly (readonly [number, number])[];
  readonly dots?: boolean;
  /** Drawn as a dashed line across. */
  readonly limit?: number;
}

const BOX = { width: 360, height: 190, left: 52, right: 18, top: 14, bottom: 38 };

export const compact = (value: number): string => Intl.NumberFormat('en-US', { notation: 'compact' }).format(value);

/** Round values that span `values`, and where any value falls between the first and the last, from 0 to 1. */
function scaleOf(values: readonly number[], { log }: Axis): { ticks: number[]; share(value: number): number } {
  const highest = Math.max(...values, 1e-3);
  if (log) {
    const low = Math.floor(Math.log10(Math.max(1e-3, Math.min(...values))));
    const step = Math.ceil(Math.max(1, Math.ceil(Math.log10(highest)) - low) / 4);
    const count = Math.max(1, Math.ceil((Math.log10(highest) - low) / step));
    const ticks = Array.from({ length: count + 1 }, (_, at) => 10 ** (low + at * step));
    return { ticks, share: (value) => Math.max(0, Math.log10(value) - low) / (count * step) };
  }
  const unit = 10 ** Math.floor(Math.log10(highest / 4));
  const step = unit * ([1, 2, 5].find((multiple) => 4 * multiple * unit >= highest) ?? 10);
  const count = Math.ceil(highest / step);
  return { ticks: Array.from({ length: count + 1 }, (_, at) => at * step), share: (value) => value / (count * step) };
}

export function plot({ title, x, y, points, dots, limit }: Plot): Markup {
  const { width, height, left, right, top, bottom } = BOX;
  const across = scaleOf(
    points.map(([value]) => value),
    x,
  );
  const up = scaleOf([...points.map(([, value]) => value), ...(limit ? [limit] : [])], y);
  const xOf = (value: number): string => (left + across.share(value) * (width - left - right)).toFixed(1);
  const yOf = (value: number): string => (height - bottom - up.share(value) * (height - top - bottom)).toFixed(1);
  const rule = (value: number, kind: string): Markup =>
    markup`<line class="${kind}" x1="${left}" x2="${width - right}" y1="${yOf(value)}" y2="${yOf(value)}"/>`;
  return markup`<svg class="plot" viewBox="0 0 ${width} ${height}" role="img" aria-label="${title}">
${up.ticks.map((tick) => markup`${rule(tick, 'rule')}<text x="${left - 6}" y="${yOf(tick)}" dy="4" text-anchor="end">${y.label(tick)}</text>`)}
${across.ticks.map((tick) => markup`<text x="${xOf(tick)}" y="${height - bottom + 15}" text-anchor="middle">${x.label(tick)}</text>`)}
<text x="${(left + width - right) / 2}" y="${height - 4}" text-anchor="middle">${y.title} by ${x.title}</text>
${limit ? markup`${rule(limit, 'limit')}<text class="limit" x="${left + 4}" y="${yOf(limit)}" dy="-4">limit ${y.label(limit)}</text>` : ''}
<polyline points="${points.map(([a, b]) => `${xOf(a)},${yOf(b)}`).join(' ')}"/>
${dots && points.map(([a, b]) => markup`<circle cx="${xOf(a)}" cy="${yOf(b)}" r="2.5"><title>${x.label(a)}: ${y.label(b)}</title></circle>`)}
</svg>`;
}
