// Wrong: below the longest diagonal it takes the direction from the distance to that diagonal, which is right for even N only.
const lines = [];
require('readline')
  .createInterface({ input: process.stdin })
  .on('line', (line) => lines.push(line))
  .on('close', () => {
    const n = Number(lines[0].split(' ')[0]);
    let [r, c, sum] = [0, 0, 1];
    for (const move of lines[1]) {
      r += (move === 'D') - (move === 'U');
      c += (move === 'R') - (move === 'L');
      const d = r + c;
      const left = 2 * n - 1 - d;
      if (d < n) sum += (d * (d + 1)) / 2 + 1 + (d % 2 ? r : c);
      else sum += n * n - (left * (left + 1)) / 2 + n - ((d - n) % 2 ? c : r);
    }
    console.log(sum);
  });
