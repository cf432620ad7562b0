import { toHex } from '../../../common/hex.ts';
import type { Device } from '../../core/device.ts';

const VERSIONS = ['draft', 'no-exit', 'ternary', 'arithmetic', 'hardened'];

const inC = (version = ''): string => version.replace('-', '_');

export const devices: Device[] = [
  {
    name: 'example/licence',
    title: 'Licence check',
    summary: 'the worked example: a check of a typed licence code, from its first draft to its last',
    protection: null,
    kind: 'example',
    build: () => 'licence',
    cpu: 'm4',
    switches: { version: VERSIONS },
    switchFields: {
      version: {
        label: 'Version of the check',
        words: {
          draft: 'the first draft',
          'no-exit': 'with no early exit',
          ternary: 'with ?: for if',
          arithmetic: 'with arithmetic for if',
          hardened: 'hardened against faults',
        },
      },
    },
    switchWords: { version: '# version' },
    breach: { deed: 'got a wrong code accepted', isIn: (output) => output[0] === 1 },
    rightInput: (secret) => new TextEncoder().encode(toHex(secret)),
    calls: ({ version }) => [`licence_${inC(version)}(key:8, input:16, out:1)`],
    windows: ({ version }) => {
      const compare = `matches_${inC(version)}`;
      return { start: compare, end: compare, core: compare };
    },
  },
];
