// Reads a key by safe errors, with one question for each bit: did this fault have any effect? What a faulty output
// holds does not matter, so a device that hides it, or computes again, still answers the question.
import { itemAt } from '../../../common/arrays.ts';
import { formatCount } from '../../../common/format.ts';
import type { Answer } from '../../core/target.ts';
import { BIT_AXIS, type FaultSession, type FaultSteps, gave, TIME_AXES } from './fault-session.ts';
import { NOT_CONFIRMED } from './secret.ts';
import { checkForBlind } from './short-blind.ts';

const CLASSES = {
  bit: ['harmless: a 0', 'harmful: a 1'],
  change: ['harmless: as the bit above', 'harmful: unlike it'],
};
const BITS_PER_STEP = 8;
/** The first bits are read twice. If the scalar is new in each call, they agree once in 65,536 attacks. */
const READ_TWICE = 16;
/** One key in 2^40 begins with so many ones. */
const MOST_HARMFUL = 40;
/** Where the time varies by itself, only this much more shows that the device computed again. */
const CLEARLY_LONGER = 1.25;

export interface Probe {
  position: number;
  /** These faults are harmless exactly if that bit is 0; or under `showsChange`, if it equals the bit above it. */
  faults: string[];
}

export interface Baseline {
  clean: Answer;
  /** Whether every clean call takes the same time. */
  isSteady: boolean;
}

export interface Reading {
  /** A fault shows whether its bit differs from the one above, as a ladder's swap does. */
  showsChange?: boolean;
  /** What to say if every fault does harm, and if the same fault gives two answers. */
  allHarmful: string;
  unrepeatable: string;
}

export async function takeBaseline(session: FaultSession): Promise<Baseline> {
  const clean = await session.cleanCall();
  const others = [await session.cleanCall(), await session.cleanCall()];
  return { clean, isSteady: others.every(({ cycles }) => cycles === clean.cycles) };
}

export function hadEffect(answer: Answer, { clean, isSteady }: Baseline): boolean {
  if (!gave(answer, clean.output)) return true;
  return isSteady ? answer.cycles !== clean.cycles : answer.cycles > CLEARLY_LONGER * clean.cycles;
}

function bytesChanged({ output }: Answer, clean: Answer): number {
  return clean.output?.filter((byte, index) => byte !== output?.[index]).length ?? 0;
}

export async function* readBySafeErrors(
  session: FaultSession,
  baseline: Baseline,
  probes: Probe[],
  { showsChange = false, ...reasons }: Reading,
): FaultSteps {
  const { clean } = baseline;
  const classNames = showsChange ? CLASSES.change : CLASSES.bit;
  const outputs = session.addPlot({
    title: 'What each fault did to the output',
    xName: BIT_AXIS,
    yName: 'Changed (bytes)',
    classNames,
  });
  const times = session.addPlot({ ...TIME_AXES, classNames });

  async function read(some: Probe[]): Promise<number[]> {
    const answers = await session.inject(some.map(({ faults }) => faults));
    return answers.map((answer, index) => {
      const { position } = itemAt(some, index);
      const bit = Number(hadEffect(answer, baseline));
      outputs.push([position, bytesChanged(answer, clean), bit]);
      times.push([position, answer.cycles - clean.cycles, bit]);
      session.bits[position] = showsChange ? bit ^ itemAt(session.bits, position + 1) : bit;
      return bit;
    });
  }

  async function agrees(position: number): Promise<boolean> {
    const before = itemAt(session.bits, position);
    await read(probes.filter((probe) => probe.position === position));
    const isSame = session.bits[position] === before;
    // The bits below may rest on this one, so it keeps its first reading.
    session.bits[position] = before;
    return isSame;
  }

  const readings: number[] = [];
  while (readings.length < probes.length) {
    const some = probes.slice(readings.length, readings.length + BITS_PER_STEP);
    const fresh = await read(some);
    readings.push(...fresh);
    const first = itemAt(some, 0).position;
    const last = itemAt(some, fresh.length - 1).position;
    const harmless = fresh.filter((bit) => bit === 0).length;
    yield `Bits ${first} to ${last}: ${harmless} of ${fresh.length} faults changed nothing, which reads as ${session.bits
      .slice(last, first + 1)
      .reverse()
      .join('')}.`;

    if (readings.length === READ_TWICE) {
      const again = await read(probes.slice(0, READ_TWICE));
      const changed = again.filter((bit, index) => bit !== readings[index]).length;
      if (changed > 0)
        return session.fail(
          `${changed} of ${again.length} faults gave the other answer when repeated. ${reasons.unrepeatable}`,
        );
      yield `The same ${again.length} faults gave the same answers again, so the readings can be trusted.`;
    }
    if (readings.length === MOST_HARMFUL && !readings.includes(0))
      return session.fail(`All of the first ${MOST_HARMFUL} faults did harm. ${reasons.allHarmful}`);
    if (readings.length <= READ_TWICE) continue;
    const ending = yield* checkForBlind(session, last, agrees);
    if (ending) return ending;
  }
  const harmless = readings.filter((bit) => bit === 0).length;
  return session.conclude(
    `${harmless} of ${formatCount(readings.length)} faults changed nothing, and each of those marks ${showsChange ? 'a bit that equals the one above it' : 'a 0'}.`,
    harmless === readings.length
      ? 'No fault changed the output, or clearly changed the time.'
      : NOT_CONFIRMED,
  );
}
