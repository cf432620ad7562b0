import { lazy, type ReactNode, Suspense } from 'react';
import type { Finding } from '../../../lab/evaluation/constant-time/findings.ts';
import {
  describeWay,
  describeWitness,
  remarksOn,
  WHAT_DIFFERS,
} from '../../../lab/evaluation/constant-time/wording.ts';
import { ALLOWED_CAPTION } from '../../../lab/evaluation/report/tables.ts';
import { Table } from '../../ui/labelled.tsx';
import { Verdict } from './Outcome.tsx';
import { sourceOf } from './PeakName.tsx';
import type { FrameOf, ViewProps } from './props.ts';

const Line = lazy(async () => ({ default: (await import('../../scope/Source.tsx')).Line }));

const MOST_ROWS = 40;

function Findings({ caption, findings }: { caption: string; findings: Finding[] }): ReactNode {
  if (findings.length === 0) return null;
  const cut = findings.length > MOST_ROWS ? `: the first ${MOST_ROWS} of ${findings.length}` : '';
  return (
    <Table
      className="culprits"
      caption={caption + cut}
      headings={['What', 'Depends on', 'Instruction', 'Where', 'Source', 'Witness']}
    >
      {findings.slice(0, MOST_ROWS).map((finding) => (
        <tr key={`${finding.address} ${finding.caller?.address}`}>
          <td>{WHAT_DIFFERS[finding.kind]}</td>
          <td>
            {finding.dependsOn.join(', ')}
            <div className="muted">{describeWay(finding)}</div>
          </td>
          <td>
            <code>{finding.instruction}</code>
          </td>
          <td>
            <code>{finding.function}</code>{' '}
            <span className="label">{sourceOf(finding.caller ?? finding)}</span>
          </td>
          <td>
            <Suspense>
              <Line {...(finding.caller ?? finding)} />
            </Suspense>
          </td>
          <td>{describeWitness(finding)}</td>
        </tr>
      ))}
    </Table>
  );
}

export function ConstancyView({ frame }: ViewProps<FrameOf<'constancy'>>): ReactNode {
  const { findings, allowed, explanation, constantTime, progress } = frame;
  return (
    <>
      <Verdict tone={constantTime ? undefined : 'warn'}>{explanation}</Verdict>
      <Findings caption="What depends on a secret, and by which lines" findings={findings} />
      <Findings caption={ALLOWED_CAPTION} findings={allowed} />
      {progress === 1 &&
        remarksOn(frame).map((remark) => (
          <p key={remark} className="muted">
            {remark}
          </p>
        ))}
    </>
  );
}
