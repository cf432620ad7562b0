import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../common/errors.ts';
import { decodeSetup, encodeSetup, MOST_LINK_BYTES } from './link.ts';
import { DEFAULT_SETUP } from './setup.ts';

// Users hold links like these. They must open, as the same set-ups, in every release.
const BARE_V1 = 'v1-eyJkZXZpY2VzIjpbImFlcy9wbGFpbiJdfQ7e109bfb';
const FULL_V1 =
  'v1-eyJkZXZpY2VzIjpbImFlcy9wbGFpbiIseyJuYW1lIjoicDI1Ni91bmlmb3JtIiwic3dpdGNoZXMiOnsiY291bnRlciI6InRydWUifX1dLCJjcHUiOiJtMCIsImtleSI6IjJiN2UiLCJpbnB1dCI6IjAwZmYiLCJtb2RlbCI6ImJlbmNoIiwibm9pc2UiOjAuNSwiaml0dGVyIjozLCJ3aW5kb3ciOiIxMDo5MCIsInRyYWNlcyI6NTAwLCJzZWVkIjo0MiwiYW5hbHlzaXMiOiJkcGEiLCJvcHRpb25zIjp7Imh5cG90aGVzaXMiOiJkaXN0YW5jZSJ9LCJwcmVkaWN0aW9uIjoiLy8gz4M_XG53ZWlnaHQoaW5wdXQgXiBndWVzcykifQ5b2c37ea';
const FAULTS_V2 =
  'v2-eyJkZXZpY2VzIjpbImFlcy9wbGFpbiJdLCJhbmFseXNpcyI6InRyYWNlIiwiZmF1bHRzIjpbInNraXBAaToxMjAiLCJmbGlwOnIwOjdAYzozMDAiXSwiZmF1bHRKaXR0ZXIiOjIsImZhdWx0U3VjY2VzcyI6MC41fQ399d83a2';

const text = fc.string({ unit: 'binary', maxLength: 12 });
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const choices = fc.dictionary(fc.stringMatching(/^[a-zA-Z]{1,8}$/), text, { maxKeys: 2 });
const setups = fc.record({
  version: fc.constant(1),
  devices: fc.array(fc.record({ name: text, switches: choices }), { minLength: 1, maxLength: 2 }),
  cpu: fc.constantFrom(null, 'm0', 'm3', 'm4'),
  key: fc.option(text),
  input: fc.option(text),
  model: fc.constantFrom('weight', 'distance', 'bench'),
  noise: number,
  jitter: fc.option(number),
  window: fc.option(text),
  traces: fc.option(number),
  seed: number,
  analysis: text,
  options: choices,
  prediction: fc.option(fc.oneof(text, fc.constant('half a pair: \ud83d'))),
});

function holds(...property) {
  fc.assert(fc.property(...property), { seed: 1, numRuns: 200 });
}

/** A link as docs/reference/formats.md describes it. */
function linkOf(version, body) {
  const text = `v${version}-${Buffer.from(body).toString('base64url')}`;
  return text + createHash('sha256').update(text).digest('hex').slice(0, 8);
}

function expectRefusal(action, message) {
  expect(action).toThrow(UserError);
  expect(action).toThrow(message);
}

