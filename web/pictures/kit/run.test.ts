import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, it } from 'vitest';
import { DEFAULT_SETUP } from '../../../lab/core/setup.ts';
import { Comparison } from '../../../lab/running/playback/comparison.ts';
import { withJob } from '../../../lab/workers/pool.ts';
import { StepBench, useFrame } from './run.ts';

const Traces = () => useFrame()?.traces ?? 'none';
const shownBeside = (value) =>
  renderToStaticMarkup(createElement(StepBench, { value }, createElement(Traces)));

it('a picture sees the frame that the bench shows, also after going back', () =>
  withJob(1, async (_job, pool) => {
    const devices = DEFAULT_SETUP.devices.slice(0, 1);
    const bench = new Comparison(pool, { ...DEFAULT_SETUP, devices, window: 'sub_bytes', traces: 100 });
    expect([shownBeside(undefined), shownBeside(bench)]).toEqual(['none', 'none']);
    await bench.step();
    await bench.step();
    const [first, second] = bench.state.sides[0].frames.map(({ traces }) => String(traces));
    expect(shownBeside(bench)).toBe(second);
    bench.back();
    expect(shownBeside(bench)).toBe(first);
    bench.cancel();
  }));
