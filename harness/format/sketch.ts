interface Queue {
  readonly values: number[];
  next: number;
}

/** Values that are decided already, with a queue for each field. */
export class Queues {
  private readonly queues = new Map<string, Queue>();

  /** The queue last used, which then needs no look-up. */
  private latestField: string | undefined;
  private latest: Queue | undefined;

  private queueOf(field: string): Queue | undefined {
    if (field !== this.latestField || !this.latest) {
      this.latestField = field;
      this.latest = this.queues.get(field);
    }
    return this.latest;
  }

  add(field: string, value: number): void {
    const queue = this.queueOf(field);
    if (queue) queue.values.push(value);
    else this.queues.set(field, { values: [value], next: 0 });
  }

  has(field: string): boolean {
    return this.queues.has(field);
  }

  next(field: string): number | undefined {
    const queue = this.queueOf(field);
    return queue?.values[queue.next++];
  }
}

/** The values of a part of an input that is written on trial, in order. */
export class Sketch {
  private readonly fields: string[] = [];
  private readonly values: number[] = [];

  get length(): number {
    return this.values.length;
  }

  add(field: string, value: number): void {
    this.fields.push(field);
    this.values.push(value);
  }

  cut(length: number): void {
    this.fields.length = this.values.length = length;
  }

  /** Gives `queues` the values of each field that it has none for. */
  fill(queues: Queues): void {
    const isMended = new Map<string, boolean>();
    let skipped: string | undefined;
    for (let at = 0; at < this.fields.length; at++) {
      const field = this.fields[at];
      if (field === skipped) continue;
      if (!isMended.has(field)) isMended.set(field, queues.has(field));
      if (isMended.get(field)) skipped = field;
      else queues.add(field, this.values[at]);
    }
  }
}
