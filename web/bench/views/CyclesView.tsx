import type { ReactNode } from 'react';
import type { Tally } from '../../../lab/evaluation/cycles/count.ts';
import { rowsOf, TALLY_HEADINGS } from '../../../lab/evaluation/cycles/wording.ts';
import { Table } from '../../ui/labelled.tsx';
import { Verdict } from './Outcome.tsx';
import type { FrameOf, ViewProps } from './props.ts';
import './cycles.css';

interface TalliesProps {
  noun: string;
  caption: string;
  tallies: Tally[];
  total: number;
}

function Tallies({ noun, caption, tallies, total }: TalliesProps): ReactNode {
  return (
    <Table className="tallies" caption={caption} headings={[noun, ...TALLY_HEADINGS]}>
      {rowsOf(tallies, total).map(([name, instructions, cycles, share]) => (
        <tr key={name}>
          <th scope="row">
            <code>{name}</code>
          </th>
          <td>{instructions}</td>
          <td>{cycles}</td>
          <td className="tallies-share" style={{ backgroundSize: `${share} 60%` }}>
            {share}
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function CyclesView({ frame }: ViewProps<FrameOf<'cycles'>>): ReactNode {
  const { cycles, byFunction, byInstruction, explanation } = frame;
  return (
    <>
      <Verdict>{explanation}</Verdict>
      <Tallies
        noun="function"
        caption="By function, without its callees"
        tallies={byFunction}
        total={cycles}
      />
      <Tallies noun="instruction" caption="By instruction" tallies={byInstruction} total={cycles} />
    </>
  );
}
