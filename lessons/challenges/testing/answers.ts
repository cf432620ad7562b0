// The stored answers to the challenges that ask for a defence, and a way to have one judged.
import { readdirSync, readFileSync } from 'node:fs';
import { lastOf } from '../../../lab/core/pace.ts';
import { judgeSource } from '../../../lab/running/assignments/defences.ts';
import { DEFENCES } from '../defences.ts';

const FOLDERS = {
  'key-in-hex': 'hex',
  'slow-division': 'kyber',
  'masked-and': 'simon',
  'one-bad-signature': 'rsa',
  'masked-carry': 'speck',
  'whole-lock': 'lock',
};

export const defenceNamed = (name) => DEFENCES.find(({ defence }) => defence.name === name).defence;

/** `kind` is `par` for the answer that reaches par, `right` for another that holds, or `wrong` for a near miss. */
export function answerOf(name, kind) {
  const folder = new URL(`answers/${FOLDERS[name]}/`, import.meta.url);
  const file = readdirSync(folder).find((each) => each.startsWith(`${kind}-`));
  return readFileSync(new URL(file, folder), 'utf8');
}

export const judged = (job, name, source, seed) =>
  lastOf(judgeSource(job, defenceNamed(name), source, { seed }));
