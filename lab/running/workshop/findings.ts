// What a check has found, by the lines of the source.
import { countOf } from '../../../common/format.ts';
import type { Sink } from '../../../emulator/taint/findings.ts';
import { SECRETS } from '../../../emulator/taint/secrets.ts';
import { fileNameOf } from '../../core/code.ts';
import type { Experiment } from '../../core/experiment.ts';
import type { ConstancyFrame } from '../../evaluation/constant-time/check.ts';
import type { FaultsFrame } from '../../evaluation/sweep/run.ts';
import { type Location, Locations } from '../../evaluation/taint/locations.ts';
import { listSecrets } from '../../evaluation/taint/secrets.ts';
import type { TvlaFrame } from '../../evaluation/tvla/run.ts';
import { describeTerms } from '../../scope/blame.ts';
import { firmwareOf } from '../../victim/images.ts';
import type { AttackFrame } from '../frames.ts';
import { rightParts, successesOf } from './outcomes.ts';
import type { LineFinding, Outcome } from './types.ts';

/** Each completes "… the key". */
export const DEPENDENCE: Record<Sink, string> = {
  branch: 'A branch here depends on',
  address: 'A memory address here depends on',
  time: 'The time of an instruction here depends on',
  condition: 'Whether an instruction here does its work depends on',
};

/** `early-exit.c, line 8`. */
export const describeLine = ({ file, line }: LineFinding): string => `${fileNameOf(file)}, line ${line}`;

/** One for each line that has any of these places, in the order of their first. */
export function findingsAt<Place extends Omit<Location, 'function'>>(
  places: Place[],
  kind: LineFinding['kind'],
  describe: (onLine: [Place, ...Place[]]) => string,
): LineFinding[] {
  const lines = new Map<string, [Place, ...Place[]]>();
  for (const place of places) {
    const name = `${place.line} ${place.file}`;
    const others = lines.get(name);
    if (others) others.push(place);
    else lines.set(name, [place]);
  }
  return [...lines.values()].flatMap((onLine) => {
    const [{ file, line }] = onLine;
    if (file === null || line === null) return [];
    const addresses = [...new Set(onLine.map(({ address }) => address))];
    return { file, line, kind, message: describe(onLine), addresses };
  });
}

function ofConstancy({ findings }: ConstancyFrame): LineFinding[] {
  const kinds = new Set(findings.map(({ kind }) => kind));
  return [...kinds].flatMap((kind) => {
    const places = findings
      .filter((finding) => finding.kind === kind)
      .map((finding) => ({ ...finding, ...finding.caller, callee: finding.caller && finding.function }));
    return findingsAt(places, kind, (onLine) => {
      const secrets = SECRETS.filter((secret) => onLine.some(({ dependsOn }) => dependsOn.includes(secret)));
      const [{ callee }] = onLine;
      const subject = callee ? DEPENDENCE[kind].replace('here', `in ${callee}`) : DEPENDENCE[kind];
      return `${subject} ${listSecrets(secrets, 'conjunction')}.`;
    });
  });
}

function ofLeakageTest({ culprits, varied }: TvlaFrame): LineFinding[] {
  // One that has no terms is only next to a leak.
  const leaking = culprits.filter(({ terms }) => terms?.length !== 0);
  return findingsAt(leaking.length > 0 ? leaking : culprits, 'power', ([strongest]) => {
    const through = strongest.terms?.length ? ` (${describeTerms(strongest)})` : '';
    return `The power here depends on the ${varied}${through}: |t| = ${Math.abs(strongest.value).toFixed(1)}.`;
  });
}

async function ofSweep(frame: FaultsFrame, experiment: Experiment): Promise<LineFinding[]> {
  const locations = new Locations(await firmwareOf(experiment));
  const places = successesOf(frame).flatMap(({ struck }) => (struck ? locations.at(struck.address) : []));
  const deed = frame.deed ?? 'gave a wrong result and no alarm';
  return findingsAt(places, 'fault', ({ length }) => `${countOf(length, 'fault')} here ${deed}.`);
}

function ofAttack(frame: AttackFrame, { device }: Experiment): LineFinding[] {
  const unit = device.alphabet ? 'digit' : 'key byte';
  const places = rightParts(frame).flatMap((part) => frame.places[part] ?? []);
  const countAt = (place: Location): number =>
    places.filter(({ file, line }) => file === place.file && line === place.line).length;
  return findingsAt(
    places.toSorted((a, b) => countAt(b) - countAt(a)),
    'power',
    ({ length }) => `The attack read ${countOf(length, unit)} from the power here.`,
  );
}

/** Of a check that has ended. */
export async function findingsOf({ status, side }: Outcome): Promise<LineFinding[]> {
  const frame = side.frames.at(-1);
  if (status !== 'broken' || !frame) return [];
  if ('truth' in frame) return ofAttack(frame, side.experiment);
  if (frame.view === 'constancy') return ofConstancy(frame);
  if (frame.view === 'tvla') return ofLeakageTest(frame);
  return frame.view === 'faults' ? ofSweep(frame, side.experiment) : [];
}
