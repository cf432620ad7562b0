// Addresses as places in the source.
import { formatAddress } from '../../../common/format.ts';
import type { Firmware } from '../../../emulator/firmware/elf.ts';
import { LineTable } from '../../../emulator/firmware/lines.ts';
import { functionAt } from '../../../emulator/firmware/symbols.ts';
import type { Place } from '../../scope/track.ts';

export type Location = Omit<Place, 'instruction'>;

/** The compiler's own routines, such as `__aeabi_uidiv`, and C's for strings and memory. */
const LIBRARY_FUNCTION = /^(__|(mem(cmp|cpy|move|set|chr)|str(n?cmp|n?len|n?cpy|chr)|bcmp)$)/;

export class Locations {
  private readonly lines: LineTable;
  private readonly hasLines: boolean;
  private readonly known = new Map<number, Location>();

  constructor(private readonly firmware: Firmware) {
    this.lines = new LineTable(firmware);
    this.hasLines = this.lines.linesWithCode().size > 0;
  }

  at(address: number): Location {
    const location = this.known.get(address) ?? {
      address,
      function: functionAt(this.firmware, address)?.name ?? null,
      ...(this.lines.lineAt(address) ?? { file: null, line: null }),
    };
    this.known.set(address, location);
    return location;
  }

  /** Whether it is code that the user did not write, so that who called it says more. */
  isInLibrary(address: number): boolean {
    const location = this.at(address);
    return LIBRARY_FUNCTION.test(location.function ?? '') || (this.hasLines && location.file === null);
  }
}

/** `licence/draft.c:10`, or the address where there is no source. */
export function describeLocation({ file, line, address }: Omit<Location, 'function'>): string {
  return file === null ? formatAddress(address) : `${file.split(/[/\\]/).slice(-2).join('/')}:${line ?? ''}`;
}
