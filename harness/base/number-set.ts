const EMPTY = -1;
const FIRST_SLOTS = 8;

/**
 * A set of safe integers from 0 up, by open addressing. A `Set` makes an object of each number past 2^31, and is then
 * several times as slow. Invariant: the slots are a power of two in number, and at least half of them are empty.
 */
export class NumberSet {
  private size = 0;
  private slots = new Array<number>(FIRST_SLOTS).fill(EMPTY);

  has(value: number): boolean {
    return this.slots[this.slotOf(value)] !== EMPTY;
  }

  /** Returns whether the value is new. */
  add(value: number): boolean {
    const slot = this.slotOf(value);
    if (this.slots[slot] !== EMPTY) return false;
    this.slots[slot] = value;
    if (2 * ++this.size > this.slots.length) this.grow();
    return true;
  }

  /** The slot that holds the value, or else the one that it would take. */
  private slotOf(value: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    const mixed = Math.imul((value | 0) ^ Math.imul((value / 2 ** 32) | 0, 0x85ebca6b), 0x9e3779b1);
    let slot = mixed >>> Math.clz32(mask);
    while (slots[slot] !== EMPTY && slots[slot] !== value) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Array<number>(4 * old.length).fill(EMPTY);
    for (const value of old) if (value !== EMPTY) this.slots[this.slotOf(value)] = value;
  }
}
