import * as z from 'zod';
import { VERDICTS } from './verdict.js';

export const RUN_VERSION = 1;

const pair = z.tuple([z.number(), z.number()]);
const perLane = <T extends z.ZodType>(value: T) => z.object({ small: value, medium: value, large: value });

const warning = z.looseObject({ code: z.string(), message: z.string(), line: z.number().optional() });

const entrant = z.looseObject({
  problem: z.string(),
  candidate: z.string(),
  hash: z.string(),
  language: z.string(),
  expect: z.enum(VERDICTS).optional(),
  verdict: z.enum(VERDICTS),
  compileError: z.string().optional(),
  adapted: z.string().optional(),
  warnings: z.array(warning),
  /** The ids of its saved findings that this run could not stand behind. */
  setAside: z.array(z.string()).default([]),
  runner: z.string(),
  level: z.number(),
  /** Generated cases that were judged, and samples and saved ones. */
  cases: z.number(),
  knownCases: z.number(),
  firstFailure: z.object({ cases: z.number(), seconds: z.number() }).optional(),
  /** The ranges of each lane's turns that are still to do. A shard's turn `t` is place `t * shards + shard - 1`. */
  todo: perLane(z.array(pair)),
  spent: perLane(z.number()),
  checkSeconds: z.number(),
  reaches: z.record(
    z.string(),
    z.object({ min: z.number(), max: z.number(), lowest: z.number(), highest: z.number() }),
  ),
  tags: z.array(z.string()),
  declaredTags: z.array(z.string()),
  /** For inputs of each size, the slowest fresh run: bytes and CPU seconds. */
  timings: z.array(pair),
  limit: z.number(),
});

const request = z.looseObject({
  problems: z.array(z.string()),
  candidates: z.array(z.string()),
  seconds: z.number().optional(),
  /** Milliseconds since 1970. */
  until: z.number().optional(),
  cases: z.number().optional(),
  /** Which shard, from 1, and of how many. */
  shard: pair,
  shrinkSeconds: z.number(),
  timeFactor: z.number(),
  strict: z.boolean(),
  runner: z.enum(['auto', 'fresh']),
  failOn: z.enum(['any', 'new']),
  requiresSandbox: z.boolean().optional(),
});

export const runSchema = z.looseObject({
  version: z.literal(RUN_VERSION),
  id: z.string().regex(/^[\w-]+$/),
  seed: z.string(),
  request,
  status: z.enum(['running', 'interrupted', 'finished']),
  owner: z.object({ pid: z.number(), host: z.string() }),
  startedAt: z.string(),
  updatedAt: z.string(),
  /** Spent searching. */
  seconds: z.number(),
  /** Seconds and cases. */
  timeline: z.array(pair),
  entrants: z.array(entrant),
  skipped: z.array(z.object({ problem: z.string(), candidate: z.string(), reason: z.string() })),
});

export type Warning = z.infer<typeof warning>;
export type EntrantRecord = z.infer<typeof entrant>;
export type RunRequest = z.infer<typeof request>;
export type RunRecord = z.infer<typeof runSchema>;
