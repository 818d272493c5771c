const [side, , moves] = require('node:fs').readFileSync('/dev/stdin', 'utf8').split(/\s+/);
const n = Number(side);
let [r, c, sum] = [0, 0, 1];
for (const move of moves) {
  r += (move === 'D') - (move === 'U');
  c += (move === 'R') - (move === 'L');
  const d = r + c;
  const left = 2 * n - 1 - d;
  sum += d < n ? (d * (d + 1)) / 2 + 1 + (d % 2 ? r : c) : n * n - (left * (left + 1)) / 2 + n - (d % 2 ? c : r);
}
console.log(sum);
