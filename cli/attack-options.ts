// The options of the commands that run an attack.
import type { Command } from 'commander';
import { UserError } from '../common/errors.ts';
import { type Attack, type AttackContext, ATTACKS, checkOptions, findAttack } from '../lab/core/attack.ts';
import { deviceOf, type Experiment } from '../lab/core/experiment.ts';
import { openNpy } from '../lab/traces/formats/npy.ts';
import { openSource } from './disk.ts';
import type { SubjectOptions } from './subject.ts';

export type AttackOptions = SubjectOptions & { prediction?: string } & Record<string, unknown>;

/** Of all attacks together. Each accepts only its own. */
const OWN_OPTIONS = new Set(ATTACKS.flatMap(({ options }) => Object.keys(options)));

/** Where attacks mean different things by an option, its help says which means what. */
function addOwnOption(command: Command, option: string): void {
  const uses = ATTACKS.flatMap(({ name, options }) => (options[option] ? { name, ...options[option] } : []));
  const values = new Set(uses.flatMap((use) => use.values));
  const helps = [...new Set(uses.map(({ help }) => help))];
  const described = helps.map((help) => {
    const names = uses.filter((use) => use.help === help).map(({ name }) => name);
    return helps.length > 1 ? `for ${names.join(', ')}: ${help}` : help;
  });
  command.option(`--${option} <${[...values].join('|')}>`, described.join('; '));
}

export function addAttackOptions(command: Command): void {
  for (const option of OWN_OPTIONS) addOwnOption(command, option);
  command.option(
    '--prediction <file>',
    'your own prediction for cpa: a 256 x 256 .npy table, indexed [input, guess]',
  );
}

async function readPrediction(path: string): Promise<Float64Array> {
  const array = await openNpy(openSource(path));
  if (array.count !== 256 || array.width !== 256) {
    throw new UserError(
      `${path} must be a table of 256 x 256, indexed [input, guess], but it is ${array.count} x ${array.width}.`,
    );
  }
  return Float64Array.from(await array.read({ from: 0, to: 256 }));
}

export async function chooseAttack(
  name: string,
  given: AttackOptions,
): Promise<{ attack: Attack; options: Record<string, string> } & Pick<AttackContext, 'prediction'>> {
  const attack = findAttack(name);
  const options = Object.fromEntries(
    [...OWN_OPTIONS].flatMap((option) =>
      typeof given[option] === 'string' ? [[option, given[option]]] : [],
    ),
  );
  checkOptions(attack, options);
  if (given.prediction === undefined) return { attack, options };
  if (!attack.takesPrediction) throw new UserError(`${name} has no option "prediction".`);
  return { attack, options, prediction: await readPrediction(given.prediction) };
}

/** The user's own firmware may be anything, so every attack is let at it. */
export function checkFits(attack: Attack, experiment: Experiment): void {
  const device = deviceOf(experiment);
  if (!device || attack.fits(device)) return;
  const others = ATTACKS.filter((other) => other.fits(device)).map(({ name }) => name);
  const instead = others.length > 0 ? `Choose from ${others.join(', ')}` : 'No attack does';
  throw new UserError(`${attack.name} does not fit ${device.name}. ${instead}.`);
}
