// The kinds of secret that the core can follow.
import { SECRET_NUMBERS } from '../marking.ts';

/** The kinds of argument that are secret. */
export const SECRET_ARGUMENTS = ['input', 'key', 'random', 'once'] as const;
export type SecretArgument = (typeof SECRET_ARGUMENTS)[number];

/** `stub` is what a random stub gives. */
export const SECRETS = [...SECRET_ARGUMENTS, 'stub'] as const;
export type Secret = (typeof SECRETS)[number];

export const SECRET_TITLES: Record<Secret, string> = {
  input: 'the input',
  key: 'the key',
  random: 'the random: bytes',
  once: 'the once: bytes',
  stub: 'a random stub’s numbers',
};

export function bitsOfSecrets(secrets: readonly Secret[]): number {
  return secrets.reduce((bits, secret) => bits | (1 << SECRET_NUMBERS[secret]), 0);
}

export function secretsInBits(bits: number): Secret[] {
  return SECRETS.filter((secret) => (bits >> SECRET_NUMBERS[secret]) & 1);
}
