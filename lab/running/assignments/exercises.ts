// What can be set. Assignments name these, so a task's name and device never change.
import { findNamed } from '../../../common/named.ts';
import type { NamedSettings } from '../../catalogue.ts';

export interface AssignedTask {
  name: string;
  title: string;
  /** For the student. It names no attack. */
  question: string;
  /** For the lecturer: what a student must know, and the attack that solves it. */
  teaches: string;
  secret: 'key' | 'PIN';
  /** The attack finds the last round key, of which one wrong byte spoils the key. So that counts as well. */
  takesRoundKey?: boolean;
  settings: NamedSettings & { traces: number };
  /** Of one student's file, roughly. */
  kilobytes: number;
}

export const TASKS: AssignedTask[] = [
  {
    name: 'pin',
    title: 'A constant-time PIN check',
    question: 'The lock takes the same time whatever is typed. Find its 8 digits.',
    teaches: 'Lesson 2: CPA on the digits.',
    secret: 'PIN',
    settings: { device: 'pin/constant-time', window: 'compare_constant_time', noise: 1, traces: 600 },
    kilobytes: 110,
  },
  {
    name: 'first-round',
    title: 'The first round of AES',
    question: 'These traces are of the first round of an unprotected AES-128. Find its key.',
    teaches: 'Lesson 3: DPA or CPA.',
    secret: 'key',
    settings: { device: 'aes/plain', window: 'plain_round', noise: 1, traces: 120 },
    kilobytes: 140,
  },
  {
    name: 'last-round',
    title: 'The last round of AES',
    question: 'These traces hold only the last round of an AES-128. Find its key, or its last round key.',
    teaches: 'Lesson 3: CPA from the outputs.',
    secret: 'key',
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
    secret: 'key',
    settings: { device: 'aes/plain', window: 'plain_round', noise: 4, traces: 120 },
    kilobytes: 140,
  },
  {
    name: 'masked',
    title: 'Masked AES',
    question: 'This AES-128 hides its state under fresh masks. Find its key.',
    teaches: 'Lesson 5: second-order CPA.',
    secret: 'key',
    settings: { device: 'aes/masked', window: 'masked_round', noise: 1, traces: 1000 },
    kilobytes: 1960,
  },
  {
    name: 'misaligned',
    title: 'A loose trigger',
    question: 'These traces of an unprotected AES-128 were taken with a poor trigger. Find its key.',
    teaches: 'Lesson 23: alignment, then CPA.',
    secret: 'key',
    settings: { device: 'aes/plain', window: 'plain_round', noise: 1, jitter: 40, traces: 200 },
    kilobytes: 230,
  },
];

export const TASK_NAMES = TASKS.map(({ name }) => name);

export function findTask(name: string): AssignedTask {
  return findNamed(TASKS, name, 'task');
}
