// Lends a value to another thread, functions and all. The borrower gets nothing but what it is lent or answered.
import { type Device, type DeviceReference, isDevice, referenceTo } from '../core/device.ts';
import { answerCalls, connect, endpointOf, movedWith } from './protocol.ts';

type Lendable = (...args: never[]) => unknown;

/** What travels in place of a thing that cannot be sent. */
type StandIn = { $function: number } | { $device: DeviceReference };

interface Call {
  index: number;
  args: unknown;
}

/** An order for a worker, with its samples, lies this deep in a call. */
const DEEPEST_SAMPLES = 6;

const isPlain = (value: object): boolean => Object.getPrototypeOf(value) === Object.prototype;

/** A copy of plain objects and arrays, in which `change` may replace any object or function. */
function replacing(value: unknown, change: (value: object) => unknown): unknown {
  if (!(value instanceof Object)) return value;
  const changed = change(value);
  if (changed) return changed;
  if (Array.isArray(value)) return value.map((item) => replacing(item, change));
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, replacing(item, change)]));
}

export class Bridge {
  private readonly lent: Lendable[] = [];
  private readonly connection;

  /** `offered` is the function that the other end's `call` reaches. */
  constructor(
    private readonly port: MessagePort,
    private readonly resolveDevice: (reference: DeviceReference) => Device,
    offered: Lendable = () => undefined,
  ) {
    const endpoint = {
      ...endpointOf(port),
      post: (message: unknown) => port.postMessage(message, movedWith(message, DEEPEST_SAMPLES)),
    };
    this.lent.push(offered);
    this.connection = connect<Call>(endpoint);
    answerCalls(endpoint, async ({ index, args }: Call) =>
      this.lend(await this.lent[index]?.(...(this.borrow(args) as never[]))),
    );
    port.start();
  }

  private lend(given: unknown): unknown {
    return replacing(given, (value) => {
      if (typeof value === 'function') return { $function: this.lent.push(value as Lendable) - 1 };
      if (isDevice(value)) return { $device: referenceTo(value) };
      if (!(Symbol.asyncIterator in value)) return undefined;
      const iterator = (value as AsyncIterable<unknown>)[Symbol.asyncIterator]();
      return this.lend({ next: () => iterator.next(), return: () => iterator.return?.() });
    });
  }

  private borrow(given: unknown): unknown {
    return replacing(given, (value) => {
      const standIn = value as StandIn;
      if ('$device' in standIn) return this.resolveDevice(standIn.$device);
      return '$function' in standIn && ((...args: unknown[]) => this.call(args, standIn.$function));
    });
  }

  /** The caller knows which the function gives, and so either awaits the answer or iterates over it. */
  call(args: unknown[], index = 0): Promise<unknown> & AsyncIterable<unknown> {
    const answer = this.connection.send({ index, args: this.lend(args) }).then((sent) => this.borrow(sent));
    return Object.assign(answer, {
      async *[Symbol.asyncIterator]() {
        const iterator = (await answer) as AsyncIterator<unknown>;
        yield* { [Symbol.asyncIterator]: () => iterator };
      },
    });
  }

  close(reason: Error): void {
    this.connection.hangUp(reason);
    this.port.close();
  }
}
