import { expect, test } from 'vitest';
import { experimentOn } from '../catalogue.ts';
import { lastOf } from '../core/pace.ts';
import { withJob } from '../workers/pool.ts';
import { Meter } from './budget.ts';
import { openDeviceTarget } from './device-target.ts';

const input = new Uint8Array(16);

test('a target gives all of its budget and nothing more, by whichever door', () =>
  withJob(1, async (job) => {
    const meter = new Meter({ traces: 7, faults: 3 });
    const target = meter.around(await openDeviceTarget(job, experimentOn({ device: 'aes/plain' }, 'start')));
    const session = await target.session();

    await lastOf(target.capture({ from: 0, to: 4 }));
    await lastOf(target.capture({ from: 1, to: 3 }));
    await lastOf((await target.secondDevice.open({ key: input, traces: 20 })).capture({ from: 0, to: 20 }));
    expect(meter.spent).toEqual({ traces: 4, faults: 0, tokens: 0 });

    const clean = { input, faults: [] };
    const cut = { input, window: 'plain_round' };
    await session.call(input);
    await lastOf(session.interrupt([cut]));
    await lastOf(session.inject([clean, { input, faults: ['skip@i:90', 'skip@i:99'] }]));
    expect(meter.spent).toEqual({ traces: 7, faults: 2, tokens: 0 });

    expect(() => target.capture({ from: 4, to: 5 })).toThrow('budget of 7 traces');
    await expect(session.call(input)).rejects.toThrow('budget of 7 traces');
    await expect((await target.session()).call(input)).rejects.toThrow('budget of 7 traces');
    await expect(lastOf(session.interrupt([cut]))).rejects.toThrow('budget of 7 traces');
    await expect(lastOf(session.inject([clean]))).rejects.toThrow('budget of 7 traces');
    await expect(lastOf(session.inject([{ input, faults: ['skip@i:9', 'skip@i:19'] }]))).rejects.toThrow(
      'budget of 3 faults',
    );
    await lastOf(session.inject([{ input, faults: ['skip@i:9'] }]));
    expect(meter.spent).toEqual({ traces: 7, faults: 3, tokens: 0 });
  }));
