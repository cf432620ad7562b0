import type { ReactNode } from 'react';
import { itemAt } from '../../../common/arrays.ts';
import { firstBroken, lastProved, theoremsOn } from '../../../lab/systems/pairing/game/bounds.ts';
import { BN254 } from '../../../wasm/crypto/bn/curves.ts';
import { AxisAcross, Figure, Label, plotOf, Row } from '../kit/index.ts';

/** As a power of 2. */
const QUERIES = 40;
const MOST = 150;
const BROKEN = firstBroken(BN254, QUERIES);

const SCHEMES = ['kem', 'mac'].map((kind) => ({
  name: kind.toUpperCase(),
  proved: lastProved(itemAt(theoremsOn(kind), 0), BN254, QUERIES),
}));

const plot = plotOf({ left: 42, top: 0, width: 276, height: 74, across: [0, MOST], up: [0, 1] });

export default function ProvedOrBroken(): ReactNode {
  return (
    <Figure
      kind="worked"
      height={116}
      description={`A scale of lambda. ${SCHEMES.map(({ name, proved }) => `The ${name} is proved up to ${proved}.`).join(' ')} Both are broken from ${BROKEN}. Between, nothing is known.`}
      caption="What is known about an attacker with 2⁴⁰ queries. In the dashed range there is no proof and no attack."
    >
      {SCHEMES.map(({ name, proved }, row) => (
        <g key={name}>
          <Label x={1} y={16 + row * 36} anchor="start" look="heading">
            {name}
          </Label>
          <Row
            x={plot.left + 1}
            y={2 + row * 36}
            height={28}
            blocks={[
              { text: 'proved', tone: 'good', width: plot.x(proved) - plot.left },
              { text: '?', tone: 'faint', width: plot.x(BROKEN) - plot.x(proved) },
              { text: 'broken', tone: 'second', width: plot.right - plot.x(BROKEN) },
            ]}
          />
        </g>
      ))}
      <AxisAcross
        plot={plot}
        name="λ (bits from each half of a call)"
        ticks={[0, ...SCHEMES.map(({ proved }) => proved), BROKEN]}
      />
    </Figure>
  );
}
