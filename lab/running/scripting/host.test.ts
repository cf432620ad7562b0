import { afterEach, expect, it, vi } from 'vitest';
import { Host } from './host.ts';

afterEach(() => vi.useRealTimers());

/** A host, and the port of a script that speaks to it with no runtime between them. */
function open(answerTo = vi.fn()) {
  let port;
  const sandbox = (_source, given) => {
    port = given;
    return new Promise(() => undefined);
  };
  const host = new Host(sandbox, '', {}, answerTo, new AbortController().signal);
  return { host, answerTo, send: (message) => port.postMessage(message) };
}

const request = (fields) => ({ kind: 'request', request: fields });
const chart = (values, title = '') => ({
  kind: 'plot',
  chart: { title, x: '', y: '', dots: false, series: [{ name: '', count: 1, values }] },
});

it.each([
  null,
  'end',
  { kind: 'constructor' },
  { kind: 'print', line: {} },
  { kind: 'print', line: 'x'.repeat(1001) },
  { kind: 'end', problem: { message: 'a', line: -1 } },
  chart([1]),
  chart(Float32Array.of(NaN)),
  chart(new Float32Array(2 ** 18)),
  chart(new Float32Array(1), 'x'.repeat(81)),
  request({ kind: 'secondDevice' }),
  request({ kind: 'capture', set: '__proto__', from: 0, to: 1 }),
  request({ kind: 'capture', set: 0, from: -1, to: 0.5 }),
  request({ kind: 'call', input: [1] }),
  request({ kind: 'call', input: new Uint8Array(1e5) }),
  request({ kind: 'glitch', input: new Uint8Array(), faults: Array(65).fill('') }),
  request({ kind: 'attack', set: 0, name: 'cpa', options: { seed: {} } }),
  request({ kind: 'handIn', form: 'bits', parts: Int16Array.of(2) }),
  request({ kind: 'handIn', form: 'key', parts: Int16Array.of(-2) }),
])('ends the run at a forged message (case %#)', async (message) => {
  const { host, answerTo, send } = open();
  send(message);
  await host.runFor(60_000);
  expect(host.problem.message).toMatch(/something that it does not take/);
  expect(answerTo).not.toHaveBeenCalled();
});

it.each([{ kind: 'print', line: '' }, chart(new Float32Array(1)), { kind: 'working' }])(
  'ends the run at a flood (case %#)',
  async (message) => {
    const { host, send } = open();
    for (let count = 0; count < 2000; count++) send(message);
    await host.runFor(60_000);
    expect(host.problem.message).toMatch(/something that it does not take/);
  },
);

it('keeps the lab’s own failure from the script', async () => {
  const { host, send } = open(() => Promise.reject(new Error('in the lab')));
  send(request({ kind: 'call', input: new Uint8Array() }));
  await expect(host.runFor(60_000)).rejects.toThrow('in the lab');
});

it.each([
  ['is silent', undefined, 5, /5 seconds without using the bench or a statistic/],
  ['only computes', { kind: 'working' }, 20, /computed for 20 seconds/],
  ['keeps using the bench', request({ kind: 'call', input: new Uint8Array() }), 100, /^$/],
])('times a script that %s', async (_, message, expectedSeconds, reason) => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
  const delivered = () => new Promise((resolve) => setTimeout(resolve, 3));
  const { host, send } = open();
  const running = host.runFor(60_000);
  send({ kind: 'working' });
  let seconds = 0;
  for (; seconds < 100 && !host.isOver; seconds++) {
    if (message) send(message);
    await delivered();
    vi.advanceTimersByTime(1000);
  }
  host.end();
  await running;
  expect(seconds).toBe(expectedSeconds);
  expect(host.problem?.message ?? '').toMatch(reason);
});
