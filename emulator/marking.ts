// How the host tells the core where a secret lies.
import type { Machine } from './machine.ts';

/** As `Secret` in native/taint/taint.h. */
export const SECRET_NUMBERS = { key: 0, once: 1, random: 2, stub: 3, input: 4 };
type Secret = keyof typeof SECRET_NUMBERS;

/** These two do nothing unless the machine has a tracker that follows that secret. */
export function markMemory({ core }: Machine, secret: Secret, address: number, size: number): void {
  core.tracker_mark_memory(address, size, SECRET_NUMBERS[secret]);
}

export function markRegister({ core }: Machine, secret: Secret, number: number, bits = ~0): void {
  core.tracker_mark_register(number, bits, SECRET_NUMBERS[secret]);
}
