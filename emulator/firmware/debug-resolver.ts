// Looks up the texts, addresses and range lists that an entry's values only point to.
import type { Range } from '../../common/range.ts';
import type { Values } from './debug-abbreviations.ts';
import { type Budget, STEPS_TO_KEEP } from './debug-budget.ts';
import type { Value } from './debug-forms.ts';
import { Reader } from './reader.ts';
import type { DebugSections } from './sections.ts';

/** The kinds of item in a range list of version 5. */
const RANGE_ITEMS = {
  end: 0,
  baseIndex: 1,
  indices: 2,
  indexAndLength: 3,
  offsets: 4,
  base: 5,
  addresses: 6,
  addressAndLength: 7,
};

/** Follows one unit's values into the other sections. */
export class Resolver {
  constructor(
    private readonly sections: DebugSections,
    private readonly budget: Budget,
    private readonly start: number,
    private readonly version: number,
    /** Those of the unit's own entry. */
    private readonly root: Values,
  ) {}

  private wordIn(section: Uint8Array, base: Value | undefined, index: number): number {
    if (!base) throw new RangeError('The unit has an index, and no table for it.');
    return new Reader(section, base.number + 4 * index).fixed(4);
  }

  private addressNumbered(index: number): number {
    return this.wordIn(this.sections.addresses, this.root.addressBase, index);
  }

  private address({ is, number }: Value): number {
    return is === 'address index' ? this.addressNumbered(number) : number;
  }

  text(value?: Value): string | undefined {
    const { strings, lineStrings, stringOffsets } = this.sections;
    let text = value?.text;
    if (value?.is === 'string') text = new Reader(strings, value.number).text();
    if (value?.is === 'line string') text = new Reader(lineStrings, value.number).text();
    if (value?.is === 'string index')
      text = new Reader(strings, this.wordIn(stringOffsets, this.root.stringBase, value.number)).text();
    this.budget.spend(text?.length ?? 0);
    return text;
  }

  /** One that leads out of the section, as to a type unit, is an offset that no entry has. */
  reference(value?: Value): number | undefined {
    return value?.is === 'reference' ? this.start + value.number : value?.number;
  }

  private *oldList(offset: number, base: number): Generator<Range> {
    const reader = new Reader(this.sections.ranges, offset);
    for (;;) {
      this.budget.spend(STEPS_TO_KEEP);
      const from = reader.fixed(4);
      const to = reader.fixed(4);
      if (from === 0 && to === 0) return;
      if (from === 0xffff_ffff) base = to;
      else yield { from: base + from, to: base + to };
    }
  }

  private *list({ is, number }: Value, base: number): Generator<Range> {
    const { rangeLists } = this.sections;
    const { rangeBase } = this.root;
    const offset =
      is === 'list index' && rangeBase
        ? rangeBase.number + this.wordIn(rangeLists, rangeBase, number)
        : number;
    const reader = new Reader(rangeLists, offset);
    const indexed = (): number => this.addressNumbered(reader.variable());
    const lasting = (from: number): Range => ({ from, to: from + reader.variable() });
    for (let item = reader.byte(); item !== RANGE_ITEMS.end; item = reader.byte()) {
      this.budget.spend(STEPS_TO_KEEP);
      if (item === RANGE_ITEMS.baseIndex) base = indexed();
      else if (item === RANGE_ITEMS.base) base = reader.fixed(4);
      else if (item === RANGE_ITEMS.indices) yield { from: indexed(), to: indexed() };
      else if (item === RANGE_ITEMS.indexAndLength) yield lasting(indexed());
      else if (item === RANGE_ITEMS.offsets)
        yield { from: base + reader.variable(), to: base + reader.variable() };
      else if (item === RANGE_ITEMS.addresses) yield { from: reader.fixed(4), to: reader.fixed(4) };
      else if (item === RANGE_ITEMS.addressAndLength) yield lasting(reader.fixed(4));
      else throw new RangeError('A range list has an item of an unknown kind.');
    }
  }

  ranges({ low, high, ranges }: Values): Range[] | undefined {
    if (ranges) {
      const base = this.root.low ? this.address(this.root.low) : 0;
      const list = this.version >= 5 ? this.list(ranges, base) : this.oldList(ranges.number, base);
      return [...list].filter(({ from, to }) => from < to);
    }
    if (!low || !high) return undefined;
    // Some compilers set the Thumb bit.
    const from = this.address(low) - (this.address(low) % 2);
    return [{ from, to: high.is === 'constant' ? from + high.number : this.address(high) }];
  }
}
