import { type ReactNode, useState } from 'react';
import { upTo } from '../../../common/arrays.ts';
import { pointBits } from '../../../lab/systems/pairing/firmware.ts';
import { advantage, firstBroken, lastProved, theoremsOn } from '../../../lab/systems/pairing/game/bounds.ts';
import type { Curve } from '../../../wasm/crypto/bn/curves.ts';
import type { Series } from '../../ui/chart-config.ts';
import { ChoiceField } from '../../ui/fields.tsx';
import { Plot } from '../../ui/Plot.tsx';

const QUERIES = [0, 10, 20, 40, 60, 80];
const NEITHER = 'neither a proof nor an attack';

/** The theorems about a scheme with refreshed shares, against λ and against the number of queries. */
export function Bounds({ kind, curve, lambda }: { kind: string; curve: Curve; lambda: number }): ReactNode {
  const [queries, setQueries] = useState(40);
  const theorems = theoremsOn(kind);
  const lambdas = upTo(Math.max(lambda, Math.ceil(0.55 * pointBits(curve))) + 1);
  const counts = upTo(Math.floor(pointBits(curve) / 2) - 2);
  const provedAt = (count: number): number =>
    Math.max(...theorems.map((each) => lastProved(each, curve, count)));
  const proved = provedAt(queries);
  const broken = firstBroken(curve, queries);
  const standing =
    lambda <= proved
      ? 'is covered by the proof, if the shares are refreshed'
      : lambda < broken
        ? `has ${NEITHER}`
        : 'can be broken';
  const yours = { name: `your λ, ${lambda}`, colour: 'series-3', mark: 'diamond' } as const;
  const bound = (at: number, index = 0): number => {
    const theorem = theorems[index];
    return theorem ? Math.min(0, advantage(theorem, curve, at, queries)) : 0;
  };

  return (
    <>
      <div className="row">
        <ChoiceField
          label="The attacker’s queries, to the device and to the group"
          value={String(queries)}
          choices={QUERIES.map((power) => ({ value: String(power), label: `2^${power}` }))}
          onChange={(power) => setQueries(Number(power))}
        />
      </div>
      <div className="plots">
        <Plot
          title="The most that an attacker can gain"
          x={{ title: 'λ (bits from each half of a call)', min: 0, max: lambdas.length - 1, tight: true }}
          y={{ title: 'bound on the advantage (log₂)', max: 0 }}
          band={{ name: NEITHER, axis: 'x', from: proved, to: broken }}
          series={[
            ...theorems.map(({ name }, index): Series => ({
              name,
              colour: `series-${index * 3 + 1}`,
              mark: index === 0 ? 'thick' : 'dotted',
              y: lambdas.map((at) => bound(at, index)),
            })),
            { ...yours, x: [lambda], y: [bound(lambda)] },
          ]}
          summary={`With 2^${queries} queries the proof says something up to λ = ${proved}, and an attack is known from λ = ${broken}. λ = ${lambda} ${standing}.`}
        />
        <Plot
          title="Where the proof ends and the attack begins"
          x={{ title: 'queries (log₂)', min: 0, max: counts.length - 1, tight: true }}
          y={{ title: 'λ (bits)', min: 0 }}
          series={[
            {
              name: 'an attack is known above',
              colour: 'series-2',
              mark: 'dashed',
              y: counts.map((count) => firstBroken(curve, count)),
            },
            { name: 'the proof holds below', colour: 'series-1', mark: 'thick', y: counts.map(provedAt) },
            { ...yours, x: [queries], y: [lambda] },
          ]}
          summary={`Between the lines there is ${NEITHER}. The proof assumes a generic group, and the real curve is weaker than one.`}
        />
      </div>
    </>
  );
}
