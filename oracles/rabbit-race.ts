import { type Story, solver } from 'banrye';
import type { Races } from '../generators/rabbit-race.js';

const TAG = {
  pickByPlace: 'a tie in jumps went to r + c',
  pickByRow: 'a tie in picking went to r',
  pickByPid: 'a tie in picking went to pid',
  moveByRow: 'a tie between places went to r',
  bonusByRow: 'a tie for the bonus went to r',
  bonusByPid: 'a tie for the bonus went to pid',
  turned: 'a rabbit turned round in mid-jump',
  pickedTwice: 'a rabbit jumped twice in one race',
  fellBack: 'a rabbit jumped to a lower r + c',
  leftOut: 'a rabbit sat out a race',
  multiplied: 'a distance grew',
  secondRace: 'there was a second race',
  score: 'a score passed 2^31',
};

interface Place {
  r: number;
  c: number;
}

interface Rabbit extends Place {
  pid: number;
  distance: number;
  jumps: number;
  score: number;
}

/** Orders places by (r + c, r, c). */
const byPlace = (a: Place, b: Place): number => a.r + a.c - (b.r + b.c) || a.r - b.r || a.c - b.c;

/** The rabbit with the least (jumps, r + c, r, c, pid). */
function nextToJump(rabbits: Rabbit[], story: Story): Rabbit {
  let best = rabbits[0];
  for (const rabbit of rabbits)
    if ((rabbit.jumps - best.jumps || byPlace(rabbit, best) || rabbit.pid - best.pid) < 0) best = rabbit;
  for (const other of rabbits) {
    if (other === best || other.jumps !== best.jumps) continue;
    if (other.r + other.c !== best.r + best.c) story.tag(TAG.pickByPlace);
    else story.tag(other.r !== best.r ? TAG.pickByRow : TAG.pickByPid);
  }
  return best;
}

/** The rabbit with the greatest (r + c, r, c, pid). */
function winnerAmong(picked: Rabbit[], story: Story): Rabbit {
  let best = picked[0];
  for (const rabbit of picked) if ((byPlace(rabbit, best) || rabbit.pid - best.pid) > 0) best = rabbit;
  for (const other of picked)
    if (other !== best && other.r + other.c === best.r + best.c)
      story.tag(other.r !== best.r ? TAG.bonusByRow : TAG.bonusByPid);
  return best;
}

function bounce(start: number, direction: 1 | -1, distance: number, length: number, story: Story): number {
  let cell = start;
  let heading: number = direction;
  let wall = direction === 1 ? length : 1;
  for (let step = 0; step < distance; step++) {
    if (cell === wall) {
      heading = 0 - heading;
      wall = length + 1 - wall;
    }
    cell += heading;
  }
  if (cell !== start + direction * distance && start + direction >= 1 && start + direction <= length) {
    story.tag(TAG.turned);
  }
  return cell;
}

function jump(rabbit: Rabbit, { rows, columns }: Races, story: Story): void {
  const { r, c, distance } = rabbit;
  const places = [
    { r: bounce(r, -1, distance, rows, story), c },
    { r: bounce(r, 1, distance, rows, story), c },
    { r, c: bounce(c, -1, distance, columns, story) },
    { r, c: bounce(c, 1, distance, columns, story) },
  ];
  let best = places[0];
  for (const place of places) if (byPlace(place, best) > 0) best = place;
  for (const place of places) if (place.r + place.c === best.r + best.c && place.r !== best.r) story.tag(TAG.moveByRow);
  if (best.r + best.c < r + c) story.tag(TAG.fellBack);
  rabbit.r = best.r;
  rabbit.c = best.c;
  rabbit.jumps++;
}

const scores = (rabbits: Rabbit[]): string =>
  rabbits.length > 8 ? '' : ` Scores: ${rabbits.map(({ pid, score }) => `#${pid} ${score}`).join(', ')}.`;

function picture({ rows, columns }: Races, rabbits: Rabbit[]): string[][] | undefined {
  if (rows * columns > 400) return undefined;
  const grid = Array.from({ length: rows }, () => Array<string>(columns).fill(''));
  for (const { r, c, pid } of rabbits) grid[r - 1][c - 1] += `#${pid}`;
  return grid;
}

function race(rabbits: Rabbit[], turns: number, bonus: number, races: Races, story: Story): void {
  const picked: Rabbit[] = [];
  for (let turn = 1; turn <= turns; turn++) {
    const rabbit = nextToJump(rabbits, story);
    if (picked.some((other) => other === rabbit)) story.tag(TAG.pickedTwice);
    else picked.push(rabbit);
    jump(rabbit, races, story);
    for (const other of rabbits) if (other !== rabbit) other.score += rabbit.r + rabbit.c;
    story.step?.(
      `Turn ${turn}: #${rabbit.pid} jumps ${rabbit.distance} to (${rabbit.r}, ${rabbit.c}).${scores(rabbits)}`,
      picture(races, rabbits),
    );
  }
  const winner = winnerAmong(picked, story);
  winner.score += bonus;
  if (picked.length < rabbits.length) story.tag(TAG.leftOut);
  story.step?.(
    `The race ends: #${winner.pid}, at (${winner.r}, ${winner.c}), scores ${bonus}.${scores(rabbits)}`,
    picture(races, rabbits),
  );
}

export default solver<Races>({
  tags: Object.values(TAG),

  cost({ rabbits, commands }) {
    const distances = rabbits.map(({ distance }) => distance);
    let longest = distances.reduce((most, distance) => Math.max(most, distance));
    let steps = 0;
    for (const command of commands) {
      if (command.kind === 'race') {
        steps += command.turns * (4 * longest + 30 * rabbits.length + 100);
      } else if (command.factor > 1) {
        const at = rabbits.findIndex(({ pid }) => pid === command.pid);
        distances[at] *= command.factor;
        longest = Math.max(longest, distances[at]);
      }
    }
    return steps;
  },

  solve(races, story) {
    const rabbits = races.rabbits.map(
      ({ pid, distance }): Rabbit => ({ pid, distance, r: 1, c: 1, jumps: 0, score: 0 }),
    );
    for (const command of races.commands) {
      if (command.kind === 'race') {
        if (rabbits.some((rabbit) => rabbit.jumps > 0)) story.tag(TAG.secondRace);
        race(rabbits, command.turns, command.bonus, races, story);
        continue;
      }
      for (const rabbit of rabbits) if (rabbit.pid === command.pid) rabbit.distance *= command.factor;
      if (command.factor > 1) story.tag(TAG.multiplied);
      story.step?.(`The distance of #${command.pid} is multiplied by ${command.factor}.`);
    }
    const highest = rabbits.reduce((most, { score }) => Math.max(most, score), 0);
    if (highest >= 2 ** 31) story.tag(TAG.score);
    return highest;
  },
});
