// Our tasks whose answer is a key. Assignments name these, so a task's name and device never change.
import { findNamed } from '../../../common/named.ts';
import type { NamedSettings } from '../../catalogue.ts';
import type { KeyQuestion } from './own-tasks.ts';

/** Its question names no attack. */
export interface Exercise extends KeyQuestion {
  /** For the lecturer: what a student must know, and the attack that solves it. */
  teaches: string;
  /** The attack finds the last round key, of which one wrong byte spoils the key. So that counts as well. */
  takesRoundKey?: boolean;
  settings: NamedSettings & { traces: number };
  /** Of one student's file, roughly. */
  kilobytes: number;
}

const AES_KEY = { kind: 'key', secret: 'key', size: 16 } as const;
const PIN = { kind: 'key', secret: 'PIN', size: 8 } as const;

export const TASKS: Exercise[] = [
  {
    name: 'pin',
    title: 'A constant-time PIN check',
    question: 'The lock takes the same time whatever is typed. Find its 8 digits.',
    teaches: 'Lesson 2: CPA on the digits.',
    ...PIN,
    settings: { device: 'pin/constant-time', window: 'compare_constant_time', noise: 1, traces: 600 },
    kilobytes: 110,
  },
  {
    name: 'first-round',
    title: 'The first round of AES',
    question: 'These traces are of the first round of an unprotected AES-128. Find its key.',
    teaches: 'Lesson 3: DPA or CPA.',
    ...AES_KEY,
    settings: { device: 'aes/plain', window: 'plain_round', noise: 1, traces: 120 },
    kilobytes: 140,
  },
  {
    name: 'last-round',
    title: 'The last round of AES',
    question: 'These traces hold only the last round of an AES-128. Find its key, or its last round key.',
    teaches: 'Lesson 3: CPA from the outputs.',
    ...AES_KEY,
    takesRoundKey: true,
    settings: { device: 'aes/plain', window: 'plain_last_round', noise: 1, traces: 150 },
    kilobytes: 165,
  },
  {
    name: 'few-traces',
    title: 'Too few traces',
    question:
      'These traces of an AES-128 are few and noisy, but you may study a device like it. Find its key.',
    teaches: 'Lesson 5: templates. CPA gets about half of the key.',
    ...AES_KEY,
    settings: { device: 'aes/plain', window: 'plain_round', noise: 4, traces: 120 },
    kilobytes: 140,
  },
  {
    name: 'masked',
    title: 'Masked AES',
    question: 'This AES-128 hides its state under fresh masks. Find its key.',
    teaches: 'Lesson 5: second-order CPA.',
    ...AES_KEY,
    settings: { device: 'aes/masked', window: 'masked_round', noise: 1, traces: 1000 },
    kilobytes: 1960,
  },
  {
    name: 'misaligned',
    title: 'A loose trigger',
    question: 'These traces of an unprotected AES-128 were taken with a poor trigger. Find its key.',
    teaches: 'Lesson 23: alignment, then CPA.',
    ...AES_KEY,
    settings: { device: 'aes/plain', window: 'plain_round', noise: 1, jitter: 40, traces: 200 },
    kilobytes: 230,
  },
];

export const TASK_NAMES = TASKS.map(({ name }) => name);

export function findTask(name: string): Exercise {
  return findNamed(TASKS, name, 'task');
}
