import type { ReactNode } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { assignRoles } from '../../../lab/traces/roles.ts';
import {
  type Choices,
  type Contents,
  type Role,
  shapeOf,
  type Table,
} from '../../../lab/traces/tables/table.ts';
import { ChoiceField } from '../../ui/fields.tsx';

const LABELS = {
  traces: 'Traces',
  inputs: 'Inputs',
  outputs: 'Outputs',
  groups: 'Groups (0 fixed, 1 random)',
};

const BLOCK = 16;
const MOST_BLOCKS = 4;

/** A table as it is; and turned, or a block at a time, where that could make sense. */
function offersFor(role: Role, table: Table): { value: string; label: string }[] {
  const { name, width } = table;
  const whole = { value: name, label: `${name} (${shapeOf(table)})` };
  if (role === 'traces') return [whole, { value: `${name}.T`, label: `${name}, a trace in each column` }];
  const blocks = width > BLOCK && width <= BLOCK * MOST_BLOCKS ? Math.floor(width / BLOCK) : 0;
  const parts = upTo(blocks).map((block) => `${name}[${BLOCK * block}:${BLOCK * (block + 1)}]`);
  return [whole, ...parts.map((value) => ({ value, label: value }))];
}

interface Props {
  contents: Contents;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** Which table is what. Each starts as LeakLab understood it. */
export function RoleFields({ contents, choices, onChange }: Props): ReactNode {
  const present = assignRoles(contents, choices).choices;
  return (
    <fieldset>
      <legend>What is what</legend>
      {(Object.keys(LABELS) as (keyof typeof LABELS)[]).map((role) => {
        const offers = contents.tables
          .filter(({ refusal }) => !refusal)
          .flatMap((table) => offersFor(role, table));
        const value = present[role] ?? 'none';
        const none = {
          value: 'none',
          label:
            role === 'traces' ? 'choose…' : role === 'groups' && !present.groups ? 'by the inputs' : 'none',
        };
        return (
          <ChoiceField
            key={role}
            isWide
            label={LABELS[role]}
            value={value}
            choices={[
              none,
              ...offers,
              ...(value === 'none' || offers.some((offer) => offer.value === value) ? [] : [value]),
            ]}
            onChange={(choice) => onChange({ ...choices, [role]: choice })}
          />
        );
      })}
    </fieldset>
  );
}
