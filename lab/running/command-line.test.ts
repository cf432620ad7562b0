import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { COMMAND, workspace } from '../../cli/testing/command.ts';
import { UserError } from '../../common/errors.ts';
import { Aes } from '../../wasm/crypto/aes/aes.ts';
import { DEFAULT_SETUP } from '../core/setup.ts';
import { loadModule } from '../platform/binaries.ts';
import { lastStep } from '../testing/scenarios.ts';
import { openDeviceTarget } from '../victim/device-target.ts';
import { Rig } from '../victim/rig.ts';
import { withJob } from '../workers/pool.ts';
import { commandsFor, PREDICTION_FILE, predictionFile } from './command-line.ts';
import { Comparison } from './playback/comparison.ts';
import { experimentsOf } from './setups.ts';

const { cwd, numpy, write } = workspace();
const plain = { ...DEFAULT_SETUP, devices: [{ name: 'aes/plain', switches: {} }] };
const CHANGED = {
  cpu: 'm0',
  key: '2B 7E 15 16 28 AE D2 A6 AB F7 15 88 09 CF 4F 3C',
  input: 'a5'.repeat(16),
  model: 'distance',
  noise: 0.5,
  jitter: 1,
  seed: 9,
};

function shell(definition, command) {
  const env = { NODE: process.execPath, COMMAND };
  return execFileSync('/bin/sh', ['-c', `leaklab() { ${definition}; }\n${command}`], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

const resultOf = (command) => JSON.parse(shell('"$NODE" "$COMMAND" "$@" --json', command));
const wordsOf = (command) => shell(`printf '%s\\n' "$@"`, command).split('\n').slice(0, -1);

describe('a copied command', () => {
  it('gives only what is needed', () => {
    expect(commandsFor({ ...DEFAULT_SETUP, cpu: 'm4', traces: 500 }, [40])).toEqual([
      'leaklab attack cpa aes/plain --traces 40',
      'leaklab attack cpa aes/masked --traces 500',
    ]);
    expect(commandsFor({ ...plain, analysis: 'trace', traces: 5, prediction: '1' })).toEqual([
      'leaklab run aes/plain --out trace.npy',
    ]);
  });

  it.each([{}, { ...CHANGED, options: { hypothesis: 'weight' } }])(
    'attacks as the page does (case %#)',
    { tags: 'long' },
    async (changes) => {
      const setup = { ...DEFAULT_SETUP, ...changes };
      const commands = commandsFor(setup, [60, 60]);
      for (const [side, experiment] of experimentsOf({ ...setup, traces: 60 }).entries()) {
        const { findings } = await withJob(1, async (job) =>
          lastStep('cpa', await openDeviceTarget(job, experiment), job, { options: setup.options }),
        );
        expect(findings).toHaveLength(16);
        expect(resultOf(commands[side]).findings).toEqual(findings);
      }
    },
  );

  it.each([
    [{}, null, '--kind skip'],
    [{ kind: 'flip:flags', coverage: 'all' }, null, '--kind flip:flags --all'],
    [{ kind: 'any' }, 50, '--kind any --random 50'],
  ])('sweeps as the page does: %o', async (options, traces, flags) => {
    const devices = [{ name: 'pin/constant-time', switches: {} }];
    const setup = { ...DEFAULT_SETUP, devices, analysis: 'sweep', options, traces };
    const [command] = commandsFor(setup);
    expect(command).toBe(`leaklab sweep pin/constant-time ${flags}`);
    const { tries } = await withJob(1, async (_job, pool) => {
      const comparison = new Comparison(pool, setup);
      await comparison.run();
      return comparison.state.sides[0].frames.at(-1);
    });
    expect(resultOf(command).results).toMatchObject(
      tries.map(({ faults, outcome }) => ({ faults, outcome })),
    );
  });

  it('records the trace that the page shows', async () => {
    const setup = { ...plain, ...CHANGED, analysis: 'trace', window: '100:300' };
    const rig = await Rig.open(experimentsOf(setup)[0]);
    const samples = [];
    for (const lot of rig.call(0, true)) samples.push(...rig.instrument.inBits(lot));
    resultOf(commandsFor(setup)[0]);
    expect(numpy('show(np.load("trace.npy").tolist())')).toEqual(samples);
  });

  it('passes on a test’s order and its fixed input', () => {
    const setup = { ...plain, analysis: 'tvla', traces: 50, window: '0:99' };
    expect(resultOf(commandsFor({ ...setup, options: { order: '2' } })[0]).order).toBe(2);
    // The fixed input moves only its group's means, which order 2 takes away.
    const [usual, chosen] = [null, CHANGED.input].map((input) => {
      const result = resultOf(`${commandsFor({ ...setup, input })[0]} --out t.npy`);
      expect(result).toMatchObject({ order: 1, traces: 50, samples: 99 });
      return numpy('show(np.load("t.npy").tolist())');
    });
    expect(chosen).not.toEqual(usual);
  });

  it('measures the SNR of the chosen byte', () => {
    const [first, last] = ['0', '15'].map((byte) =>
      resultOf(commandsFor({ ...plain, analysis: 'snr', options: { byte }, noise: 0.5 }, [1500])[0]),
    );
    expect([first.traces, last.traces]).toEqual([1500, 1500]);
    expect(last.position).not.toBe(first.position);
  });

  it('repeats the chosen attack on keys of its own', () => {
    const options = { attack: 'cpa-last-round', runs: '2', noises: '0,1', hypothesis: 'weight' };
    const [command] = commandsFor({ ...plain, analysis: 'success', options, key: CHANGED.key, traces: 20 });
    expect(command).toMatch(/^leaklab success cpa-last-round aes\/plain /);
    expect(resultOf(command)).toMatchObject({ runs: 2, curves: [{ noise: 0 }, { noise: 1 }] });
  });

  it('sets a switch only where it is not the usual one', () => {
    const devices = ['shared', 'per-byte'].map((masks) => ({ name: 'aes/masked', switches: { masks } }));
    expect(commandsFor({ ...plain, devices })).toEqual([
      'leaklab attack cpa aes/masked',
      'leaklab attack cpa aes/masked --set masks=per-byte',
    ]);
  });

  it('keeps any text as one word of text', () => {
    const pieces = fc.constantFrom(...`'"\\$\` ;&|<>(){}*?~#!=-é`, '$(echo >planted)', "'; echo >planted; '");
    const intact = fc.property(fc.string({ unit: pieces, maxLength: 8 }), (text) => {
      const devices = [{ name: 'aes/plain', switches: { [text]: text } }];
      const [command] = commandsFor({
        ...plain,
        devices,
        analysis: 'constant-time',
        options: { allow: text },
        key: text,
        window: text,
      });
      expect(wordsOf(command)).toEqual([
        ...['constant-time', 'aes/plain', '--set', `${text}=${text}`],
        ...['--allow', text, '--window', text, '--key', text],
      ]);
    });
    fc.assert(intact, { seed: 1, numRuns: 100 });
    expect(readdirSync(cwd)).not.toContain('planted');
  });

  it('does not let a value pass for an option', () => {
    const [command] = commandsFor({ ...plain, analysis: 'tvla', traces: 20, window: '--out=planted' });
    expect(() => resultOf(command)).toThrow(/error: .*--out=planted/);
    expect(readdirSync(cwd)).not.toContain('planted');
  });

  it.each([
    [{ analysis: 'tvla', options: { out: 'notes.txt' } }, /no option "out"/],
    [{ analysis: '--help' }, /no attack or test "--help"/],
    [{ devices: [{ name: '--out=notes.txt', switches: {} }] }, /no device/],
    [{ window: '\x03echo planted\n' }, /control character/],
  ])('is refused for %j', (changes, message) => {
    expect(() => commandsFor({ ...plain, ...changes })).toThrow(UserError);
    expect(() => commandsFor({ ...plain, ...changes })).toThrow(message);
  });
});

describe('a typed prediction', () => {
  it('is named in a command, never quoted', () => {
    expect(commandsFor({ ...plain, prediction: 'weight(input ^ guess)' })).toEqual([
      'leaklab attack cpa aes/plain --prediction prediction.npy',
    ]);
  });

  it('is what the command then attacks with', async () => {
    const aes = new Aes(await loadModule('aes/core'));
    // A prediction for guess ^ 1 finds each key byte with its lowest bit flipped.
    const weight = (index) =>
      aes
        .substitute((index >> 8) ^ (index & 255) ^ 1)
        .toString(2)
        .replaceAll('0', '').length;
    write(
      PREDICTION_FILE,
      predictionFile(Float64Array.from({ length: 65_536 }, (_, index) => weight(index))),
    );
    const [command] = commandsFor({ ...plain, key: '20'.repeat(16), noise: 0, prediction: 'typed' }, [200]);
    expect(resultOf(command)).toMatchObject({ key: '21'.repeat(16), confirmed: false });
  });

  it('opens in NumPy, with a row for each input', () => {
    write(PREDICTION_FILE, predictionFile(Float64Array.from({ length: 65_536 }, (_, index) => index / 4)));
    expect(numpy('table = np.load("prediction.npy"); show([table.shape, table[3, 5]])')).toEqual([
      [256, 256],
      (3 * 256 + 5) / 4,
    ]);
  });
});
