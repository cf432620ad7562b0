import { readDecimal } from '../../common/typed-numbers.ts';
import { ATTACKS, DEVICES, findAttack } from '../catalogue.ts';
import { type Attack, defineAnalysis } from '../core/analysis.ts';
import type { Device } from '../core/device.ts';
import { type Option, textOption, wholeNumberOption } from '../core/options.ts';
import type { AnalysisRequest } from '../core/setup.ts';

export const MOST_RUNS = 1000;

/** The attacks that a form offers to repeat on this device, with CPA first. A sampler has no key to mark. */
function repeatable(device?: Device): Attack[] {
  const fitting = ATTACKS.filter(
    (attack) => device && attack.fits(device) && !attack.active && device.kind !== 'sampler',
  );
  return fitting.toSorted((a, b) => Number(b.name === 'cpa') - Number(a.name === 'cpa'));
}

const offeredFor = ({ devices }: AnalysisRequest): string[] =>
  repeatable(DEVICES.find(({ name }) => name === devices?.[0]?.name)).map(({ name }) => name);

export function repeatedAttack(request: AnalysisRequest): Attack {
  return findAttack(request.options.attack ?? offeredFor(request)[0] ?? 'cpa');
}

const NOISES: Option<number[]> = {
  label: 'Levels of noise',
  unset: 'only this set-up’s noise',
  help: 'several levels of noise, like 1,2,4, in place of the one',
  values: ['2,4', '1,2,4', '1,2,3,4,6', '1,2,4,8', '0,1,2,4,8,16'],
  placeholder: 'list',
  form: 'numbers with commas between them',
  parse(text) {
    const noises = text.split(',').map(readDecimal);
    return noises.every(Number.isFinite) ? noises : undefined;
  },
};

const OWN_OPTIONS = {
  runs: wholeNumberOption(
    { least: 1, most: MOST_RUNS, suggested: [2, 3, 5, 10, 20, 50] },
    'how many keys to attack at each noise (default: 10)',
    { label: 'Keys to attack', usual: '10' },
  ),
  noises: NOISES,
};

export const successRate = defineAnalysis({
  name: 'success',
  title: 'Success rate',
  summary: 'repeat an attack on fresh keys, and count how often it is right',
  fits: (device) => repeatable(device).length > 0,
  active: true,
  options: OWN_OPTIONS,
  adapt(request) {
    const { name, part, traces, takesPrediction, options } = repeatedAttack(request);
    const attack = textOption('name', offeredFor(request), 'the attack to repeat', {
      label: 'Attack to repeat',
      words: Object.fromEntries(ATTACKS.map((each) => [each.name, each.title])),
    });
    return {
      command: ['success', name],
      part,
      traces,
      takesPrediction,
      options: { attack, ...options, ...OWN_OPTIONS },
    };
  },
});
