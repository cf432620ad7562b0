// The lab's end of the line to a running script.
import { UserError } from '../../../common/errors.ts';
import type { Chart } from './charts.ts';
import { Clock } from './clock.ts';
import { type Message, messageSchema, type Problem, type Request, type Response } from './messages.ts';
import { MOST_CHARTS, MOST_LINES } from './printing.ts';
import type { Opening } from './runtime.ts';

/**
 * Runs this script with `runOnPort` on this port, until the signal aborts. It settles only if the script cannot be
 * read or its sandbox breaks, and then gives the reason.
 */
export type Sandbox = (source: string, port: MessagePort, signal: AbortSignal) => Promise<Problem>;

/** A script that awaits its requests has one at a time, and Promise.all may make this many. */
const MOST_WAITING = 20_000;

/** A script can catch a refusal, and ask again for ever. */
const MOST_REFUSALS = 1000;

/** The runtime sends four signs of work in a second. */
const MOST_SIGNS_PER_SECOND = 200;

const FORGED = 'The script sent the bench something that it does not take, so it was stopped.';

export class Host {
  printed: string[] = [];
  charts: Chart[] = [];
  isOver = false;
  problem?: Problem;
  private readonly port: MessagePort;
  private readonly ending = new AbortController();
  private readonly clock = new Clock((message) => this.end({ message }));
  private readonly waiting: Request[] = [];
  private signs = { second: 0, count: 0 };
  private refusals = 0;
  private isServing = false;
  private isPaused = true;
  /** The lab's own failure, which is none of the script's business. */
  private failure?: Error;
  private wake = (): void => undefined;

  constructor(
    sandbox: Sandbox,
    source: string,
    opening: Opening,
    private readonly answerTo: (request: Request) => Promise<unknown>,
    signal: AbortSignal,
  ) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    port1.onmessage = ({ data }) => this.hear(messageSchema.safeParse(data).data);
    port1.onmessageerror = () => this.hear();
    port1.postMessage(opening);
    signal.addEventListener('abort', () => this.fail(signal.reason), { signal: this.ending.signal });
    sandbox(source, port2, this.ending.signal).then(
      (problem) => this.end(problem),
      (error: unknown) => this.fail(error),
    );
  }

  private isFlooding(): boolean {
    const second = Math.floor(Date.now() / 1000);
    if (second !== this.signs.second) this.signs = { second, count: 0 };
    return ++this.signs.count > MOST_SIGNS_PER_SECOND;
  }

  private hear(message?: Message): void {
    if (this.isOver) return;
    if (message?.kind === 'request' && this.waiting.length >= MOST_WAITING) {
      this.end({
        message:
          'The script asks the bench for more and more, and waits for no answer. Put await before each use of the bench.',
      });
    } else if (message?.kind === 'request') {
      this.waiting.push(message.request);
      this.clock.unanswered++;
      void this.serve();
    } else if (message?.kind === 'print' && this.printed.length < MOST_LINES) {
      this.printed = [...this.printed, message.line];
    } else if (message?.kind === 'plot' && this.charts.length < MOST_CHARTS) {
      this.charts = [...this.charts, message.chart];
    } else if (message?.kind === 'working' && !this.isFlooding()) {
      this.clock.noteWork();
    } else {
      this.end(message?.kind === 'end' ? message.problem : { message: FORGED });
    }
  }

  private async respond(request: Request): Promise<Response> {
    try {
      return { result: await this.answerTo(request) };
    } catch (error) {
      if (!(error instanceof UserError)) {
        this.fail(error);
        return { refusal: '' };
      }
      if (++this.refusals > MOST_REFUSALS) this.end({ message: error.message });
      return { refusal: error.message };
    }
  }

  private async serve(): Promise<void> {
    if (this.isServing) return;
    this.isServing = true;
    while (!this.isOver && !this.isPaused && this.waiting.length > 0) {
      const response = await this.respond(this.waiting.shift() as Request);
      this.port.postMessage(response);
      this.clock.noteAnswer();
    }
    this.isServing = false;
  }

  private fail(error: unknown): void {
    if (!this.isOver) this.failure = error as Error;
    this.end();
  }

  /** Lets the script use the bench for so long, or until it ends. Between these turns, its requests wait. */
  async runFor(milliseconds: number): Promise<void> {
    this.isPaused = false;
    void this.serve();
    if (!this.isOver)
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, milliseconds);
      });
    this.isPaused = true;
    if (this.failure) throw this.failure;
  }

  end(problem?: Problem): void {
    if (this.isOver) return;
    this.isOver = true;
    this.problem = problem;
    this.clock.stop();
    this.ending.abort();
    this.port.close();
    this.wake();
  }
}
