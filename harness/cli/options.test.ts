import { Command } from 'commander';
import { expect, it } from 'vitest';
import { withCommonFlags } from './options.js';

const timeFactorOf = (text: string): number =>
  withCommonFlags(new Command().exitOverride().configureOutput({ writeErr: () => {} }), 'all')
    .parse(['--time-factor', text], { from: 'user' })
    .opts().timeFactor;

it('takes a time factor up to the stated limit', () => {
  expect(['0.5', '1000'].map(timeFactorOf)).toEqual([0.5, 1000]);
});

it.each(['0', '1001', '1e400', 'fast'])('refuses the time factor %s', (text) => {
  expect(() => timeFactorOf(text)).toThrow('above 0, and at most 1000');
});
