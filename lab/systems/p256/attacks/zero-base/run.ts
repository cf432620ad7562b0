// P-256 has a point whose x is 0. It passes every check, and no random factor changes a zero. Each addition multiplies
// by the input's x, and no doubling does. So in one trace, a whole product of zeros marks the additions.
import { itemAt, upTo } from '../../../../../common/arrays.ts';
import { stopsOf } from '../../../../core/second-device.ts';
import type { ScalarStep } from '../../../../core/steps.ts';
import type { AttackContext } from '../../../../techniques/context.ts';
import { plot, type PlotPoint } from '../../../../techniques/evidence.ts';
import { sortIntoTwo } from '../../../../techniques/two-kinds.ts';
import { gapsOf, meanOf } from '../../../../techniques/vectors.ts';
import type { Affine } from '../../../curves/affine.ts';
import { rehearseLoop, traceOfLoop } from '../../../curves/chosen-trace.ts';
import {
  CONFIRMED,
  confirmScalar,
  NOT_CONFIRMED,
  type ScalarMethod,
  scalarStep,
} from '../../../curves/secret.ts';
import { BLOCK, BLOCK_KINDS, scalarOf } from '../../blocks.ts';
import { P256, P256_FIRMWARE, P256_SCALARS, pointAt } from '../../curve.ts';

const METHOD: ScalarMethod = {
  format: P256_SCALARS,
  spent: 'traces',
  guessed: 'Whether each block of one trace is an addition of the input, whose x is 0.',
  predicted: 'No value: only that one of an addition’s products is of zeros, and draws less power.',
};

const BLINDED = 'The device adds a secret point to the input first, so no addition has a product of zeros.';

const AXES = {
  title: 'Each block of one trace',
  xName: 'block (count)',
  yName: 'evidence for an addition (log-odds)',
  classNames: BLOCK_KINDS,
  threshold: 0,
};

export async function* run({ target }: AttackContext): AsyncGenerator<ScalarStep, void> {
  const input = P256_FIRMWARE.encode(pointAt(P256, 0n) as Affine);
  const [trace, rehearsal] = await Promise.all([
    traceOfLoop(target, input),
    rehearseLoop(target, input, BLOCK),
  ]);
  const ownStarts = stopsOf(rehearsal, BLOCK);
  const period = meanOf(gapsOf(ownStarts));
  const count = Math.round((trace.samples.length - itemAt(ownStarts, 0)) / period);
  // The loop's end is sure, where its start depends on the scalar's leading zeros.
  const starts = upTo(count).map((block) => Math.round(trace.samples.length - (count - block) * period));

  // The first block doubles the input itself, and so has zeros of its own.
  const { logOdds, areDistinct } = sortIntoTwo(trace, starts, period, 1);
  // One block in three is an addition.
  const sign = logOdds.filter((each) => each > 0).length < count / 2 ? 1 : -1;
  const areAdditions = Array.from(logOdds, (each, block) => block > 0 && sign * each > 0);
  const points = areAdditions.map((isAddition, block): PlotPoint => [
    block,
    sign * itemAt(logOdds, block),
    Number(isAddition),
  ]);

  const key = await confirmScalar(target, P256_SCALARS, scalarOf(areAdditions));
  const cause =
    'Either the noise drowns the product of zeros, or the device added another point than the input.';
  const failure = `${areDistinct ? NOT_CONFIRMED : 'The blocks do not fall into two kinds.'} ${target.label?.switches.blindPoint === 'true' ? BLINDED : cause}`;
  const found = `${areAdditions.filter(Boolean).length} of the ${count} blocks stand apart, and those are the additions.`;
  yield scalarStep(METHOD, 1, key ? `${found} ${CONFIRMED}` : failure, {
    key,
    evidence: [plot(AXES, points.slice(1))],
  });
}
