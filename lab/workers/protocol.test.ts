import { afterEach, expect, it } from 'vitest';
import { UserError } from '../../common/errors.ts';
import { answerCalls, Cancellation, connect, endpointOf } from './protocol.ts';

const ports = [];
afterEach(() => ports.splice(0).forEach((port) => port.close()));

function connectTo(tasks) {
  const { port1, port2 } = new MessageChannel();
  ports.push(port1, port2);
  answerCalls(endpointOf(port1), ({ name, args }) => tasks[name](...args));
  const { send, hangUp } = connect(endpointOf(port2));
  const calls = Object.keys(tasks).map((name) => [name, (...args) => send({ name, args })]);
  return { remote: Object.fromEntries(calls), hangUp };
}

it('gives each call its own answer, in whatever order they come', async () => {
  let release;
  const { remote } = connectTo({
    slow: () => new Promise((resolve) => (release = resolve)),
    quick: (a, b) => a + b,
  });
  const slow = remote.slow();
  expect(await remote.quick(2, 3)).toBe(5);
  release('late');
  expect(await slow).toBe('late');
});

it('moves samples both ways', async () => {
  let held;
  const { remote } = connectTo({ echo: (traces) => (held = traces) });
  const samples = Int16Array.of(1, 2, 3);
  expect(await remote.echo({ samples })).toEqual({ samples: Int16Array.of(1, 2, 3) });
  expect([samples.length, held.samples.length]).toEqual([0, 0]);
});

it.each([new UserError('No such key.'), new Cancellation(), new RangeError('Too far.')])(
  'keeps the class and the message of a $name',
  async (error) => {
    const caught = await connectTo({ fail: () => Promise.reject(error) })
      .remote.fail()
      .catch((each) => each);
    expect([caught.constructor, caught.message]).toEqual([error.constructor, error.message]);
  },
);

it('fails a call whose argument or answer cannot be sent', async () => {
  const { remote } = connectTo({ give: () => () => 1 });
  await expect(remote.give(() => 1)).rejects.toThrow(/cloned/);
  await expect(remote.give()).rejects.toThrow();
});

it('fails calls under way, and later ones, once it has hung up', async () => {
  const { remote, hangUp } = connectTo({ wait: () => new Promise(() => undefined), one: () => 1 });
  const reason = new Error('Gone.');
  const underWay = remote.wait();
  hangUp(reason);
  await expect(underWay).rejects.toBe(reason);
  await expect(remote.one()).rejects.toBe(reason);
});
