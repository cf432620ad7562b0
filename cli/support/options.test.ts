import { Command } from 'commander';
import { expect, it } from 'vitest';
import { ATTACKS } from '../../lab/catalogue.ts';
import { parsePreparation } from '../../lab/traces/prepare/steps.ts';
import { describeRank } from '../commands/attack.ts';
import { addOptionsOf } from './analysing.ts';
import { addSharedOptions, addTracesOption } from './options.ts';

function optionsOf(line) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => undefined });
  return addSharedOptions(addTracesOption(command, '')).parse(line.split(' '), { from: 'user' }).opts();
}

it('takes no count whose point may group thousands', () => {
  for (const line of ['--traces 1.000', '--limit 2.000.000', '--seed 1.000', '--jitter 1.000'])
    expect(() => optionsOf(line)).toThrow('without a point');
  expect(() => parsePreparation('crop:0:1.000')).toThrow('must be a whole number');
  expect(optionsOf('--traces 2.5e3 --noise 1.000')).toEqual({ traces: 2500, noise: 1 });
});

it('says what each attack means by an option that they share', () => {
  const command = new Command();
  addOptionsOf(command, ...ATTACKS);
  const { description } = command.options.find(({ long }) => long === '--correlate');
  expect(description).toMatch(/for ladder-cpa: [^;]* 3\)/);
  expect(description).toMatch(/for cross-correlation: [^;]* 10\)/);
});

it('gives a rank as one number where its bounds meet', () => {
  expect(describeRank({ low: 25.38, high: 25.42 })).toBe('about 2^25.4');
  expect(describeRank({ low: 25.3, high: 25.42 })).toBe('between 2^25.3 and 2^25.4');
});
