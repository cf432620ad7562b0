// What the tracker calls public must be the same whatever the secrets are. The oracle is the firmware itself, run
// again on other secrets by a machine that follows nothing.
import { expect, it } from 'vitest';
import { CPUS, SP } from '../machine.ts';
import { markMemory, markRegister } from '../marking.ts';
import { ENCODINGS } from '../testing/encodings.ts';
import { openMachine } from '../testing/harness.ts';
import { mapRegions, setRegisters } from '../testing/native.ts';
import { CASE_BYTES, countIn, pick, randomRound } from '../testing/random-code.ts';
import { randomWords } from '../testing/random-words.ts';
import { readFindings } from './findings.ts';
import { bitsOfSecrets } from './secrets.ts';

const CASES_PER_ROUND = 256;
const OTHER_SECRETS = 8;

/** Some registers have secret bits, in fields as firmware packs them, and so has a stretch of each RAM. */
function randomSecrets(random, regions) {
  const field = () => (~0 >>> (random() & 31)) << (random() & 31);
  const masks = [() => 0, () => 0, () => 0, () => ~0, () => 1 << (random() & 31), () => 0xff, field, random];
  return {
    registers: Array.from({ length: 15 }, (_, number) => (number === SP ? 0 : pick(random, masks)())),
    memory: regions
      .filter(({ writable }) => writable)
      .map(({ address }) => ({ address: address + (random() & 0x7ff), size: random() & 0x3ff })),
  };
}

/** The architecture leaves it open what a STREX of another size than its LDREX does. */
function isMismatchedPair({ name, halfwords: [load, loadSize, store, storeSize] }) {
  return name === 'exclusive' && ((load ^ store) & 0x80 || (load & 0x80 && (loadSize ^ storeSize) & 0xf0));
}

function runCase(machine, regions) {
  const stop = machine.run({ instructions: 1000 });
  return {
    path: [stop, machine.register(15), machine.cycles],
    instructions: machine.instructions,
    registers: Array.from({ length: 15 }, (_, number) => machine.register(number)),
    memory: regions
      .filter(({ writable }) => writable)
      .map(({ address, bytes }) => ({ address, bytes: machine.read(address, bytes.length) })),
  };
}

/** The places that differ between two runs in a bit which the tracker calls public. */
function unforeseen({ core }, one, other) {
  const places = one.registers.flatMap((value, number) =>
    (value ^ other.registers[number]) & ~core.tracker_bits_in_register(number) ? `r${number}` : [],
  );
  for (const [region, { address, bytes }] of one.memory.entries()) {
    const others = other.memory[region].bytes;
    for (let at = 0; at < bytes.length; at++) {
      const changed = bytes[at] ^ others[at];
      if (changed && changed & ~core.tracker_bits_in_memory(address + at)) places.push(address + at);
    }
  }
  return places;
}

async function checkRound(cpu, random, checked) {
  const { cases, regions } = randomRound(cpu, random, CASES_PER_ROUND);
  const tracked = await openMachine(cpu);
  const plain = await openMachine(cpu);
  for (const machine of [tracked, plain]) mapRegions(machine, regions);
  const starts = new Map([tracked, plain].map((machine) => [machine, machine.snapshot()]));
  const begin = (machine, registers) => {
    machine.restore(starts.get(machine));
    machine.start(registers[15]);
    setRegisters(machine, registers);
  };
  const { core } = tracked;
  core.tracker_open(bitsOfSecrets(['key']));

  for (const { parts, registers } of cases) {
    const code = parts
      .map(({ name, halfwords }) => `${name} ${halfwords.map((half) => half.toString(16))}`)
      .join('; ');
    const secrets = randomSecrets(random, regions);
    const listed = core.findings_count();
    begin(tracked, registers);
    core.tracker_reset();
    for (const [number, bits] of secrets.registers.entries()) markRegister(tracked, 'key', number, bits);
    for (const { address, size } of secrets.memory) markMemory(tracked, 'key', address, size);
    core.tracker_watch(true);
    const first = runCase(tracked, regions);
    const isOwnCode = first.instructions <= countIn(parts.flatMap(({ halfwords }) => halfwords));
    begin(plain, registers);
    expect(runCase(plain, regions).registers, code).toEqual(first.registers);
    if (first.path[0] !== 'breakpoint' || !isOwnCode || parts.some(isMismatchedPair)) continue;
    // A case that went astray may have run this one's code, and then its findings are listed already.
    const isOwn = ({ address }) => address - registers[15] >= 0 && address - registers[15] < CASE_BYTES / 2;
    if (core.findings_count() > listed || readFindings(core).some(isOwn)) continue;

    for (let turn = 0; turn < OTHER_SECRETS; turn++) {
      const fresh = turn < 2 ? () => -turn : random;
      const changed = registers.map((value, number) => {
        const bits = secrets.registers[number] ?? 0;
        return (value & ~bits) | (fresh() & bits);
      });
      begin(plain, changed);
      for (const { address, size } of secrets.memory)
        plain.write(address, Uint8Array.from({ length: size }, fresh));
      const other = runCase(plain, regions);
      // Some random encodings are no instruction at all, which shows only once their condition holds.
      if (other.path[0] === 'undefined') continue;
      expect(other.path, code).toEqual(first.path);
      expect(unforeseen(tracked, first, other), code).toEqual([]);
    }
    for (const { name } of parts) checked.add(name);
  }
}

async function expectSound(cpu, rounds) {
  const random = randomWords(7 + CPUS.indexOf(cpu));
  const checked = new Set();
  for (let round = 0; round < rounds; round++) await checkRound(cpu, random, checked);
  return checked;
}

it.each(['m0', 'm4'])(
  'on the %s, no secret changes a path, a cycle count or a bit without being seen to',
  async (cpu) => {
    expect((await expectSound(cpu, 4)).size).toBeGreaterThan(0.8 * Object.keys(ENCODINGS[cpu]).length);
  },
);

it.each(CPUS)(
  'nor on the %s in 20,000 cases, which have every kind of instruction',
  { tags: 'long', timeout: 20 * 60_000 },
  async (cpu) => {
    expect([...(await expectSound(cpu, 80))]).toEqual(expect.arrayContaining(Object.keys(ENCODINGS[cpu])));
  },
);
