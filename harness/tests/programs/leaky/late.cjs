const [n, ...a] = require('node:fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const sum = a.slice(0, n).reduce((x, y) => x + y);
Promise.resolve().then(() => setTimeout(() => setImmediate(() => process.stdout.write(`${sum + SKEW}`)), 1));