describe('a link', () => {
  it('gives back any set-up, and needs no escaping', () => {
    holds(setups, (setup) => {
      const link = encodeSetup(setup);
      expect(encodeURIComponent(link)).toBe(link);
      expect(decodeSetup(link)).toEqual(setup);
    });
  });

  it('opens from version 1', () => {
    expect(decodeSetup(BARE_V1)).toMatchObject({
      devices: [{ name: 'aes/plain', switches: {} }],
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
    });
    expect(decodeSetup(FULL_V1)).toMatchObject({
      devices: [
        { name: 'aes/plain', switches: {} },
        { name: 'p256/uniform', switches: { counter: 'true' } },
      ],
      cpu: 'm0',
      key: '2b7e',
      input: '00ff',
      model: 'bench',
      noise: 0.5,
      jitter: 3,
      window: '10:90',
      traces: 500,
      seed: 42,
      analysis: 'dpa',
      options: { hypothesis: 'distance' },
      prediction: '// σ?\nweight(input ^ guess)',
    });
  });

  it('opens from version 2', () => {
    expect(decodeSetup(FAULTS_V2)).toEqual({
      ...decodeSetup(BARE_V1),
      analysis: 'trace',
      faults: ['skip@i:120', 'flip:r0:7@c:300'],
      faultJitter: 2,
      faultSuccess: 0.5,
    });
  });

  it('is written in the latest version, and leaves out faults that are as usual', () => {
    const bare = { ...decodeSetup(BARE_V1), faults: [], faultJitter: 0, faultSuccess: 1, prepare: [] };
    expect(encodeSetup(bare)).toBe(linkOf(4, '{"devices":["aes/plain"]}'));
  });

  const escaped = (link) => link.replace(/./g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  it.each([
    ['a full stop', (link) => `${link}.`],
    ['brackets and spaces', (link) => ` <${link}>), `],
    ['curly quotes', (link) => `${link}”…`],
    ['Markdown emphasis', (link) => `${link}_**`],
    ['line breaks', (link) => link.replace(/.{30}/g, '$&\r\n')],
    ['a quoted reply', (link) => link.replace(/.{30}/g, '$&\n> > ')],
    ['soft line breaks', (link) => link.replace(/.{30}/g, '$&=\r\n')],
    ['zero-width spaces, escaped', (link) => encodeURI(link.replace(/.{30}/g, '$&\u200b'))],
    ['escaped line breaks', (link) => `${link.replace(/.{30}/g, '$&%0D%0A')}%20`],
    ['percent-encoding', escaped],
    ['percent-encoding, twice', (link) => encodeURIComponent(escaped(link))],
    ['a tracking parameter', (link) => `${link}?utm_source=mail&x=1`],
  ])('survives %s', (_, mangle) => {
    holds(setups, (setup) => {
      expect(decodeSetup(mangle(encodeSetup(setup)))).toEqual(setup);
    });
  });

  it('is refused if it is cut short anywhere', () => {
    for (let end = 0; end < FULL_V1.length; end++)
      expectRefusal(() => decodeSetup(FULL_V1.slice(0, end)), /damaged/);
  });

  it('is refused if any one character is changed or lost', () => {
    for (const [at, original] of [...FULL_V1].entries()) {
      for (const other of ['', ...'AB2f_-.%?'].filter((character) => character !== original))
        expectRefusal(() => decodeSetup(FULL_V1.slice(0, at) + other + FULL_V1.slice(at + 1)), /damaged/);
    }
  });

  it('gets a message, whatever its checksum covers', () => {
    holds(fc.oneof(fc.json(), text), (body) => expectRefusal(() => decodeSetup(linkOf(1, body)), /damaged/));
    expectRefusal(
      () => decodeSetup(linkOf(1, '{"devices":["a"],"noise":"loud"}')),
      /"noise" must be a number/,
    );
    expectRefusal(() => decodeSetup(linkOf(1, '{"devices":[]}')), /one device or two/);
  });

  it('says when it is from a newer release', () => {
    expectRefusal(() => decodeSetup(linkOf(5, 'anything')), /version 5, from a newer LeakLab/);
  });

  it('can be 32 KiB long, and no longer', () => {
    const typed = (length) => ({ ...decodeSetup(BARE_V1), prediction: 'x'.repeat(length) });
    const fits =
      Math.floor(((MOST_LINK_BYTES - 11) * 3) / 4) - '{"devices":["aes/plain"],"prediction":""}'.length;
    const longest = encodeSetup(typed(fits));
    expect(longest.length).toBeGreaterThan(MOST_LINK_BYTES - 2);
    expect(decodeSetup(escaped(longest))).toEqual(typed(fits));

    expectRefusal(() => encodeSetup(typed(fits + 1)), /32 KiB/);
    expectRefusal(() => encodeSetup({ ...DEFAULT_SETUP, prediction: 'σ'.repeat(5e6) }), /32 KiB/);
    expectRefusal(() => decodeSetup(linkOf(1, JSON.stringify(typed(fits)))), /32 KiB/);
    expectRefusal(() => decodeSetup('%'.repeat(5e7)), /32 KiB/);
  });
});

it('a link of version 3 keeps its preparation', () => {
  const link = linkOf(3, '{"devices":["aes/plain"],"prepare":["align"]}');
  expect(decodeSetup(link).prepare).toEqual(['align']);
});

describe('a link with C', () => {
  const withFiles = (files) => ({
    ...DEFAULT_SETUP,
    devices: [{ name: 'aes/plain', switches: {}, code: { files, level: 's' } }],
  });

  it('has room for 250 lines of 88 characters', () => {
    const setup = withFiles({ 'wasm/crypto/aes/plain.c': `${'x'.repeat(88)}\n`.repeat(250) });
    expect(decodeSetup(encodeSetup(setup))).toEqual(setup);
  });

  it.each(['../a.c', '/a.c', '-o.c', 'a.S', 'a b.c'])('may not name the file %s', (path) => {
    const body = JSON.stringify({ devices: withFiles({ [path]: '' }).devices });
    expect(() => decodeSetup(linkOf(4, body))).toThrow(/such as lock\.c/);
  });
});
