// Checks what a campaign says of each miss, by replaying it and by arithmetic that owes nothing to the lab's own.
import { mod, pow } from '@noble/curves/abstract/modular.js';
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { toHex } from '../../common/hex.ts';
import { symbolSpan } from '../../emulator/firmware/symbols.ts';
import { lastOf } from '../core/pace.ts';
import { sweep } from '../evaluation/sweep/sweep.ts';
import { missExplainer } from '../running/matrix/campaign.ts';
import { experimentsOf } from '../running/setups.ts';
import { Injector } from '../victim/injector.ts';
import { Rig } from '../victim/rig.ts';
import { withJob } from '../workers/pool.ts';
import { finish } from './finish.ts';
import { multipleOf, ORDER, pointOf } from './p256.ts';

/** RFC 7748's ladder without its clamping, since a struck scalar may be any number. */
function montgomery(prime, a, bits) {
  const read = (bytes) => BigInt.asUintN(bits, bytesToNumberLE(bytes));
  function multiple(x, scalar) {
    let points = [
      [1n, 0n],
      [x, 1n],
    ];
    for (const bit of scalar.toString(2)) {
      const [[x2, z2], [x3, z3]] = bit === '1' ? points.toReversed() : points;
      const doubled = [(x2 * x2 - z2 * z2) ** 2n, 4n * x2 * z2 * (x2 * x2 + a * x2 * z2 + z2 * z2)];
      const sum = [(x2 * x3 - z2 * z3) ** 2n, x * (x2 * z3 - z2 * x3) ** 2n];
      points = (bit === '1' ? [sum, doubled] : [doubled, sum]).map((point) =>
        point.map((each) => mod(each, prime)),
      );
    }
    return points[0];
  }
  return {
    isProduct(output, input, scalar) {
      const [x, z] = multiple(read(input), scalar);
      return z !== 0n && mod(read(output) * z - x, prime) === 0n;
    },
    isValid(output) {
      const x = read(output);
      return pow(x * (x * x + a * x + 1n), (prime - 1n) / 2n, prime) === 1n;
    },
  };
}

/** Each curve, and its C's names for the scalar (the loop's copy first), the base point and the switches. */
const CURVES = {
  p256: {
    isProduct: (output, input, scalar) =>
      scalar % ORDER !== 0n && toHex(output) === multipleOf(input, scalar % ORDER),
    isValid(output) {
      try {
        return Boolean(pointOf(output));
      } catch {
        return false;
      }
    },
    scalars: ['working_scalar', 'stored_key'],
    point: 'base_point',
    switches: ['p256_settings', 'verify_every', 'counter_in_use', 'on_alarm'],
  },
  x25519: {
    ...montgomery(2n ** 255n - 19n, 486662n, 255),
    scalars: ['ladder_scalar', 'x25519_stored_key'],
    point: 'ladder_base',
    switches: ['verify_every', 'counter_in_use', 'on_alarm'],
  },
  x448: {
    ...montgomery(2n ** 448n - 2n ** 224n - 1n, 156326n, 448),
    scalars: ['working_scalar'],
    point: 'base_point',
    switches: ['options'],
  },
};

/** The loop reads its bits from the top: those above some place from before the fault, and the rest from after it. */
function mixtures(before, after) {
  const length = (before | after).toString(2).length;
  const lows = Array.from({ length: length + 1 }, (_, place) => (1n << BigInt(place)) - 1n);
  return [...new Set(lows.map((low) => (before & ~low) | (after & low)))].filter(
    (scalar) => scalar !== before,
  );
}

/** For each kind of miss, whether what is said of it holds. */
async function claimsOn(experiment) {
  const curve = CURVES[experiment.device.kind];
  const rig = await Rig.open(experiment);
  const injector = new Injector(rig);

  /** The call, and the scalar and the switches that it leaves in memory. */
  function replay(faults, shot = 0) {
    const [ending] = finish(injector.fireAll([{ call: 0, shot, faults }]));
    const read = (name) => {
      const { address, size } = symbolSpan(rig.program.firmware, name);
      return rig.program.machine.read(address, size);
    };
    return {
      ...ending,

      scalar: bytesToNumberLE(read(curve.scalars[0])),
      switches: curve.switches.map(read).join(),
    };
  }
  const { input } = rig.draws.forCall(0);
  const clean = replay([]);
  if (!curve.isProduct(clean.output, input, clean.scalar))
    throw new Error('The clean call is not the scalar’s multiple.');

  // A device that verifies anything notices that its base point has left the curve in the middle of the loop.
  const verifies = replay([`flip:${curve.point}:5@i:${clean.instructions >> 1}`]).alarm;
  const strikes = ({ faults }, names) => names.includes(/^\w+:(\w+)/.exec(faults[0])?.[1]);

  const wordsWrongIn = ({ output }) =>
    new Set(
      [...output.keys()].filter((at) => output[at] && output[at] !== clean.output[at]).map((at) => at >> 2),
    ).size;
  const isElsewhere = (miss) => !strikes(miss, [...curve.scalars, ...curve.switches]);

  return {
    setting: ({ faults, shot }) => replay(faults, shot).switches !== clean.switches,
    blank: ({ output }) => output.every((byte) => byte === 0),
    scalar({ faults, shot, output }) {
      const { scalar } = replay(faults, shot);
      return mixtures(clean.scalar, scalar).some((each) => curve.isProduct(output, input, each));
    },
    unchecked: (miss) => !verifies && isElsewhere(miss) && toHex(miss.output) !== toHex(clean.output),
    late: (miss) => verifies && miss.output.some(Boolean) && wordsWrongIn(miss) <= 1,
    multiple: (miss) => verifies && isElsewhere(miss) && wordsWrongIn(miss) > 1 && curve.isValid(miss.output),
    unexplained: () => false,
  };
}

/** A campaign's misses, each with the kind that it is given; and `holds`, which tests any kind's claim on a miss. */
export async function missesOf(setup, anatomy) {
  const [experiment] = experimentsOf(setup);
  const claims = await claimsOn(experiment);
  return withJob(1, async (job) => {
    const explain = await missExplainer(job, experiment, anatomy);
    const { tries, counts, clean } = await lastOf(sweep(job, experiment, setup.options));
    const misses = tries.flatMap((each, shot) =>
      each.outcome === 'missed' ? { ...each, shot, kind: explain(each, clean.output) } : [],
    );
    return { counts, misses, holds: (kind, miss) => claims[kind](miss) };
  });
}
