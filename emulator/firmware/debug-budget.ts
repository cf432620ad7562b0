// Bounds the time and the memory that damaged debug information can take.
const MOST_STEPS = 2 ** 25;

/** An attribute is one step. An abbreviation's field or a range stays in memory, and a damaged unit is slow to give up. */
export const STEPS_TO_KEEP = 16;
export const STEPS_PER_UNIT = 256;

export class Budget {
  private left = MOST_STEPS;

  get isSpent(): boolean {
    return this.left < 0;
  }

  spend(steps: number): void {
    this.left -= steps;
    if (this.isSpent) throw new RangeError('The debug information is too large.');
  }
}
