// A notation from samples and validators: the frame that they like best, with their rules and their bounds.

import path from 'node:path';
import { Budget } from '../../base/clock.js';
import { cached, folderDigest } from '../../build/cache.js';
import type { Host } from '../../exec/program.js';
import { parseNotation } from '../../format/notation/parse.js';
import { printNotation } from '../../format/notation/print.js';
import type { Item } from '../../format/notation/syntax.js';
import { CHANCES } from '../facts/fact.js';
import { factsOf, withFacts, withFactsAsBounds } from '../facts/facts.js';
import { withBlankLines } from '../guess/blank-lines.js';
import { endingOf } from '../guess/ending.js';
import { type Clues, framesOf } from '../guess/guess.js';
import { usingValidators, type Validator, type ValidatorPlan } from '../validators.js';
import { withLearnedBounds } from './bounds.js';
import { Probe } from './probe.js';
import { rulesAmong } from './rules.js';

/** For the rules, and as much again for the bounds. */
const SECONDS = 4;
const TRIED = { frames: 12, draws: 24 };

async function bestFrame(clues: Clues, probe: Probe): Promise<readonly Item[] | undefined> {
  const { samples } = clues;
  const texts = samples.map(({ input }) => input);
  const ending = await endingOf(texts, (_, longer) => probe.acceptsAny([longer]));
  const frames = framesOf(clues, ending)
    .slice(0, TRIED.frames)
    .map((frame) => withBlankLines(frame, texts));
  let best = { frame: frames.at(0), legal: 0 };
  for (const frame of frames) {
    const facts = factsOf(frame, samples);
    const drawn = [CHANCES.firm, CHANCES.doubtful].flatMap((least) =>
      probe.draw(
        withFacts(
          frame,
          facts.filter(({ chance }) => chance >= least),
          texts,
        ),
        TRIED.draws / 2,
      ),
    );
    const legal = new Set(await probe.legalAmong(drawn)).size;
    // A later frame is less likely, so it must do much better.
    if (legal > 2 * best.legal + 1 || (frame === frames[0] && legal > 0)) best = { frame, legal };
    if (2 * best.legal >= drawn.length && best.legal > 0) break;
  }
  return best.frame;
}

export async function learnNotation(clues: Clues, validators: readonly Validator[]): Promise<string | undefined> {
  const probe = new Probe(validators, SECONDS);
  const { samples } = clues;
  const texts = samples.map(({ input }) => input);
  const frame = await bestFrame(clues, probe);
  if (!frame) return undefined;
  const rules = await rulesAmong(factsOf(frame, samples), frame, texts, probe);
  const ruled = parseNotation(printNotation(withFactsAsBounds(frame, rules, texts)));
  probe.budget = new Budget(SECONDS);
  await probe.measure(ruled);
  return printNotation(probe.legalShare > 0 ? await withLearnedBounds(ruled, texts, probe) : ruled);
}

/** It takes many runs, so it is cached. */
export async function notationFromValidators(
  clues: Clues,
  plans: readonly ValidatorPlan[],
  host: Host,
): Promise<string | undefined> {
  const keys = [
    ...['guess', 'facts', 'learn'].map((folder) => folderDigest(`harness/inputs/${folder}`)),
    JSON.stringify(clues),
    ...plans.map((plan) =>
      plan.kind === 'program' ? [path.basename(plan.program.folder), plan.program.arguments].join() : plan.source,
    ),
  ];
  const { made } = await cached(host, 'parts', ['guess', ...keys], () =>
    usingValidators(host, plans, async (validators) => ({
      made: { notation: await learnNotation(clues, validators) },
      cacheable: true,
    })),
  );
  return made.notation;
}
