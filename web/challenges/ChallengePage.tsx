import { type ReactNode, useEffect, useRef } from 'react';
import * as z from 'zod/mini';
import { findDevice } from '../../lab/catalogue.ts';
import { secretSeed } from '../../lab/core/seed.ts';
import { describeBudget, describeSpending } from '../../lab/victim/budget.ts';
import { attacksOn, Attempt, practiceOn } from '../../lessons/challenges/attempt.ts';
import type { Challenge, Plan } from '../../lessons/challenges/challenge.ts';
import { Bench } from '../bench/Bench.tsx';
import { DWELL_MS, tabulate, useComparisonState } from '../bench/useComparison.ts';
import { OwnPrediction } from '../playground/OwnPrediction.tsx';
import { playgroundAddress } from '../ui/address.ts';
import { attempt as tried, type Attempted } from '../ui/attempt.ts';
import { Problem } from '../ui/fields.tsx';
import { useMade, useTied, useTyped } from '../ui/kept.ts';
import { pool } from '../ui/pool.ts';
import { useTitle } from '../ui/route.ts';
import { Heading } from './Heading.tsx';
import { PlanFields } from './PlanFields.tsx';
import { useRecord } from './record.ts';
import '../ui/workbench.css';

const planSchema: z.ZodMiniType<Plan> = z.object({
  analysis: z.string(),
  options: z.optional(z.record(z.string(), z.string())),
  window: z.optional(z.nullable(z.string())),
  prepare: z.optional(z.array(z.string())),
  prediction: z.optional(z.nullable(z.string())),
});

function termsOf(challenge: Challenge): Record<string, string> {
  const { device, budget, lesserAim = 'Find the key' } = challenge;
  const { noise, jitter, window } = practiceOn(challenge);
  const probe = [
    `noise ${noise}`,
    jitter && `a trigger up to ${jitter} cycles late`,
    window && `only ${window}`,
  ];
  return {
    Aim: lesserAim,
    Budget: `${describeBudget(budget)} for each attempt`,
    Device: findDevice(device.name).title,
    Probe: probe.filter(Boolean).join(', '),
  };
}

function Running({ attempt }: { attempt: Attempt }): ReactNode {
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
            {isSolved ? (
              <a href="#/challenges">Choose another challenge</a>
            ) : (
              'Change your plan, and attack again.'
            )}
          </>
        )}
      </p>
      <Bench comparison={attempt} count={describeSpending(spent, challenge.budget)} isKeySealed />
    </>
  );
}

export function ChallengePage({ challenge }: { challenge: Challenge }): ReactNode {
  useTitle(challenge.title);
  const { record, change, error } = useRecord(challenge);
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
  if (!record) return <p className="muted">Loading…</p>;

  function start(): void {
    const made = tried(() => new Attempt(pool, challenge, plan, secretSeed(), tabulate));
    setMade(made);
    const { value: begun } = made;
    if (!begun) return;
    change(({ attempts }) => ({ attempts: attempts + 1 }));
    // It may be solved while another page is shown.
    const stop = begun.subscribe(() => {
      if (!begun.isSolved) return;
      stop();
      change(() => ({ passed: true, answer: plan }));
    });
    void begun.run(DWELL_MS);
  }

  return (
    <div className="stack">
      <Heading {...challenge} attempts={record.attempts} isSolved={record.passed} terms={termsOf(challenge)}>
        <Problem error={error} />
      </Heading>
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
          {attempt && <Running attempt={attempt} />}
          <p className="card muted">
            Each attempt meets a new key, which is never revealed, and has the whole budget. Every call
            without a fault counts as a trace. A device of your own costs nothing:{' '}
            <a href={playgroundAddress(practiceOn(challenge))}>study one in the playground</a>.
          </p>
        </div>
      </div>
    </div>
  );
}
