// What a form says of a set-up's values, whether they were chosen or left to the lab.
import { coreName } from '../../emulator/machine.ts';
import { hypothesisFor, type ModelName, MODELS } from '../../emulator/tracing/models.ts';
import type { Option, Wording } from '../../lab/core/options.ts';
import { type AnalysisRequest, isFirmware, type Setup } from '../../lab/core/setup.ts';
import { analysisFor } from '../../lab/running/analyses.ts';
import { deviceOf } from '../../lab/running/setups.ts';
import { STEP_KINDS } from '../../lab/traces/prepare/steps.ts';

const MODEL_WORDS: Record<ModelName, string> = {
  weight: 'Weight: the bits that are 1',
  distance: 'Distance: the bits that flip',
  bench: 'Bench: both, buses and a filter',
};

export const MODEL_CHOICES = Object.entries(MODEL_WORDS).map(([value, label]) => ({
  value: value as ModelName,
  label,
}));

/** The value that holds unless another is chosen. It is empty where no one value says what then happens. */
export function usualOf({ usual, unset, values }: Option): string {
  return usual ?? (unset === undefined ? (values[0] ?? '') : '');
}

export function wordsFor({ words, unset = '' }: Wording & Pick<Option, 'unset'>, value: string): string {
  if (value === '') return unset;
  return words && Object.hasOwn(words, value) ? (words[value] as string) : value;
}

/** Those that a form offers. With a device, its leakage model decides what an attack expects of the power. */
export function optionsOf(request: AnalysisRequest & Partial<Pick<Setup, 'model'>>): [string, Option][] {
  const { takesPrediction, options } = analysisFor(request);
  // Such an attack's options choose among its own predictions.
  if (takesPrediction && typeof request.prediction === 'string') return [];
  const usual = request.model && hypothesisFor(MODELS[request.model]);
  return Object.entries(options).map(([name, option]) => [
    name,
    name === 'hypothesis' ? { ...option, usual } : option,
  ]);
}

export function describeOptions(setup: Setup): string {
  const described = optionsOf(setup).map(([name, option]) => {
    const words = wordsFor(option, setup.options[name] ?? usualOf(option));
    return `${option.label}: ${words || 'none'}.`;
  });
  return described.join(' ');
}

/** The cores that the set-up's devices have unless told. The user's firmware has a field of its own. */
export function ownCoresOf({ devices }: Setup): NonNullable<Setup['cpu']>[] {
  return [...new Set(devices.filter((entry) => !isFirmware(entry)).map((entry) => deviceOf(entry).cpu))];
}

export function describeCores(setup: Setup): string {
  return (setup.cpu ? [setup.cpu] : ownCoresOf(setup)).map(coreName).join(' and ');
}

export function describeSteps(steps: string[]): string {
  const titles = steps.map(
    (step) => Object.entries(STEP_KINDS).find(([kind]) => kind === step.split(':')[0])?.[1].title ?? step,
  );
  return titles.join(', ') || 'none';
}

export function describeFaults({ faults = [], faultJitter, faultSuccess = 1 }: Setup): string {
  const parts = [
    ...faults,
    faultJitter ? `timing error ±${faultJitter}` : '',
    faultSuccess === 1 ? '' : `${faultSuccess} of them land`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function describeSecrets({ seed, key, input }: Setup): string {
  const parts = [
    key === null ? `a key from seed ${seed}` : `your key, seed ${seed}`,
    input === null ? '' : 'your input',
  ];
  return parts.filter(Boolean).join(', ');
}
