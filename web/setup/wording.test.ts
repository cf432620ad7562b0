import { expect, it } from 'vitest';
import { DEVICES } from '../../lab/catalogue.ts';
import { DEFAULT_SETUP } from '../../lab/core/setup.ts';
import { ANALYSES } from '../../lab/running/analyses.ts';
import { describeOptions, optionsOf, usualOf, wordsFor } from './wording.ts';

/** As in `verifyEvery`, `per-round`, `flip:r0:0` or `true`. */
const NAME_IN_CODE = /[a-z][A-Z]|^\w+[-:]\S+$|^(true|false|default|)$/;

it('has words for every switch of every device, and for its values', () => {
  const shown = DEVICES.flatMap(({ switches, switchFields }) =>
    Object.entries(switches).flatMap(([name, values]) => {
      const wording = switchFields?.[name];
      expect(wording, name).toBeDefined();
      const isTick = values.toSorted().join() === 'false,true';
      return [wording.label, ...(isTick ? [] : values.map((value) => wordsFor(wording, value)))];
    }),
  );
  expect(shown.filter((words) => NAME_IN_CODE.test(words))).toEqual([]);
});

it('has words for every option’s values, and for what holds if none is chosen', () => {
  const options = ANALYSES.flatMap(({ name }) => optionsOf({ ...DEFAULT_SETUP, analysis: name }));
  const shown = options
    .filter(([, { values }]) => values.length > 0)
    .flatMap(([, option]) => [usualOf(option), ...option.values].map((value) => wordsFor(option, value)));
  expect(shown.length).toBeGreaterThan(100);
  expect(shown.filter((words) => NAME_IN_CODE.test(words))).toEqual([]);
});

it('says what an attack will expect of the power, which follows the leakage model', () => {
  expect(describeOptions(DEFAULT_SETUP)).toContain('the bits that are 1');
  expect(describeOptions({ ...DEFAULT_SETUP, model: 'distance' })).toContain('the bits that flip');
  expect(
    describeOptions({ ...DEFAULT_SETUP, model: 'distance', options: { hypothesis: 'weight' } }),
  ).toContain('the bits that are 1');
});
