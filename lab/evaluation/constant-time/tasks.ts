import type { Secret } from '../../../emulator/taint/secrets.ts';
import type { Experiment } from '../../core/experiment.ts';
import { Checker, type Constancy } from './checker.ts';

export async function openCheck(
  experiment: Experiment,
  secrets: Secret[],
): Promise<AsyncGenerator<Constancy, void>> {
  return (await Checker.open(experiment, secrets)).run();
}
