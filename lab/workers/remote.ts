// A worker, as one job sees it.
import { type Order, packArguments } from './orders.ts';
import type { Work } from './work.ts';

type Outcome<Result> = Awaited<Result> extends Work<infer Value> ? Value : Awaited<Result>;

/** The functions of `Owner`, as they are called from another thread. One that is `Work` is run to its end. */
export type Remote<Owner> = {
  [Name in keyof Owner]: Owner[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Outcome<Result>>
    : never;
};

/** An object on a worker. It can be used at once, and stays until it is released or its job ends. */
export type Held<Owner> = Remote<Owner> & {
  release: () => Promise<unknown>;
  /** How far its running task is, from 0 to 1. */
  progress: () => Promise<number>;
};

export type Openers<Tasks> = {
  [Name in keyof Tasks]: Tasks[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Held<Outcome<Result>>
    : never;
};

function proxyFor(call: (name: string, args: unknown[]) => unknown): object {
  return new Proxy(
    {},
    {
      // With a `then`, it would be taken for a promise.
      get: (_, name: string) => (name === 'then' ? undefined : (...args: unknown[]) => call(name, args)),
    },
  );
}

export class RemoteWorker {
  private heldCount = 0;

  constructor(readonly send: (order: Order) => Promise<unknown>) {}

  /** The tasks of a folder within lab/. `Tasks` is the type of its tasks.ts. */
  run<Tasks>(folder: string): Remote<Tasks> {
    return proxyFor((name, args) =>
      this.send({ kind: 'task', on: folder, name, args: packArguments(args) }),
    ) as Remote<Tasks>;
  }

  /** As `run`, but the worker holds the result. */
  hold<Tasks>(folder: string): Openers<Tasks> {
    return proxyFor((name, args) => {
      const on = this.heldCount++;
      // Each use of the object reports a failure to make it.
      this.send({ kind: 'task', on: folder, name, args: packArguments(args), hold: on }).catch(
        () => undefined,
      );
      return proxyFor((method, given) =>
        method === 'release' || method === 'progress'
          ? this.send({ kind: method, on })
          : this.send({ kind: 'task', on, name: method, args: given }),
      );
    }) as Openers<Tasks>;
  }
}
