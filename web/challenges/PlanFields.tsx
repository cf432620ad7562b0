import type { ReactNode } from 'react';
import { experimentOn, findDevice } from '../../lab/catalogue.ts';
import { attacksOn } from '../../lessons/challenges/attempt.ts';
import type { Challenge, Plan } from '../../lessons/challenges/challenge.ts';
import { withChoice } from '../setup/changes.ts';
import { OptionFields } from '../setup/OptionFields.tsx';
import { PreparationFields } from '../setup/PreparationFields.tsx';
import { requestFor } from '../setup/RequestFields.tsx';
import { ChoiceField, choicesOf, TextField } from '../ui/fields.tsx';

interface Props {
  challenge: Challenge;
  plan: Plan;
  onChange: (plan: Plan) => void;
}

function windowsOf({ device: { name, switches } }: Challenge): string[] {
  const windows = findDevice(name).windows?.(experimentOn({ device: name, switches }).switches) ?? {};
  return [...new Set(Object.values<string>(windows))];
}

export function PlanFields({ challenge, plan, onChange }: Props): ReactNode {
  const attacks = attacksOn(challenge);
  const attack = attacks.find(({ name }) => name === plan.analysis);
  const { options = {}, prepare = [] } = plan;
  return (
    <>
      <fieldset>
        <legend>Your plan</legend>
        <ChoiceField
          isWide
          label="Attack"
          value={plan.analysis}
          choices={[{ value: '', label: 'choose…' }, ...choicesOf(attacks)]}
          onChange={(analysis) => onChange({ analysis, prediction: plan.prediction })}
        />
        {attack && (
          <OptionFields
            request={{ ...requestFor(attack.name), options, prediction: plan.prediction ?? null }}
            onChange={(name, value) => onChange({ ...plan, options: withChoice(options, name, value) })}
          />
        )}
        {attack && !attack.takesNoTraces && !challenge.conditions.window && (
          <TextField
            isWide
            label="Window (a function, or FROM:TO)"
            placeholder="the attack’s usual one"
            suggestions={windowsOf(challenge)}
            value={plan.window ?? ''}
            onCommit={(window) => onChange({ ...plan, window: window || null })}
          />
        )}
      </fieldset>
      {attack && !attack.active && (
        <PreparationFields
          owner={challenge.name}
          steps={prepare}
          onChange={(steps) => onChange({ ...plan, prepare: steps })}
        />
      )}
    </>
  );
}
