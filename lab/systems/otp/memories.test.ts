import { describe, expect, it } from 'vitest';
import { toHex } from '../../../common/hex.ts';
import { experimentOn } from '../../catalogue.ts';
import { lastOf } from '../../core/pace.ts';
import { sweep } from '../../evaluation/sweep/sweep.ts';
import { finish } from '../../testing/finish.ts';
import { designFor, garblingOf } from '../../testing/otp.ts';
import { Rig } from '../../victim/rig.ts';
import { withJob } from '../../workers/pool.ts';
import { evaluateOnDevice, loadEvaluator } from './evaluation.ts';
import { plugIn } from './port.ts';

const design = designFor('adder');
const garbling = garblingOf(design, 9);
const PORT = 0x4000_0000;
const Y = Uint8Array.of(5);

it('a memory gives the label that is asked for, once', () => {
  const { memories } = garbling.issue();
  expect(memories.query(2, 1).label).toEqual(garbling.inputLabel(4 + 2, 1));
  expect([memories.query(2, 0), memories.query(2, 1)]).toEqual([null, null]);
  expect(memories.query(3, 0).label).toEqual(garbling.inputLabel(4 + 3, 0));
});

it('a token shows nothing of the sender’s, or of what its memories hold', () => {
  const token = garbling.issue();
  expect(Object.keys(token).sort()).toEqual(['design', 'memories', 'outputHashes', 'senderLabels', 'tables']);
  expect(Reflect.ownKeys(token.memories)).toEqual([]);
});

it('a power cut in its query destroys it, unless it sets its used bit late', () => {
  const answers = (flaw) => {
    const { memories } = garbling.issue(flaw);
    return [memories.query(0, 0, { cut: true }), memories.query(0, 1)].map(Boolean);
  };
  expect([answers(), answers('late')]).toEqual([
    [false, false],
    [true, true],
  ]);
});

describe('on the device', async () => {
  const evaluator = await loadEvaluator(design, 'm4');
  const { machine } = evaluator;

  function runUntil(token, instructions) {
    plugIn(machine, token);
    machine.write(PORT, new Uint8Array(64));
    evaluator.fill('input', Y);
    evaluator.start(0);
    while (machine.run({ instructions }) === 'paused');
  }

  it('a token runs once', () => {
    const token = garbling.issue();
    expect(evaluateOnDevice(evaluator, token, Y)).toMatchObject({
      status: 'evaluated',
      output: Uint8Array.of(14),
    });
    expect(evaluateOnDevice(evaluator, token, Y)).toMatchObject({
      status: 'memory-refused',
      output: Uint8Array.of(0),
    });
  });

  it('no power cut leaves a memory unspent once its label has reached the core', () => {
    const label = toHex(garbling.inputLabel(4, 1));
    const seen = new Set();
    for (let instructions = 1; instructions < 3000; instructions += 3) {
      const token = garbling.issue();
      runUntil(token, instructions);
      const isOut = toHex(machine.read(PORT, 64)).includes(label);
      seen.add(`${isOut ? 'out' : 'unseen'}, ${token.memories.query(0, 0) ? 'answers' : 'refuses'}`);
    }
    expect([...seen]).toEqual(['unseen, answers', 'out, refuses', 'unseen, refuses']);
  });

  it('the labels that were not asked for are nowhere in its memory', () => {
    runUntil(garbling.issue(), 2600);
    const everything = toHex(machine.snapshot());
    const holds = (bit) => everything.includes(toHex(garbling.inputLabel(4, bit)));
    expect([holds(1), holds(0), everything.includes(toHex(garbling.offset))]).toEqual([true, false, false]);
  });

  it('a snapshot takes the memories back with it', () => {
    runUntil(garbling.issue(), 1);
    const start = machine.snapshot();
    for (let again = 0; again < 2; again++) {
      machine.restore(start);
      while (machine.run() === 'paused');
      expect(machine.register(0)).toBe(0);
    }
  });
});

describe('under faults', () => {
  const settings = { device: 'otp/gate', key: '01', input: '01', inputs: 'fixed' };

  it('a sweep from snapshots agrees with whole calls', async () => {
    const experiment = experimentOn({ ...settings, window: 'query_memories' });
    const { tries, counts } = await withJob(1, (job) => lastOf(sweep(job, experiment, { kind: 'skip' })));
    expect(counts.caught).toBeGreaterThan(0);
    const rig = await Rig.open(experiment);
    for (const { faults, outcome } of tries.slice(-150)) {
      const { alarm, crash } = finish(rig.call(0, false, undefined, faults));
      expect([alarm && crash === null, faults]).toEqual([outcome === 'caught', faults]);
    }
  });
});
