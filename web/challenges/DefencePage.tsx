import { type ReactNode, useEffect } from 'react';
import { countOf, formatCount } from '../../common/format.ts';
import { coreName } from '../../emulator/machine.ts';
import type { DefenceChallenge } from '../../lessons/challenges/defences.ts';
import { Problem } from '../ui/fields.tsx';
import { useTitle } from '../ui/route.ts';
import { DefenceDesk } from './DefenceDesk.tsx';
import { Heading } from './Heading.tsx';
import { useDefenceRecord } from './record.ts';

export const DEFENCE_PART = 'Write the defence';

export function againstPar(cycles: number, par: number): string {
  if (cycles === par) return 'par';
  return `${formatCount(Math.abs(cycles - par))} ${cycles < par ? 'under' : 'over'} par`;
}

export function DefencePage({
  challenge: { grade, needs, defence },
}: {
  challenge: DefenceChallenge;
}): ReactNode {
  const { name, title, question, starter, mostCycles, par, cpu } = defence;
  useTitle(title);
  const { record, keepDraft, keepVerdict, error } = useDefenceRecord(defence);
  useEffect(() => {
    scrollTo(0, 0);
  }, []);
  if (!record) return <p className="muted">Loading…</p>;

  const { attempts, best, draft = starter } = record;
  const terms = {
    About: needs,
    Core: coreName(cpu),
    Budget: countOf(mostCycles, 'modelled cycle'),
    Par: formatCount(par),
    'Your best': best ? `${formatCount(best.cycles)}, ${againstPar(best.cycles, par)}` : 'none yet',
  };
  return (
    <div className="stack">
      <Heading
        {...{ title, grade, attempts, terms }}
        part={DEFENCE_PART}
        story={question}
        isSolved={best !== undefined}
      >
        <Problem error={error} />
      </Heading>
      <DefenceDesk
        place={`challenge ${name}`}
        defence={defence}
        source={draft}
        onChange={keepDraft}
        onJudged={keepVerdict}
        earlier={{ 'Back to your best': best?.source }}
        describeScore={(cycles) => (
          <>
            <strong>Solved in {countOf(cycles, 'cycle')}</strong>: {againstPar(cycles, par)}.{' '}
            {best && best.cycles < cycles
              ? `Your best is ${formatCount(best.cycles)}.`
              : 'That is your best.'}
          </>
        )}
      />
    </div>
  );
}
