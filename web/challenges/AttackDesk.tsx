// Where the student plans an attack on a challenge's device, and watches it. Challenges and recaps share it.
import { type ReactNode, useEffect, useRef } from 'react';
import * as z from 'zod/mini';
import { secretSeed } from '../../lab/core/seed.ts';
import { describeBudget, describeSpending } from '../../lab/victim/budget.ts';
import { attacksOn, Attempt, practiceOn } from '../../lessons/challenges/attempt.ts';
import type { Challenge, Plan } from '../../lessons/challenges/challenge.ts';
import { Bench } from '../bench/Bench.tsx';
import { DWELL_MS, tabulate, useComparisonState } from '../bench/useComparison.ts';
import { OwnPrediction } from '../playground/OwnPrediction.tsx';
import type { ChangeStep } from '../storage/useProgress.ts';
import { playgroundAddress } from '../ui/address.ts';
import { attempt as tried, type Attempted } from '../ui/attempt.ts';
import { Problem } from '../ui/fields.tsx';
import { useMade, useTied, useTyped } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { PlanFields } from './PlanFields.tsx';
import '../ui/workbench.css';

const planSchema: z.ZodMiniType<Plan> = z.object({
  analysis: z.string(),
  options: z.optional(z.record(z.string(), z.string())),
  window: z.optional(z.nullable(z.string())),
  prepare: z.optional(z.array(z.string())),
  prediction: z.optional(z.nullable(z.string())),
});

interface Props {
  challenge: Challenge;
  onRecord: ChangeStep;
  /** Ends the verdict on an attempt that has succeeded. */
  onward?: ReactNode;
  /** Stands under the verdict, and also where there is no attempt. */
  children?: ReactNode;
}

function Running({
  attempt,
  onward,
  children,
}: { attempt: Attempt } & Pick<Props, 'onward' | 'children'>): ReactNode {
  const { activity } = useComparisonState(attempt);
  const { isSolved, challenge, spent, tries } = attempt;
  const verdict = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    verdict.current?.scrollIntoView({ block: 'center' });
  }, [attempt]);
  return (
    <>
      <p ref={verdict} role="status" className={`notice challenge-verdict ${isSolved ? 'good' : ''}`}>
        {isSolved === undefined ? (
          <strong>{activity === 'idle' ? 'Paused.' : 'Attacking…'}</strong>
        ) : (
          <>
            <strong>{isSolved ? 'Solved.' : 'Not solved.'}</strong> You spent {describeBudget(spent)}, from a
            budget of {describeBudget(challenge.budget)}.{' '}
            {tries > 0 && `Trying guesses on the device took ${tries} of them. `}
            {isSolved ? onward : 'Change your plan, and attack again.'}
          </>
        )}
      </p>
      {children}
      <Bench comparison={attempt} count={describeSpending(spent, challenge.budget)} isKeySealed />
    </>
  );
}

export function AttackDesk({ challenge, onRecord, onward, children }: Props): ReactNode {
  const [plan, setPlan] = useTyped(`plan for ${challenge.name}`, planSchema, { analysis: '' });
  const [{ value: attempt, error: refusal }, setMade] = useTied<Attempted<Attempt>>(
    `attempt at ${challenge.name}`,
    [JSON.stringify(plan)],
    {},
  );
  useMade(`bench of ${challenge.name}`, [attempt], () => attempt);
  useEffect(() => {
    scrollTo(0, 0);
  }, []);

  function start(): void {
    const made = tried(() => new Attempt(pool, challenge, plan, secretSeed(), tabulate));
    setMade(made);
    const { value: begun } = made;
    if (!begun) return;
    onRecord(({ attempts }) => ({ attempts: attempts + 1 }));
    // It may be solved while another page is shown.
    const stop = begun.subscribe(() => {
      if (!begun.isSolved) return;
      stop();
      onRecord(() => ({ passed: true, answer: plan }));
    });
    void begun.run(DWELL_MS);
  }

  return (
    <div className="workbench">
      <section className="card settings" aria-label="Plan">
        <PlanFields {...{ challenge, plan }} onChange={setPlan} />
        <button className="primary" onClick={start}>
          {attempt ? 'Attack a new key' : 'Attack'}
        </button>
        <Problem error={refusal} />
      </section>
      <div className="stack">
        <h2 className="visually-hidden">The bench</h2>
        {attacksOn(challenge).some(
          ({ name, takesPrediction }) => name === plan.analysis && takesPrediction,
        ) && (
          <OwnPrediction
            source={plan.prediction ?? null}
            onChoose={(prediction) => setPlan({ ...plan, prediction, options: {} })}
            onType={(prediction) => setPlan({ ...plan, prediction })}
            onRun={start}
          />
        )}
        {attempt ? (
          <Running attempt={attempt} onward={onward}>
            {children}
          </Running>
        ) : (
          children
        )}
        <p className="card muted">
          Each attempt meets a new key, which is never revealed, and has the whole budget. Every call without
          a fault counts as a trace. A device of your own costs nothing:{' '}
          <a href={playgroundAddress(practiceOn(challenge))}>study one in the playground</a>.
        </p>
      </div>
    </div>
  );
}
