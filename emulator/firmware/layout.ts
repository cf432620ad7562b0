// Lays firmware out in a machine's memory, with RAM, a stack and room for arguments around it.
import { UserError } from '../../common/errors.ts';
import { type Machine, PAGE_SIZE } from '../machine.ts';
import type { Firmware } from './elf.ts';
import { flashCopiesOf } from './segments.ts';

export interface Layout {
  stackBottom: number;
  /** Also where the arguments' buffers begin. */
  stackTop: number;
}

interface Span {
  address: number;
  size: number;
  writable: boolean;
  bytes?: Uint8Array;
}

/** Firmware may use RAM that its file does not mention, for a heap say. */
const RAM = { address: 0x2000_0000, size: 256 * 1024, writable: true };
const STACK_SIZE = 2 ** 20;
const MOST_MEMORY = 256 * 2 ** 20;

/** Kept empty below the stack, so that an overflow crashes. */
export const STACK_GUARD = 2 ** 20;

function overlaps(a: Omit<Span, 'writable'>, b: Span): boolean {
  return a.address < b.address + b.size && b.address < a.address + a.size;
}

/** The first free place above any usual RAM and its bit-band alias. */
function placeStack(taken: Span[], size: number): number {
  for (let address = 0x2f00_0000; address + size < 0x4000_0000; address += 0x0100_0000) {
    const wanted = { address: address - STACK_GUARD, size: size + STACK_GUARD + PAGE_SIZE };
    if (!taken.some((span) => overlaps(wanted, span))) return address;
  }
  throw new UserError('The firmware leaves no room for a stack between 0x2f000000 and 0x40000000.');
}

/** Runs of whole pages. A page is writable if anything on it is. */
function regionsCovering(spans: Span[]): Span[] {
  const pages = new Map<number, boolean>();
  for (const { address, size, writable } of spans) {
    for (let page = Math.floor(address / PAGE_SIZE); page * PAGE_SIZE < address + size; page++) {
      pages.set(page, writable || pages.get(page) === true);
    }
  }
  const regions: Span[] = [];
  for (const [page, writable] of [...pages].sort(([a], [b]) => a - b)) {
    const last = regions.at(-1);
    if (last?.writable === writable && last.address + last.size === page * PAGE_SIZE) last.size += PAGE_SIZE;
    else regions.push({ address: page * PAGE_SIZE, size: PAGE_SIZE, writable });
  }
  return regions;
}

function copyInto(region: Span, memory: Uint8Array, { address, bytes }: Span): void {
  if (!bytes || !overlaps({ address, size: bytes.length }, region)) return;
  const skipped = Math.max(0, region.address - address);
  const part = bytes.subarray(skipped, region.address + region.size - address);
  memory.set(part, address + skipped - region.address);
}

/** Unicorn's own memory map has room for about 1,000. */
const MOST_REGIONS = 256;

/** Loads `.data` and zeroes `.bss`, as start-up code would. */
export function loadFirmware(machine: Machine, { segments }: Firmware, argumentBytes: number): Layout {
  const flashCopies = flashCopiesOf(segments.filter(({ address, loadAddress }) => loadAddress !== address));
  const spans: Span[] = [RAM, ...flashCopies, ...segments];
  if (spans.reduce((total, { size }) => total + size, 0) > MOST_MEMORY) {
    throw new UserError('The firmware needs more memory than the limit of 256 MiB.');
  }
  const stackBottom = placeStack(spans, STACK_SIZE + argumentBytes);
  spans.push({ address: stackBottom, size: STACK_SIZE + argumentBytes, writable: true });

  const regions = regionsCovering(spans);
  if (regions.length > MOST_REGIONS) {
    throw new UserError(`The firmware is spread over more than ${MOST_REGIONS} separate regions of memory.`);
  }
  for (const region of regions) {
    machine.map(region.address, region.size, region.writable, (memory) => {
      for (const span of spans) copyInto(region, memory, span);
    });
  }
  return { stackBottom, stackTop: stackBottom + STACK_SIZE };
}
