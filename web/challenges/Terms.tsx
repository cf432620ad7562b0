import type { ReactNode } from 'react';
import { findDevice } from '../../lab/catalogue.ts';
import { describeBudget } from '../../lab/victim/budget.ts';
import { practiceOn } from '../../lessons/challenges/attempt.ts';
import type { Challenge } from '../../lessons/challenges/challenge.ts';
import './challenges.css';

export function termsOf(challenge: Challenge): Record<string, string> {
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

export function Terms({ terms }: { terms: Record<string, string> }): ReactNode {
  return (
    <dl className="challenge-terms">
      {Object.entries(terms).map(([term, value]) => (
        <div key={term}>
          <dt className="label">{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
