import { solver } from 'banrye';
import type { Walk } from '../../generators/zigzag-rabbit.js';

/** The number at (row, column), from 0. The lower triangle is the upper one turned round. */
function numberAt(side: number, row: number, column: number): number {
  const diagonal = row + column;
  if (diagonal >= side) return side * side + 1 - numberAt(side, side - 1 - row, side - 1 - column);
  return (diagonal * (diagonal + 1)) / 2 + 1 + (diagonal % 2 ? row : column);
}

export default solver<Walk>({
  solve({ side, moves }, story) {
    let row = 0;
    let column = 0;
    let sum = 1;
    for (let at = 0; at < moves.length; at++) {
      const move = moves[at];
      row += Number(move === 'D') - Number(move === 'U');
      column += Number(move === 'R') - Number(move === 'L');
      sum += numberAt(side, row, column);
    }
    if (sum >= 2 ** 31) story.tag('the sum passed 2^31');
    return sum;
  },
});
