// Key generation computes [t]G1 and [x - t]G1 by double-and-add. One trace spells out both scalars.
import { numberToBytesLE } from '@noble/curves/utils.js';
import type { PointStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { pointStep } from '../../../../techniques/evidence.ts';
import { firstTrace } from '../../../../techniques/segments.ts';
import { gapsOf } from '../../../../techniques/vectors.ts';
import { BY_SHAPES, learnScalarReader, plotTurns, scalarOf } from '../../../pairing/double-and-add.ts';
import { hexWords, keyTestOf, openPairing, useKey } from '../../../pairing/secret.ts';

export async function* run(context: AttackContext): AsyncGenerator<PointStep, void> {
  const { target, pace } = context;
  const pairing = await openPairing(context);
  const test = keyTestOf(pairing, 1);
  const [reader, trace] = await Promise.all([learnScalarReader(pairing), firstTrace(target)]);
  const first = reader.read(trace);
  // The search for the second scalar begins two doublings after the first one's last operation, if it had any.
  const starts = first.map(({ start }) => start);
  const [doubling = 0] = gapsOf(starts);
  const second = reader.read(trace, (starts.at(-1) ?? 0) + 2 * doubling);
  const scalars = Object.entries({ t: first, 'x − t': second }).filter(
    ([, operations]) => operations.length > 1,
  );

  function shown(count: number, explanation: string): PointStep {
    const read = scalars.slice(0, count);
    return pointStep(BY_SHAPES, 1, explanation, {
      secrets: read.map(([name, operations]) => ({
        name: `The scalar ${name}, from its highest word`,
        words: hexWords(scalarOf(operations).toString(16).padStart(64, '0')),
      })),
      evidence: read.map(([name, operations]) => plotTurns(`The multiplication by ${name}`, operations)),
    });
  }
  if (pace === 'watched')
    yield { ...shown(1, 'The first multiplication gives t, which is the first share.'), progress: 0.5 };

  const { q, size } = pairing.bn.curve;
  const x = (scalarOf(first) + scalarOf(second)) % q;
  const { point } = pairing.bn.multiplyGenerator(x);
  const isKey = await test(point);
  if (!isKey) {
    yield shown(
      2,
      `The trace shows ${first.length + second.length} doublings and additions, and they do not give the public key.`,
    );
    return;
  }
  const { use, ...used } = await useKey(pairing, point);
  const explanation = `One trace spelt out both scalars, and their sum is x. ${use}`;
  yield { ...shown(2, explanation), ...used, key: numberToBytesLE(x, size), confirmed: true };
}
