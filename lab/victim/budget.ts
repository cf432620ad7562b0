// A target that counts what an attack takes from the victim, and refuses to go past a budget.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import type { Session, Target } from '../core/target.ts';

/** A trace is any call without a fault, whether it is recorded, timed or cut short. */
const RESOURCES = ['faults', 'tokens', 'traces'] as const;
type Resource = (typeof RESOURCES)[number];

/** What it does not name is not to be had. */
export type Budget = Partial<Record<Resource, number>>;

const LACKING: Record<Resource, string> = {
  faults: 'This attack needs a glitcher, and the budget has no faults.',
  tokens: 'This attack needs tokens, and the budget has none.',
  traces: 'This attack needs traces, and the budget has none.',
};

/** Such as "4 faults and 1 trace". */
export function describeBudget(budget: Budget): string {
  const parts = RESOURCES.flatMap((resource) => {
    const count = budget[resource];
    return count ? `${formatCount(count)} ${count === 1 ? resource.slice(0, -1) : resource}` : [];
  });
  return parts.join(' and ') || 'nothing';
}

/** Such as "2 of 4 faults and 1 of 1 trace". */
export function describeSpending(spent: Budget, budget: Budget): string {
  return RESOURCES.filter((resource) => budget[resource])
    .map(
      (resource) =>
        `${formatCount(spent[resource] ?? 0)} of ${describeBudget({ [resource]: budget[resource] })}`,
    )
    .join(' and ');
}

export class Meter {
  readonly spent: Record<Resource, number> = { faults: 0, tokens: 0, traces: 0 };
  /** The traces that were captured, as against calls that the attack chose. */
  recorded = 0;

  constructor(private readonly budget: Budget) {}

  /** Comes before the call that it pays for. */
  private charge(resource: Resource, count = 1): void {
    const most = this.budget[resource] ?? 0;
    if (this.spent[resource] + count > most)
      throw new UserError(
        most === 0
          ? LACKING[resource]
          : `The attack’s next step needs ${describeBudget({ [resource]: count })}, which would pass the budget of ${describeBudget({ [resource]: most })}.`,
      );
    this.spent[resource] += count;
  }

  private *paidFor<Call extends object>(calls: Iterable<Call & { faults?: string[] }>): Generator<Call> {
    for (const call of calls) {
      if (call.faults?.length) this.charge('faults', call.faults.length);
      else this.charge('traces');
      yield call;
    }
  }

  private session(session: Session): Session {
    return {
      call: async (input, enough) => {
        this.charge('traces');
        return session.call(input, enough);
      },
      inject: (shots) => session.inject(this.paidFor(shots)),
      interrupt: (cuts) => session.interrupt(this.paidFor(cuts)),
    };
  }

  /** A recorded trace may be read again for nothing. The attacker's own second device is free too. */
  around(target: Target): Target {
    const { session, verifier, token } = target;
    return {
      ...target,
      capture: (range, wanted) => {
        if (range.to > this.recorded) this.charge('traces', range.to - this.recorded);
        this.recorded = Math.max(this.recorded, range.to);
        return target.capture(range, wanted);
      },
      session: session && (async () => this.session(await session())),
      verifier: verifier && (async () => this.session(await verifier())),
      token:
        token &&
        (async (flaw) => {
          this.charge('tokens');
          return token(flaw);
        }),
    };
  }
}
