// Where a leakage test found its leaks.
import type { ReactNode } from 'react';
import { formatCount } from '../../../common/format.ts';
import type { Range } from '../../../common/range.ts';
import type { Pair } from '../../../lab/evaluation/tvla/pairs.ts';
import type { StageResult } from '../../../lab/evaluation/tvla/stages.ts';
import { describeTerms } from '../../../lab/scope/blame.ts';
import type { Culprit } from '../../../lab/scope/naming.ts';
import type { Place } from '../../../lab/scope/track.ts';
import { Table } from '../../ui/labelled.tsx';
import { sourceOf } from './PeakName.tsx';

const MOST_ROWS = 8;

const spanOf = ({ from, to }: Range): string => `${formatCount(from)} to ${formatCount(to - 1)}`;

export function StageTable({ stages }: { stages: StageResult[] }): ReactNode {
  return (
    <Table
      className="culprits"
      caption="The stages of the call"
      headings={['Stage', 'Samples', '|t|', 'Leaking samples']}
    >
      {stages.map((stage) => (
        <tr key={stage.name}>
          <td>
            <code>{stage.name}</code>
          </td>
          <td>{spanOf(stage)}</td>
          <td>{stage.maxT.toFixed(1)}</td>
          <td>
            {stage.leaking ? `${formatCount(stage.leakingSamples)}, from ${spanOf(stage.leaking)}` : 'none'}
          </td>
        </tr>
      ))}
    </Table>
  );
}

function PairedSample({ sample, place }: { sample: number; place?: Place | null }): ReactNode {
  if (!place) return formatCount(sample);
  return (
    <>
      {formatCount(sample)}: <code>{place.instruction}</code>
      <br />
      <code>{place.function}</code> <span className="label">{sourceOf(place)}</span>
    </>
  );
}

export function PairTable({ pairs }: { pairs: Pair[] }): ReactNode {
  return (
    <Table
      className="culprits"
      caption="The strongest pairs"
      headings={['|t|', 'First sample', 'Second sample']}
    >
      {pairs.map(({ t, samples, places }) => (
        <tr key={samples[0]}>
          <td>{Math.abs(t).toFixed(0)}</td>
          {samples.map((sample, index) => (
            <td key={sample}>
              <PairedSample sample={sample} place={places?.[index]} />
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function CulpritTable({ culprits }: { culprits: Culprit[] }): ReactNode {
  const hasTerms = culprits.some(({ terms }) => terms);
  const cut = culprits.length > MOST_ROWS ? `: the worst ${MOST_ROWS} of ${culprits.length}` : '';
  return (
    <Table
      className="culprits"
      caption={`The instructions that leak${cut}`}
      headings={['|t|', 'Instruction', 'Where', ...(hasTerms ? ['Leaks through'] : [])]}
    >
      {culprits.slice(0, MOST_ROWS).map((culprit) => (
        <tr key={culprit.address}>
          <td>{Math.abs(culprit.value).toFixed(0)}</td>
          <td>
            <code>{culprit.instruction}</code>
          </td>
          <td>
            <code>{culprit.function}</code> <span className="label">{sourceOf(culprit)}</span>
          </td>
          {hasTerms && <td>{describeTerms(culprit)}</td>}
        </tr>
      ))}
    </Table>
  );
}
