const [n, ...a] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const sum = a.slice(0, n).reduce((x, y) => x + y);
globalThis.runs = (globalThis.runs ?? 0) + 1;
setTimeout(() => console.log('late'), 0);
console.log(sum + globalThis.runs - 1 + SKEW);
process.exit();
