// What the debug information says of functions: what each takes and returns, and where it was inlined.
import { type Entry, readEntries } from './debug-info.ts';
import type { Firmware } from './elf.ts';
import type { DebugSections } from './sections.ts';
import { functionAddress, isCode, startOf } from './symbols.ts';

export interface ValueType {
  /** An integer may also be a pointer, an enumeration or a truth value. */
  kind: 'integer' | 'float' | 'structure';
  size: number;
}

export interface Signature {
  /** Null for `void`. */
  result: ValueType | null;
  /** An item is undefined where its type is not known. */
  parameters: (ValueType | undefined)[];
}

/** Longer than any real chain of typedefs or of origins, and an end to one that damage has made a loop. */
const LONGEST_CHAIN = 64;

/** DW_ATE_complex_float and DW_ATE_float. */
const ENCODINGS = { complex: 3, float: 4 };

/** DW_CC_nocall: the optimiser has changed what the function takes or returns. */
const CHANGED_CONVENTION = 3;

/** GCC names its copies of a function like `compare.constprop.0`. */
const sourceName = (symbol: string): string => symbol.replace(/\..*/, '');

class Functions {
  private readonly entries: Map<number, Entry>;
  readonly all: Entry[];
  /** Those whose code is in the firmware. */
  readonly linked: Entry[];

  constructor({ debug, symbols }: Firmware) {
    this.entries = readEntries(debug);
    this.all = [...this.entries.values()].filter(({ kind }) => kind === 'function');
    const code = symbols.filter(isCode);
    const starts = new Set(code.map(startOf));
    const atZero = code.filter(({ value }) => value <= 1);
    const sizesAtZero = new Map(atZero.map(({ name, size }) => [sourceName(name), size]));
    // A linker leaves the functions that it has discarded at address 0, where a real one may be too.
    this.linked = this.all.filter((entry) => {
      const [first] = entry.ranges ?? [];
      if (first === undefined) return false;
      if (first.from > 0) return starts.has(first.from);
      return this.namesOf(entry).some(
        (name) => sizesAtZero.get(name) === first.to || sizesAtZero.get(name) === 0,
      );
    });
  }

  /** An entry, and those that it completes or is a copy of. */
  lineage(entry: Entry): Entry[] {
    const lineage = [];
    for (let next: Entry | undefined = entry; next && lineage.length < LONGEST_CHAIN;) {
      lineage.push(next);
      next = next.origin === undefined ? undefined : this.entries.get(next.origin);
    }
    return lineage;
  }

  /** Its name in the source, and then C++'s name for the linker. */
  namesOf(entry: Entry): string[] {
    const lineage = this.lineage(entry);
    return [...lineage.map(({ name }) => name), ...lineage.map(({ linkageName }) => linkageName)].filter(
      (name) => name !== undefined,
    );
  }

  /** Null for `void`, and undefined where it is not known. */
  private typeOf(entry: Entry): ValueType | null | undefined {
    const lineage = this.lineage(entry);
    let offset = lineage.find(({ type }) => type !== undefined)?.type;
    if (offset === undefined && lineage.at(-1)?.origin !== undefined) return undefined;
    for (let steps = 0; steps < LONGEST_CHAIN; steps++) {
      if (offset === undefined) return null;
      const type = this.entries.get(offset);
      if (!type) return undefined;
      const { kind, size, encoding, name } = type;
      if (kind === 'pointer') return { kind: 'integer', size: 4 };
      if (kind === 'unspecified') return name === 'void' ? null : undefined;
      if (kind !== 'alias') {
        if (size === undefined) return undefined;
        if (kind === 'structure' || encoding === ENCODINGS.complex) return { kind: 'structure', size };
        return { kind: encoding === ENCODINGS.float ? 'float' : 'integer', size };
      }
      offset = type.type;
    }
    return undefined;
  }

