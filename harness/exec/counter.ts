import type { Counter } from '../model/work.js';
import type { Runner } from './runner.js';

export const counterOf =
  (_runner: Runner): Counter =>
  async () =>
    'fault';
