import { expect, it, onTestFinished } from 'vitest';
import { UserError } from '../../common/errors.ts';
import { findDevice, resolveDevice } from '../catalogue.ts';
import { Bridge } from './bridge.ts';

/** The near end of a bridge whose far end offers this function. */
function bridgeTo(offered) {
  const { port1, port2 } = new MessageChannel();
  new Bridge(port2, resolveDevice, offered);
  onTestFinished(() => port1.close());
  return new Bridge(port1, resolveDevice);
}

it('lends functions both ways, however deep they lie', async () => {
  const bridge = bridgeTo(async ({ tools: [double] }) => {
    const twice = await double(4);
    return { add: (more) => twice + more };
  });
  const { add } = await bridge.call([{ tools: [(value) => 2 * value] }]);
  expect(await add(3)).toBe(11);
});

it('sends a device by its name, and the other end finds its own', async () => {
  const device = findDevice('aes/masked');
  expect(await bridgeTo((lent) => lent === device).call([{ ...device }])).toBe(true);
});

it('moves samples, and copies other arrays', async () => {
  const batch = { samples: Int16Array.of(1, 2), inputs: Uint8Array.of(3) };
  const received = await bridgeTo(() => batch).call([]);
  expect(received).toEqual({ samples: Int16Array.of(1, 2), inputs: Uint8Array.of(3) });
  expect([batch.samples.length, batch.inputs.length]).toEqual([0, 1]);
});

it('runs a generator only as far as it is read, and ends it when the reader leaves', async () => {
  const events = [];
  const bridge = bridgeTo(async function* () {
    try {
      for (let step = 0; ; step++) yield events.push(step);
    } finally {
      events.push('ended');
    }
  });
  for await (const count of bridge.call([])) if (count === 2) break;
  expect(events).toEqual([0, 1, 'ended']);
});

it('keeps a UserError one across two crossings', async () => {
  const refuse = () => Promise.reject(new UserError('No.'));
  await expect(bridgeTo((lent) => lent()).call([refuse])).rejects.toStrictEqual(new UserError('No.'));
});

it('fails calls under way, and later ones, with the reason that it was closed for', async () => {
  const bridge = bridgeTo(() => new Promise(() => undefined));
  const waiting = bridge.call([]);
  bridge.close(new Error('Lost.'));
  await expect(waiting).rejects.toThrow('Lost.');
  await expect(bridge.call([])).rejects.toThrow('Lost.');
});