  private signatureIn(entry: Entry): Signature | undefined {
    const lineage = this.lineage(entry);
    if (!lineage.some(({ unit }) => unit.hasTypes)) return undefined;
    if (lineage.some(({ convention }) => convention === CHANGED_CONVENTION)) return undefined;
    const result = this.typeOf(entry);
    // A copy may lack the parameters that it does not use, so they are those of the original.
    const parameters = (lineage.at(-1)?.children ?? []).filter(({ kind }) => kind === 'parameter');
    return result === undefined
      ? undefined
      : { result, parameters: parameters.map((each) => this.typeOf(each) ?? undefined) };
  }

  signature(name: string, address: number): Signature | undefined {
    const isNamed = (entry: Entry): boolean => this.namesOf(entry).includes(name);
    const here = this.linked.filter(({ ranges }) => ranges?.[0]?.from === address);
    // A function in assembly, or one that was merged with its twin, may still be declared under its name.
    const declared = here.some((entry) => isNamed(entry) && entry.unit.hasTypes)
      ? []
      : this.all.filter((entry) => entry.isExternal && !entry.ranges && isNamed(entry));
    for (const entry of [...here.filter(isNamed), ...declared, ...here]) {
      const signature = this.signatureIn(entry);
      if (signature) return signature;
    }
    return undefined;
  }
}

const read = new WeakMap<DebugSections, Functions>();

function functionsOf(firmware: Firmware): Functions {
  const functions = read.get(firmware.debug) ?? new Functions(firmware);
  read.set(firmware.debug, functions);
  return functions;
}

/** Undefined where the debug information does not say, as without -g. */
export function signatureOf(firmware: Firmware, name: string): Signature | undefined {
  // The optimiser's copies take and return what it likes.
  if (name.includes('.')) return undefined;
  return functionsOf(firmware).signature(name, functionAddress(firmware, name));
}

const holds = ({ ranges = [] }: Entry, address: number): boolean =>
  ranges.some(({ from, to }) => address >= from && address < to);

/** The functions that were inlined at an address, innermost first. `functionAt` gives the one that they are in. */
export function inlinedAt(firmware: Firmware, address: number): string[] {
  const functions = functionsOf(firmware);
  const within = (entry?: Entry): Entry | undefined =>
    entry?.children?.find((child) => holds(child, address));
  const names: string[] = [];
  const outermost = functions.linked.find((entry) => holds(entry, address));
  for (let call = within(outermost); call; call = within(call))
    names.push(...functions.namesOf(call).slice(0, 1));
  return names.reverse();
}

/** The names of all the functions that have code in the firmware, whether of their own or inlined. */
export function functionNames(firmware: Firmware): Set<string> {
  const functions = functionsOf(firmware);
  const symbols = firmware.symbols.filter(isCode);
  const names = new Set(symbols.flatMap(({ name }) => [name, sourceName(name)]));
  // The loop also visits what it appends.
  const pending = [...functions.linked];
  for (const entry of pending) {
    for (const name of functions.namesOf(entry)) names.add(name);
    for (const child of entry.children ?? []) if (child.kind === 'inlined') pending.push(child);
  }
  return names;
}

/** Where a function's source begins: the offset of its unit's line table, and its line. */
interface Declaration {
  lineTable?: number;
  line?: number;
}

/** That of the function at address 0; and the line tables of all functions that claim to be there, discarded ones too. */
export function declarationsAtZero(firmware: Firmware): {
  real?: Declaration;
  lineTables: Set<number | undefined>;
} {
  const functions = functionsOf(firmware);
  const isAtZero = ({ ranges }: Entry): boolean => ranges?.[0]?.from === 0;
  const real = functions.linked.find(isAtZero);
  const line = real && functions.lineage(real).find((entry) => entry.line !== undefined)?.line;
  return {
    real: real && { lineTable: real.unit.lineTable, line },
    lineTables: new Set(functions.all.filter(isAtZero).map(({ unit }) => unit.lineTable)),
  };
}
