// Tells a script that will never end from one that is only long. Only the script's own time counts, and not the lab's.

/** In seconds. A busy machine may be slow to start a sandbox, and that is not the script's fault. */
const TIME_TO_START = 20;
export const MOST_SILENT = 5;
export const MOST_COMPUTING = 20;

/** Counted in ticks, so that a device which falls asleep meanwhile does not use the time up. */
const TICK = 0.25;

export class Clock {
  private silence = -TIME_TO_START + MOST_SILENT;
  private computing = 0;
  private hasStarted = false;
  private readonly timer = setInterval(() => this.tick(), 1000 * TICK);
  /** The requests that the script may be waiting for. */
  unanswered = 0;

  constructor(private readonly onLate: (message: string) => void) {}

  private tick(): void {
    if (this.unanswered > 0) return;
    this.silence += TICK;
    if (this.hasStarted) this.computing += TICK;
    if (this.silence >= MOST_SILENT)
      this.onLate(
        this.hasStarted
          ? `The script ran for ${MOST_SILENT} seconds without using the bench or a statistic, so it was stopped. Look for a loop that never ends, or an array that outgrows the memory.`
          : 'This browser did not start the sandbox that scripts run in. Try again.',
      );
    else if (this.computing >= MOST_COMPUTING)
      this.onLate(
        `The script computed for ${MOST_COMPUTING} seconds without using the bench, so it was stopped. Look for a loop that never ends. If there is none, use fewer traces or samples, or run the script in Node, which sets no limit.`,
      );
  }

  /** The script has begun, or is using a statistic. */
  noteWork(): void {
    this.hasStarted = true;
    this.silence = 0;
  }

  /** The bench has answered. Its budgets keep a script from asking without end. */
  noteAnswer(): void {
    this.unanswered--;
    this.silence = 0;
    this.computing = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
