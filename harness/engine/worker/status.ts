/** What a task is doing. The run's clock and its patience depend on it. */
const PHASES = ['starting', 'drawing', 'answering', 'running', 'confirming'] as const;
export type Phase = (typeof PHASES)[number];

/** `stop` asks a task to return what it has after the case that it is on. `cancel` abandons it. */
const ORDERS = ['go', 'stop', 'cancel'] as const;
type Order = (typeof ORDERS)[number];

const [PHASE, ORDER, HEARTBEAT] = [0, 1, 2];

/** Memory that a worker shares with the run, since a busy thread reads no messages. */
export class WorkerStatus {
  constructor(readonly cells: Int32Array = new Int32Array(new SharedArrayBuffer(12))) {}

  get phase(): Phase {
    return PHASES[Atomics.load(this.cells, PHASE)];
  }

  set phase(phase: Phase) {
    Atomics.store(this.cells, PHASE, PHASES.indexOf(phase));
  }

  get order(): Order {
    return ORDERS[Atomics.load(this.cells, ORDER)];
  }

  set order(order: Order) {
    Atomics.store(this.cells, ORDER, ORDERS.indexOf(order));
  }

  /** Shows that the thread is not stuck in a user's function. */
  beat(): void {
    Atomics.store(this.cells, HEARTBEAT, 1);
  }

  /** Whether it has beaten since this was last asked. */
  takeBeat(): boolean {
    return Atomics.exchange(this.cells, HEARTBEAT, 0) === 1;
  }
}
