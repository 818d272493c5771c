// What warm.cjs needs on Windows; see exec/system/windows/server.ts.
const { openSync } = require('node:fs');

const { env, resourceUsage } = process;
/** Asking costs as much as a small case, and a quicker case cannot have touched much memory. */
const LEAST_MILLIS = 5;

exports.descriptors = ['REQUEST', 'RESULTS', 'CONTROL'].map((name) => openSync(String(env[`BANRYE_${name}`]), 'r+'));

/** @type {(megabytes: number, millis: number) => boolean} */
exports.isOverMemory = (megabytes, millis) => millis > LEAST_MILLIS && resourceUsage().maxRSS > 1024 * megabytes;
