import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { STEP_KINDS, type StepKind } from '../../lab/traces/prepare/steps.ts';
import { Action, ActionField, TextField } from '../ui/fields.tsx';
import { readCount, readNumber } from '../ui/number.ts';
import { useRemoval } from '../ui/useUndo.tsx';

const KINDS = Object.entries(STEP_KINDS).map(([value, { title }]) => ({ value, label: title }));

const spell = (fields: string[]): string => fields.join(':').replace(/:+$/, '');

interface Props {
  /** Whose steps they are, so that a removed one is offered back only there. */
  owner: string;
  steps: string[];
  onChange: (steps: string[]) => void;
}

/** The steps as `--prepare` writes them. One that is wrong stays as it was typed, and the bench says why. */
export function StepFields({ owner, steps, onChange }: Props): ReactNode {
  const removal = useRemoval(`steps of ${owner}`, z.string(), steps, onChange);
  function add(kind: string): void {
    const examples = STEP_KINDS[kind as StepKind].parameters.map(({ example }) => String(example ?? ''));
    onChange([...steps, spell([kind, ...examples])]);
  }
  return (
    <>
      {steps.map((step, index) => {
        const [kind = '', ...values] = step.split(':');
        const { title = kind, parameters = [] } =
          Object.entries(STEP_KINDS).find(([name]) => name === kind)?.[1] ?? {};
        const change = (place: number, text: string): void => {
          const fields = parameters.map(({ isWhole }, at) =>
            at === place
              ? String((isWhole ? readCount(text) : readNumber(text)) ?? text)
              : (values[at] ?? ''),
          );
          onChange(steps.with(index, spell([kind, ...fields])));
        };
        return (
          <div key={index} className="item wide" role="group" aria-label={`Step ${index + 1}: ${title}`}>
            <strong>{title}</strong>
            <Action
              once
              className="quiet"
              aria-label={`Remove: ${title}`}
              onClick={() => removal.remove(index, `“${title}”`)}
            >
              Remove
            </Action>
            {parameters.map(({ label, unset }, place) => (
              <TextField
                key={label}
                label={label}
                inputMode="decimal"
                placeholder={unset}
                value={values[place] ?? ''}
                onCommit={(text) => change(place, text)}
              />
            ))}
          </div>
        );
      })}
      {removal.button}
      <div className="wide">
        <ActionField label="Add a step" choices={KINDS} onChoose={add} />
      </div>
    </>
  );
}

export function PreparationFields(props: Props): ReactNode {
  return (
    <fieldset>
      <legend>Preparation</legend>
      <StepFields {...props} />
    </fieldset>
  );
}
