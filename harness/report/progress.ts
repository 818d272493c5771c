import { createLogUpdate } from 'log-update';
import { counted, duration, grouped, oneLine, visible } from '../base/text.js';
import type { RunEvent } from '../model/event.js';

const LIVE_MS = 100;
const PLAIN_MS = 60_000;

function statusOf({ cases, seconds, secondsLeft: left, shrinking }: RunEvent & { type: 'tick' }): string {
  const parts = [
    counted(cases, 'case'),
    `${grouped(cases / Math.max(seconds, 0.05))}/s`,
    Number.isFinite(left) && `${duration(Math.max(0, left))} left`,
    shrinking > 0 && `shrinking ${counted(shrinking, 'failure')}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Shows a run as it goes: one live line in a terminal, and a plain line now and then in a pipe. */
export class ProgressView {
  private readonly live: ReturnType<typeof createLogUpdate> | undefined;
  private shownAt = performance.now();

  /** With no `stream`, only notices are shown. */
  constructor(private readonly stream: NodeJS.WriteStream | undefined) {
    this.live =
      stream?.isTTY && process.env.TERM !== 'dumb' ? createLogUpdate(stream, { showCursor: true }) : undefined;
  }

  notice = (message: string): void => {
    this.live?.clear();
    process.stderr.write(`banrye: ${visible(message)}\n`);
  };

  show = (event: RunEvent): void => {
    if (event.type === 'notice') this.notice(event.message);
    if (event.type === 'building' && event.left > 0) this.live?.(`Building ${counted(event.left, 'program')}…`);
    if (event.type === 'found' && !this.live) {
      const { problem, candidate, verdict } = event.finding.record;
      this.stream?.write(`${oneLine(`${problem}/${candidate}`)} fails with ${verdict}; shrinking\n`);
    }
    if (event.type !== 'tick' || performance.now() - this.shownAt < (this.live ? LIVE_MS : PLAIN_MS)) return;
    this.shownAt = performance.now();
    if (this.live) this.live(statusOf(event));
    else this.stream?.write(`${statusOf(event)}\n`);
  };

  end(): void {
    this.live?.clear();
  }
}
