// Wrong: every rabbit competes for the bonus, not only those that were picked in the race.
import { readFileSync } from 'node:fs';

interface Rabbit { pid: number; d: number; r: number; c: number; own: number }

const bounce = (to: number, length: number): number => {
  const at = Math.abs(to - 1) % (2 * length - 2);
  return 1 + Math.min(at, 2 * length - 2 - at);
};
const byPlace = (a: Rabbit, b: Rabbit): number => a.r + a.c - b.r - b.c || a.r - b.r || a.pid - b.pid;

const commands = readFileSync(0, 'utf8').trim().split('\n').map((line) => line.split(' ').map(Number));
const [, rows, columns, count, ...pairs] = commands[1];
const rabbits: Rabbit[] = [];
for (let i = 0; i < count; i++) rabbits.push({ pid: pairs[2 * i], d: pairs[2 * i + 1], r: 1, c: 1, own: 0 });
// No rabbit jumps again before all have, so a round is one sort.
let round: Rabbit[] = [];
let total = 0;
for (const [code, a, b] of commands.slice(2, -1)) {
  if (code === 300) {
    for (const rabbit of rabbits) if (rabbit.pid === a) rabbit.d *= b;
    continue;
  }
  for (let turn = 0; turn < a; turn++) {
    if (round.length === 0) round = [...rabbits].sort((x, y) => byPlace(y, x));
    const rabbit = round.pop() as Rabbit;
    const r = Math.max(bounce(rabbit.r - rabbit.d, rows), bounce(rabbit.r + rabbit.d, rows));
    const c = Math.max(bounce(rabbit.c - rabbit.d, columns), bounce(rabbit.c + rabbit.d, columns));
    if ((r + rabbit.c - rabbit.r - c || r - rabbit.r) > 0) rabbit.r = r;
    else rabbit.c = c;
    total += rabbit.r + rabbit.c;
    rabbit.own -= rabbit.r + rabbit.c;
  }
  rabbits.reduce((best, rabbit) => (byPlace(rabbit, best) > 0 ? rabbit : best)).own += b;
}
console.log(total + Math.max(...rabbits.map((rabbit) => rabbit.own)));
