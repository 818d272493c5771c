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

function firstDifference(a: number[], b: number[]): number {
  let part = 0;
  while (part < a.length && a[part] === b[part]) part++;
  return part;
}

/** The item with the least key. `tags[i]` is told when part `i` of the key set it apart from another. */
function least<T>(items: T[], keyOf: (item: T) => number[], tags: (string | undefined)[], story: Story): T {
  const keys = items.map(keyOf);
  let best = 0;
  keys.forEach((key, index) => {
    const part = firstDifference(key, keys[best]);
    if (part < key.length && key[part] < keys[best][part]) best = index;
  });
  for (const key of keys) {
    const tag = tags[firstDifference(key, keys[best])];
    if (tag) story.tag(tag);
  }
  return items[best];
}

function bounce(start: number, direction: 1 | -1, distance: number, length: number, story: Story): number {
  let cell = start;
  let heading = direction;
  for (let step = 0; step < distance; step++) {
    if (cell + heading < 1 || cell + heading > length) heading = heading === 1 ? -1 : 1;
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
  const best = least(places, (place) => [-(place.r + place.c), -place.r, -place.c], [undefined, TAG.moveByRow], story);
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
  const picked = new Set<Rabbit>();
  for (let turn = 1; turn <= turns; turn++) {
    const pickTags = [undefined, TAG.pickByPlace, TAG.pickByRow, undefined, TAG.pickByPid];
    const rabbit = least(rabbits, ({ jumps, r, c, pid }) => [jumps, r + c, r, c, pid], pickTags, story);
    if (picked.has(rabbit)) story.tag(TAG.pickedTwice);
    picked.add(rabbit);
    jump(rabbit, races, story);
    for (const other of rabbits) if (other !== rabbit) other.score += rabbit.r + rabbit.c;
    story.step?.(
      `Turn ${turn}: #${rabbit.pid} jumps ${rabbit.distance} to (${rabbit.r}, ${rabbit.c}).${scores(rabbits)}`,
      picture(races, rabbits),
    );
  }
  const bonusTags = [undefined, TAG.bonusByRow, undefined, TAG.bonusByPid];
  const winner = least([...picked], ({ r, c, pid }) => [-(r + c), -r, -c, -pid], bonusTags, story);
  winner.score += bonus;
  if (picked.size < rabbits.length) story.tag(TAG.leftOut);
  story.step?.(
    `The race ends: #${winner.pid}, at (${winner.r}, ${winner.c}), scores ${bonus}.${scores(rabbits)}`,
    picture(races, rabbits),
  );
}

export default solver<Races>({
  tags: Object.values(TAG),

  cost({ rabbits, commands }) {
    const distances = new Map(rabbits.map(({ pid, distance }) => [pid, distance]));
    let longest = Math.max(...distances.values());
    let steps = 0;
    for (const command of commands) {
      if (command.kind === 'race') {
        steps += command.turns * (4 * longest + 30 * rabbits.length + 100);
      } else {
        const distance = (distances.get(command.pid) ?? 1) * command.factor;
        distances.set(command.pid, distance);
        longest = Math.max(longest, distance);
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
    const highest = Math.max(...rabbits.map((rabbit) => rabbit.score));
    if (highest >= 2 ** 31) story.tag(TAG.score);
    return highest;
  },
});
