import { expect, it } from 'vitest';
import { multipleOf, multiplyOnHost, P256_DEVICES } from '../../testing/p256.ts';

it.each(P256_DEVICES)(
  '$name matches noble under every combination of switches',
  async ({ name, switches }) => {
    // A clean call never meets its policy, so those take turns.
    const { onAlarm, ...crossed } = { ...switches, verifyEvery: ['0', '1', '7', 'ends', 'random'] };
    const combinations = Object.entries(crossed).reduce(
      (sofar, [each, values]) => values.flatMap((value) => sofar.map((rest) => ({ ...rest, [each]: value }))),
      [{}],
    );
    for (const [seed, combination] of combinations.entries()) {
      const chosen = { ...combination, onAlarm: onAlarm[seed % onAlarm.length] };
      const { key, input, output } = await multiplyOnHost({ device: name, switches: chosen, seed });
      expect(output, JSON.stringify(chosen)).toBe(multipleOf(input, key));
    }
  },
);
