import fc from 'fast-check';
import { afterAll, expect, it } from 'vitest';
import { assemble } from '../../emulator/testing/gcc.ts';
import { experimentOn } from '../catalogue.ts';
import { onFirmware } from '../testing/firmware.ts';
import { Pool } from '../workers/pool.ts';
import { firstDifference, openScope } from './scope.ts';

const pool = new Pool(1);
const job = pool.startJob();
afterAll(() => pool.close());

function bothRuns(source, faults) {
  const file = assemble(source);
  const open = (faults) => openScope(job, onFirmware(file, ['main(buf:memory:64)'], { faults }));
  return Promise.all([open(faults), open([])]);
}

/** Each instruction of a trace, as the debugger shows it. */
async function executionsOf(trace) {
  const executions = [];
  for (let position = 0; position < trace.sampleCount; position = executions.at(-1).cycles.to)
    executions.push((await trace.sampleAt(position)).execution);
  return executions;
}

const LOOP = 'movs r1, #3; movs r2, #5; 1: subs r1, #1; bne 1b; movs r3, #7';

it('finds no difference until a changed register is used, and no fork if no branch reads it', async () => {
  const [faulted, clean] = await bothRuns('movs r2, #5; nop; nop; adds r3, r2, #0', ['flip:r2:1@i:1']);
  expect(firstDifference(faulted, clean)).toBe(3);
  expect(await faulted.fork()).toBeNull();
  const registers = (await executionsOf(faulted)).map(({ after, clean }) =>
    [after, clean.after].map((state) => state.registers[2]),
  );
  expect(registers.slice(0, 2)).toEqual([
    [5, 5],
    [7, 5],
  ]);
});

it('finds the same traces where a fault changes nothing', async () => {
  expect(firstDifference(...(await bothRuns(LOOP, ['set:r1:0@i:1'])))).toBeNull();
});

it('finds a fork that comes hundreds of thousands of cycles after its fault', async () => {
  const [faulted] = await bothRuns('ldr r1, =100001; 1: subs r1, #1; bne 1b', ['clear:r1:0@i:1']);
  const fork = await faulted.fork();
  expect(fork.instruction).toBe(1 + 2 * 100_000);
  expect(fork.faulted.address - fork.clean.address).toBe(4);
  expect((await faulted.sampleAt(fork.cycle)).execution).toMatchObject({ number: fork.instruction });
});

it('agrees with stepping through both runs, whatever the fault leads to', async () => {
  const settings = { device: 'pin/constant-time' };
  const clean = await executionsOf(await openScope(job, experimentOn(settings)));
  const effects = fc.constantFrom('skip', 'flip:flags:Z', 'flip:pc:1', 'flip:insn:8', 'zero:r0', 'flip:lr:3');
  const endings = new Set();
  await fc.assert(
    fc.asyncProperty(effects, fc.integer({ min: 1, max: clean.length - 1 }), async (effect, at) => {
      const trace = await openScope(job, experimentOn({ ...settings, faults: [`${effect}@i:${at}`] }));
      const faulted = await executionsOf(trace);
      const numbers = Array.from({ length: Math.max(faulted.length, clean.length) }, (_, number) => number);
      const first = numbers.find((number) => faulted[number]?.address !== clean[number]?.address);
      expect((await trace.fork())?.instruction).toBe(first);
      expect(faulted.map((each) => each.clean?.after)).toEqual(
        faulted.map((_, number) => clean[number]?.after),
      );
      endings.add(`${trace.call.ending} ${first === undefined ? 'straight' : 'astray'}`);
    }),
    { seed: 4, numRuns: 14 },
  );
  expect([...endings]).toEqual(
    expect.arrayContaining(['returned straight', 'returned astray', 'crashed astray']),
  );
});
