import type { Device, Intercept, Part } from '../../core/device.ts';
import { loadModule } from '../../platform/binaries.ts';

/** Just under what CPA on 16 bytes fits in the memory of one analysis. */
export const MOST_AES_SAMPLES = 32_000;

const MESSAGE = 'The cipher was never broken. The chip simply told you the key.';
const SET_KEY = 'aes_expand_key(buf:schedule:176, key:16)';

export async function interceptAes(key: Uint8Array, nonce: Uint8Array): Promise<Intercept> {
  const { Aes } = await import('../../../wasm/crypto/aes/aes.ts');
  const aes = new Aes(await loadModule('aes/core'));
  return { nonce, ciphertext: aes.counterMode(key, nonce, new TextEncoder().encode(MESSAGE)) };
}

const common = {
  kind: 'aes',
  build: () => 'aes',
  cpu: 'm4',
  switches: {},
  intercept: interceptAes,
} satisfies Partial<Device>;

const BLOCKS = 'buf:schedule:176, input:16, out:16';

/** The C names a variant's stages alike. */
const stagesOf = (variant: string): Record<Part, string> => ({
  start: `${variant}_round`,
  end: `${variant}_last_round`,
  core: `${variant}_rounds`,
});

const MASKINGS = {
  shared: { call: `aes_masked_encrypt(${BLOCKS}, random:6)`, windows: stagesOf('masked') },
  'per-round': {
    call: `aes_masked_per_round_encrypt(${BLOCKS}, random:60)`,
    windows: { ...stagesOf('masked'), core: 'per_round_rounds' },
  },
  'per-byte': { call: `aes_masked_per_byte_encrypt(${BLOCKS}, random:32)`, windows: stagesOf('per_byte') },
};
type Masks = keyof typeof MASKINGS;

export const devices: Device[] = [
  {
    ...common,
    name: 'aes/plain',
    title: 'Plain AES',
    summary: 'AES-128 as the standard writes it, with no protection',
    protection: null,
    calls: () => [SET_KEY, `aes_plain_encrypt(${BLOCKS})`],
    windows: () => stagesOf('plain'),
  },
  {
    ...common,
    name: 'aes/masked',
    title: 'Masked AES',
    summary: 'AES-128 with its state hidden under fresh random masks',
    protection: 'First-order masking',
    switches: { masks: Object.keys(MASKINGS) },
    switchFields: {
      masks: {
        label: 'Fresh masks for',
        words: { shared: 'each call', 'per-round': 'each round', 'per-byte': 'each byte' },
      },
    },
    switchWords: { 'masks=per-round': 'masks for each round', 'masks=per-byte': 'masks for each byte' },
    calls: ({ masks }) => [SET_KEY, MASKINGS[masks as Masks].call],
    windows: ({ masks }) => MASKINGS[masks as Masks].windows,
  },
  {
    ...common,
    name: 'aes/shuffled',
    title: 'Shuffled AES',
    summary: 'AES-128 that handles its 16 bytes in a fresh random order',
    protection: 'Shuffling',
    calls: () => [SET_KEY, `aes_shuffled_encrypt(${BLOCKS}, random:44)`],
    windows: () => stagesOf('shuffled'),
  },
  {
    ...common,
    name: 'aes/delayed',
    title: 'Delayed AES',
    summary: 'AES-128 that waits for a random while before each of its steps',
    protection: 'Random delays',
    calls: () => [SET_KEY, `aes_delayed_encrypt(${BLOCKS}, random:40)`],
    windows: () => stagesOf('delayed'),
  },
  {
    ...common,
    name: 'aes/chained',
    title: 'Chained AES',
    summary: 'plain AES-128 applied again and again, as a long run for the scope',
    protection: null,
    kind: 'aes-chain',
    switches: { blocks: ['10', '100', '1000', '5200'] },
    switchFields: { blocks: { label: 'Blocks in a call' } },
    switchWords: { blocks: '# blocks' },
    calls: ({ blocks = '' }) => [SET_KEY, `aes_chained_encrypt(${BLOCKS}, ${blocks})`],
    windows: () => stagesOf('plain'),
  },
];
