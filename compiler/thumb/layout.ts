// Gives a function's instructions their addresses. A branch starts short, and grows if it does not reach.
import type { Location } from '../ir/debug.ts';
import { loadLiteral, longBranch, NOP, shortBranch } from './encodings.ts';
import type { Item, Label, Reference } from './items.ts';
import { withPools } from './pools.ts';

/** Offsets are in bytes from its start, which must be a multiple of 4. */
export interface Code {
  halfwords: number[];
  references: (Reference & { offset: number })[];
  /** With `$t` and `$d`, which tell code from data. */
  marks: { name: string; offset: number }[];
  lines: { offset: number; location: Location }[];
  /** The M0's only long branch is `bl`, which overwrites the link register. */
  hasFarBranch: boolean;
}

/** The ways to branch, from the shortest. The last always reaches. */
function branchForms(
  distance: number,
  condition: number | undefined,
  hasThumb2: boolean,
): (number[] | undefined)[] {
  const short = shortBranch(distance, condition);
  if (hasThumb2) return [short, longBranch(distance, condition ?? 'always')];
  if (condition === undefined) return [short, longBranch(distance, 'link')];
  const unless = (jump?: number[]): number[] | undefined =>
    jump && [...(shortBranch(2 * jump.length - 2, condition ^ 1) ?? []), ...jump];
  return [short, unless(shortBranch(distance - 2)), unless(longBranch(distance - 2, 'link'))];
}

class Layout {
  private readonly addresses = new Map<Label, number>();
  /** For each branch, which of its forms it has grown to. Each is one halfword longer than the last. */
  private readonly forms = new Map<Item, number>();

  constructor(
    private readonly items: Item[],
    private readonly hasThumb2: boolean,
  ) {}

  private place(): void {
    let address = 0;
    for (const item of this.items) {
      this.addresses.set(item.kind === 'label' ? item.label : item, address);
      if (item.kind === 'code') address += 2 * item.halfwords.length;
      if (item.kind === 'load-literal') address += 2;
      if (item.kind === 'branch') address += 2 + 2 * this.formOf(item);
      if (item.kind !== 'pool') continue;
      address += address % 4;
      for (const labels of item.words.values()) {
        for (const label of labels) this.addresses.set(label, address);
        address += 4;
      }
    }
  }

  private formOf(item: Item): number {
    return this.forms.get(item) ?? 0;
  }

  private addressOf(label: Label): number {
    const address = this.addresses.get(label);
    if (address === undefined) throw new Error('A branch goes to a label that is nowhere.');
    return address;
  }

  private branch(item: Item & { kind: 'branch' }): number[] | undefined {
    const distance = this.addressOf(item.label) - this.addressOf(item) - 4;
    return branchForms(distance, item.condition, this.hasThumb2)[this.formOf(item)];
  }

  private settle(): void {
    for (;;) {
      this.place();
      const tooShort = this.items.filter((item) => item.kind === 'branch' && !this.branch(item));
      if (tooShort.length === 0) return;
      for (const item of tooShort) this.forms.set(item, this.formOf(item) + 1);
    }
  }

  code(): Code {
    this.settle();
    const code: Code = {
      halfwords: [],
      references: [],
      marks: [{ name: '$t', offset: 0 }],
      lines: [],
      hasFarBranch: false,
    };
    const { halfwords, references, marks, lines } = code;
    for (const item of this.items) {
      const offset = 2 * halfwords.length;
      const { location } = item;
      if (item.kind === 'mark') marks.push({ name: item.name, offset });
      if (item.kind === 'code') halfwords.push(...item.halfwords);
      if (item.kind === 'code' && item.reference) references.push({ ...item.reference, offset });
      if (item.kind === 'load-literal')
        halfwords.push(...loadLiteral(item.out, this.addressOf(item.label) - ((offset + 4) & ~3)));
      if (item.kind === 'branch') {
        halfwords.push(...(this.branch(item) ?? []));
        code.hasFarBranch ||= !this.hasThumb2 && this.formOf(item) === (item.condition === undefined ? 1 : 2);
      }
      if (item.kind === 'pool') {
        if (offset % 4 !== 0) halfwords.push(NOP);
        marks.push({ name: '$d', offset: 2 * halfwords.length });
        for (const literal of item.words.keys()) {
          if (typeof literal === 'string')
            references.push({ symbol: literal, kind: 'word', offset: 2 * halfwords.length });
          halfwords.push(...(typeof literal === 'string' ? [0, 0] : [literal & 0xffff, literal >>> 16]));
        }
        if (item !== this.items.at(-1)) marks.push({ name: '$t', offset: 2 * halfwords.length });
      }
      const isNewLine = location && location.line > 0 && location !== lines.at(-1)?.location;
      if (isNewLine && 2 * halfwords.length > offset) lines.push({ offset, location });
    }
    return code;
  }
}

export const layOut = (items: Item[], hasThumb2: boolean): Code =>
  new Layout(withPools(items), hasThumb2).code();
