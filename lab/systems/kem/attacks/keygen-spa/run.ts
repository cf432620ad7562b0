// Key generation computes [t]G1 and [x - t]G1 by double-and-add. One trace spells out both scalars.
import { numberToBytesLE } from '@noble/curves/utils.js';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { firstTrace } from '../../../../techniques/segments.ts';
import { learnScalarReader, plotTurns, scalarOf } from '../../../pairing/double-and-add.ts';
import { keyTestOf, NOTHING_FOUND, openVictim, useKey } from '../../../pairing/secret.ts';

export async function* run(context: AttackContext): AsyncGenerator<PointStep, void> {
  const { target, pace } = context;
  const victim = await openVictim(context);
  const test = keyTestOf(victim, 1);
  const [reader, trace] = await Promise.all([learnScalarReader(victim), firstTrace(target)]);
  const first = reader.read(trace);
  const second = reader.read(
    trace,
    (first.at(-1)?.start ?? 0) + 2 * ((first[1]?.start ?? 0) - (first[0]?.start ?? 0)),
  );
  const scalars = Object.entries({ t: first, 'x − t': second }).filter(
    ([, operations]) => operations.length > 1,
  );

  const shown = (count: number, explanation: string): PointStep => ({
    ...NOTHING_FOUND,
    spent: 'traces',
    guessed: 'Nothing. Each operation is matched with the shapes that a second device has shown.',
    predicted: 'A doubling with an addition after it is a 1, and a doubling alone is a 0.',
    traces: 1,
    explanation,
    secrets: scalars.slice(0, count).map(([name, operations]) => ({
      name: `The scalar ${name}, from its highest word`,
      words: scalarOf(operations).toString(16).padStart(64, '0').match(/.{8}/g) ?? [],
    })),
    evidence: scalars
      .slice(0, count)
      .map(([name, operations]) => plotTurns(`The multiplication by ${name}`, operations)),
  });
  if (pace === 'watched')
    yield { ...shown(1, 'The first multiplication gives t, which is the first share.'), progress: 0.5 };

  const { q, size } = victim.bn.curve;
  const x = (scalarOf(first) + scalarOf(second)) % q;
  const { point } = victim.bn.multiplyGenerator(x);
  if (!(await test(point))) {
    yield shown(
      2,
      `The trace shows ${first.length + second.length} doublings and additions, and they do not give the public key.`,
    );
    return;
  }
  const { use, ...used } = await useKey(victim, point);
  const explanation = `One trace spelt out both scalars, and their sum is x. ${use}`;
  yield { ...shown(2, explanation), ...used, key: numberToBytesLE(x, size), confirmed: true };
}
