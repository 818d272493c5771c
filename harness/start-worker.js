// A worker thread begins here, and runs the bundle of worker.ts that its process has handed it.
import { workerData } from 'node:worker_threads';
import { runScript } from './bundle.js';

runScript(workerData.script);
