// Wrong: it skips whole round trips with the period of a row, also for sharks that swim up and down.
const [R, C, M, ...rest] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(/\s+/).map(Number);
let sharks = Array.from({ length: M }, (_, i) => rest.slice(5 * i, 5 * i + 5));
let sum = 0;
for (let angler = 1; angler <= C; angler++) {
  const [top] = sharks.filter((shark) => shark[1] === angler).sort((a, b) => a[0] - b[0]);
  if (top) sum += top[4];
  const cells = new Map();
  for (const shark of sharks) {
    if (shark === top) continue;
    const axis = shark[3] <= 2 ? 0 : 1;
    const length = axis === 0 ? R : C;
    shark[axis] += (shark[3] === 2 || shark[3] === 3 ? 1 : -1) * (shark[2] % (2 * C - 2));
    while (shark[axis] < 1 || shark[axis] > length) {
      shark[axis] = shark[axis] < 1 ? 2 - shark[axis] : 2 * length - shark[axis];
      shark[3] += shark[3] % 2 ? 1 : -1;
    }
    const cell = shark[0] * 128 + shark[1];
    if (!cells.has(cell) || cells.get(cell)[4] < shark[4]) cells.set(cell, shark);
  }
  sharks = [...cells.values()];
}
console.log(sum);
