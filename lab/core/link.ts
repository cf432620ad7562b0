// A set-up as the last part of an address: see docs/reference/formats.md.
import { sha256 } from '@noble/hashes/sha2.js';
import * as z from 'zod/mini';
import { fromBase64, toBase64 } from '../../common/base64.ts';
import { UserError } from '../../common/errors.ts';
import { toHex } from '../../common/hex.ts';
import { parseSetup, type Setup, SETUP_VERSION } from './setup.ts';

export const LINK_VERSION = 4;
export const MOST_LINK_BYTES = 32 * 1024;

/** What a link means by leaving a setting out. Links depend on it, so it does not follow DEFAULT_SETUP. */
const LINK_DEFAULTS: Omit<Setup, 'version' | 'devices'> = {
  cpu: null,
  key: null,
  input: null,
  model: 'weight',
  noise: 2,
  jitter: null,
  window: null,
  traces: null,
  seed: 1,
  analysis: 'cpa',
  options: {},
  prediction: null,
};

/** A set-up may lack these, which means the same. */
const OPTIONAL_DEFAULTS = { faults: [], faultJitter: 0, faultSuccess: 1, prepare: [], script: undefined };

/** Version, body and checksum. It ends in a hex digit, which no mail program takes for punctuation. */
const ENVELOPE = /^[_-]*(v(\d{1,6})-([\w-]*))([0-9a-f]{8})[_-]*$/;

const bodySchema = z.looseObject({ devices: z.array(z.unknown()) });

const checksumOf = (text: string): string => toHex(sha256(new TextEncoder().encode(text)).subarray(0, 4));

function toBase64Url(text: string): string {
  return toBase64(new TextEncoder().encode(text))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

function fromBase64Url(text: string): string {
  return new TextDecoder().decode(fromBase64(text.replaceAll('-', '+').replaceAll('_', '/')));
}

export function encodeSetup(setup: Setup): string {
  const checked = parseSetup(setup);
  const differing = Object.entries<unknown>({ ...LINK_DEFAULTS, ...OPTIONAL_DEFAULTS }).flatMap(
    ([name, usual]): [string, unknown][] => {
      const value = checked[name as keyof Setup];
      return value === undefined || JSON.stringify(value) === JSON.stringify(usual) ? [] : [[name, value]];
    },
  );
  const devices = checked.devices.map((device) =>
    device.firmware || device.code || Object.keys(device.switches).length > 0 ? device : device.name,
  );
  const body = JSON.stringify({ devices, ...Object.fromEntries(differing) });

  // A body that is over the limit already need not be encoded to the end.
  const text = `v${LINK_VERSION}-${toBase64Url(body.slice(0, MOST_LINK_BYTES))}`;
  const link = text + checksumOf(text);
  if (link.length > MOST_LINK_BYTES)
    throw new UserError(
      'This set-up would pass the limit of 32 KiB for a link. Shorten its code, its prediction or its calls.',
    );
  return link;
}

/**
 * Undoes what mail and chat do: percent-encoding (once or more), tracking parameters, line breaks with
 * their quote marks, and punctuation. The checksum has the last word, so this can be generous.
 */
function unmangle(text: string): string {
  return text
    .replace(/%(?:25)*([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[?&].*/s, '')
    .replace(/[^\w-]/g, '');
}

function tooLong(): UserError {
  return new UserError(
    'This link is over the limit of 32 KiB, so LeakLab did not make it. Ask for it again.',
  );
}

function damaged(): UserError {
  return new UserError(
    'This link is damaged: part of it is missing or was changed on the way. Copy the whole link again, or ask for a new one.',
  );
}

function readBody(body: string): z.output<typeof bodySchema> {
  try {
    return bodySchema.parse(JSON.parse(fromBase64Url(body)));
  } catch {
    throw damaged();
  }
}

export function decodeSetup(text: string): Setup {
  // Percent-encoding makes a link up to three times as long, and line breaks add a little.
  if (text.length > 4 * MOST_LINK_BYTES) throw tooLong();
  const link = unmangle(text);
  if (link.length > MOST_LINK_BYTES) throw tooLong();

  const [, covered = '', version = '', body = '', checksum] = ENVELOPE.exec(link) ?? [];
  if (checksum !== checksumOf(covered)) throw damaged();
  if (Number(version) > LINK_VERSION) {
    throw new UserError(
      `This link is of version ${version}, from a newer LeakLab. This one reads up to ${LINK_VERSION}: reload the page, or update LeakLab.`,
    );
  }
  const said = readBody(body);
  const devices = said.devices.map((name) => (typeof name === 'string' ? { name, switches: {} } : name));
  return parseSetup({ version: SETUP_VERSION, ...LINK_DEFAULTS, ...said, devices });
}
