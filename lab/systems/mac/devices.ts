import { sha256 } from '@noble/hashes/sha2.js';
import { curveAt, SAMPLERS, SEED_BYTES } from '../../../wasm/crypto/bn/curves.ts';
import type { Device } from '../../core/device.ts';
import {
  BOOLEAN,
  HOLDS_A_POINT,
  installation,
  ON_BN,
  openBn,
  PAIRING_FIELDS,
  PAIRING_SWITCHES,
  PAIRING_WINDOWS,
  PAIRING_WORDS,
  RANDOM,
  refreshedBy,
} from '../pairing/firmware.ts';

/** The length that the paper times its hash on. */
const USUAL_MESSAGE = 21;

const LEVEL = { level: ['128', '192'] };
const SAMPLER_SWITCHES = { sampler: SAMPLERS, blindSampler: BOOLEAN };
const FIELDS = {
  ...PAIRING_FIELDS,
  level: { label: 'Security level (bits)' },
  sampler: {
    label: 'Draws a point by',
    words: {
      'random-x': 'a random x',
      'try-increment': 'try and increment',
      'random-scalar': 'a random scalar',
      'fouque-tibouchi': 'the Fouque–Tibouchi encoding',
    },
  },
  blindSampler: { label: 'Blind the sampler' },
};
const SAMPLER_WORDS = {
  'sampler=try-increment': 'try and increment',
  'sampler=random-scalar': 'random scalar',
  'sampler=fouque-tibouchi': 'Fouque–Tibouchi encoding',
  'sampler=random-x': 'random x',
  blindSampler: 'blinded sampler',
};

const configureSampler = ({ sampler = '', blindSampler }: Record<string, string>): string =>
  `mac_configure(${SAMPLERS.indexOf(sampler)}, ${Number(blindSampler === 'true')})`;

/** A message, and then its tag. */
async function taggedMessage(key: Uint8Array, switches: Record<string, string>): Promise<Uint8Array> {
  const bn = await openBn(curveAt(switches));
  const message = sha256(key).subarray(0, USUAL_MESSAGE);
  const seed = new Uint8Array(SEED_BYTES);
  bn.install(key, seed);
  return Uint8Array.of(...message, ...bn.tag('plain', message, seed));
}

function verifier(variant: 'plain' | 'shared'): Omit<Device, 'name' | 'title' | 'summary' | 'protection'> {
  const isShared = variant === 'shared';
  return {
    ...HOLDS_A_POINT,
    kind: 'mac-verifier',
    variant,
    cpu: 'm4',
    switchFields: FIELDS,
    switchWords: PAIRING_WORDS,
    switches: { ...PAIRING_SWITCHES, ...LEVEL },
    calls: (switches) => [
      ...installation(switches, isShared),
      `mac_verify${isShared ? '_shared' : ''}(input:${USUAL_MESSAGE + 12 * curveAt(switches).size}, ${USUAL_MESSAGE}, out:1, ${RANDOM})`,
    ],
    windows: () => ({ start: 'evaluate_line', core: 'miller_loop', end: 'compare_tags' }),
    rightInput: taggedMessage,
    verifier: (switches) => ({ device: isShared ? sharedVerifier : plainVerifier, switches }),
  };
}

const plainVerifier: Device = {
  ...verifier('plain'),
  name: 'mac/verifier',
  title: 'The MAC’s verifier',
  summary: `takes a message of ${USUAL_MESSAGE} bytes and then a tag, computes the right tag, and compares`,
  protection: null,
};

const sharedVerifier: Device = {
  ...verifier('shared'),
  ...refreshedBy('mac'),
  name: 'mac/shared-verifier',
  title: 'A verifier with shares',
  summary: 'the same, but computes the right tag from two refreshed shares',
  protection: 'Refreshed shares',
};

function tagger(variant: 'plain' | 'shared'): Omit<Device, 'name' | 'title' | 'summary' | 'protection'> {
  return {
    ...HOLDS_A_POINT,
    kind: 'mac',
    variant,
    switchFields: FIELDS,
    switchWords: { ...SAMPLER_WORDS, ...PAIRING_WORDS },
    cpu: 'm4',
    // The plain MAC draws no points, but takes the same switches, so that the two can be set alike.
    switches: { ...SAMPLER_SWITCHES, ...PAIRING_SWITCHES, ...LEVEL },
    longestMessage: 4096,
    calls: (switches, length = USUAL_MESSAGE) => [
      configureSampler(switches),
      ...installation(switches, variant === 'shared'),
      `mac_${variant}(${length ? `input:${length}` : 0}, ${length}, out:${12 * curveAt(switches).size}, ${RANDOM})`,
    ],
    windows: PAIRING_WINDOWS,
    shortWindow: 'evaluate_line',
    verifier: ({ level = '128' }) => ({ device: plainVerifier, switches: { level } }),
  };
}

export const devices: Device[] = [
  {
    ...tagger('plain'),
    name: 'mac/plain',
    title: 'Pairing MAC',
    summary: 'the tag of a message is the pairing of a secret point with the message’s hash',
    protection: null,
  },
  {
    ...tagger('shared'),
    ...refreshedBy('mac'),
    name: 'mac/shared',
    title: 'Leakage-resilient MAC',
    summary: 'the same tag from two shares of the key, which are refreshed after every call',
    protection: 'Refreshed shares',
  },
  plainVerifier,
  sharedVerifier,
  {
    ...ON_BN,
    name: 'mac/keygen',
    title: 'The MAC’s key generation',
    summary: 'draws a key, splits it into two shares, and gives their sum for the verifier',
    protection: null,
    kind: 'mac-keygen',
    cpu: 'm4',
    switchFields: FIELDS,
    switches: LEVEL,
    captureCount: 1,
    calls: (switches) => [`mac_keygen(out:${curveAt(switches).size}, ${RANDOM})`],
    windows: () => ({ start: 'mac_generate', core: 'split_key', end: 'recombine_shares' }),
  },
  {
    ...ON_BN,
    name: 'mac/sampler',
    title: 'A random point',
    summary: 'draws a point of G1 as a refresh would, and gives it out, to show what its trace told',
    protection: null,
    kind: 'sampler',
    switchFields: FIELDS,
    switchWords: SAMPLER_WORDS,
    cpu: 'm4',
    switches: { ...SAMPLER_SWITCHES, ...LEVEL },
    captureCount: 50,
    calls: (switches) => [
      configureSampler(switches),
      `mac_sampler(out:${curveAt(switches).size}, ${RANDOM})`,
    ],
    windows: () => ({ start: 'draw_point', core: 'draw_point', end: 'draw_point' }),
  },
];
