// What the three registers hold while a program is being written, and what it takes to bring a gate's operands there.
import type { Wire } from './circuit.ts';
import type { Instruction, Mnemonic, Register } from './instructions.ts';
import type { Literal, Operation } from './inversions.ts';

interface Holder {
  name: Register;
  wire: Wire | null;
  /** The memory does not have the wire yet. */
  unsaved: boolean;
}

interface Form {
  mnemonic: Mnemonic;
  first: Holder;
  /** Without a second register, the second operand comes from the memory. */
  second?: Holder;
  result: Holder;
}

/** One way to compute a gate. */
export interface Move {
  operation: Operation;
  form: Form;
  first: Literal;
  second: Literal;
  cost: number;
}

// Most wires are stored once in any order of the gates, so a store weighs little against a load.
const LOAD_COST = 1;
const STORE_COST = 0.1;

const holder = (name: Register): Holder => ({ name, wire: null, unsaved: false });

/** In the instructions that this makes, each address is still a wire. */
export class Registers {
  private readonly holders = [holder('A'), holder('B'), holder('C')] as const;
  private readonly forms: Record<Operation['kind'], Form[]>;

  /** `readsLeft` counts, for each wire, the gates and outputs that are still to read it. */
  constructor(private readonly readsLeft: Uint32Array) {
    const [a, b, c] = this.holders;
    this.forms = {
      xor: [
        { mnemonic: 'XOR_A', first: a, result: a },
        { mnemonic: 'XOR_B', first: b, result: b },
        { mnemonic: 'XOR_C', first: c, result: c },
        { mnemonic: 'XOR_AB', first: a, second: b, result: a },
        { mnemonic: 'XOR_AC', first: a, second: c, result: a },
        { mnemonic: 'XOR_BC', first: b, second: c, result: b },
      ],
      and: [
        { mnemonic: 'EVAL_AB', first: a, second: b, result: c },
        { mnemonic: 'EVAL_AC', first: a, second: c, result: c },
        { mnemonic: 'EVAL_BC', first: b, second: c, result: c },
      ],
    };
  }

  holds(wire: Wire): boolean {
    const [a, b, c] = this.holders;
    return a.wire === wire || b.wire === wire || c.wire === wire;
  }

  cheapest(operation: Operation): Move {
    const [x, y] = operation.operands;
    return this.forms[operation.kind]
      .map((form) => cheaper(this.priced(operation, form, x, y), this.priced(operation, form, y, x)))
      .reduce(cheaper);
  }

  make(move: Move): Instruction[] {
    const { operation, form, first, second } = move;
    const instructions = this.holders.filter((each) => this.mustStore(each, move)).flatMap(store);
    for (const each of this.holders) {
      const wire = loadedInto(each, move);
      if (wire === null || each.name === 'C') continue;
      instructions.push({ mnemonic: `LOAD_${each.name}`, address: wire });
      Object.assign(each, { wire, unsaved: false });
    }
    instructions.push({ mnemonic: form.mnemonic, address: form.second ? undefined : second.wire });
    Object.assign(form.result, { wire: operation.result, unsaved: true });
    for (const { wire } of [first, second]) this.readsLeft[wire] = this.readsOf(wire) - 1;
    return instructions;
  }

  /** Stores whatever is still to be read. */
  flush(): Instruction[] {
    return this.holders.filter(({ wire, unsaved }) => unsaved && this.readsOf(wire) > 0).flatMap(store);
  }

  private priced(operation: Operation, form: Form, first: Literal, second: Literal): Move {
    const move = { operation, form, first, second, cost: 0 };
    for (const each of this.holders) {
      // No instruction loads C.
      if (loadedInto(each, move) !== null) move.cost += each.name === 'C' ? Infinity : LOAD_COST;
      if (this.mustStore(each, move)) move.cost += STORE_COST;
    }
    return move;
  }

  /** The move reads the register's wire from the memory, or overwrites it while others still need it. */
  private mustStore(register: Holder, move: Move): boolean {
    if (!register.unsaved) return false;
    const { wire } = register;
    const { form, first, second } = move;
    if (first.wire === wire && form.first !== register) return true;
    if (second.wire === wire && form.second !== register) return true;
    const overwritten = form.result === register || loadedInto(register, move) !== null;
    return overwritten && this.readsOf(wire) > Number(first.wire === wire) + Number(second.wire === wire);
  }

  private readsOf(wire: Wire | null): number {
    return wire === null ? 0 : (this.readsLeft[wire] as number);
  }
}

const cheaper = (a: Move, b: Move): Move => (b.cost < a.cost ? b : a);

function loadedInto(register: Holder, { form, first, second }: Move): Wire | null {
  let wanted = null;
  if (form.first === register) wanted = first.wire;
  else if (form.second === register) wanted = second.wire;
  return wanted === register.wire ? null : wanted;
}

function store(register: Holder): Instruction[] {
  register.unsaved = false;
  return register.wire === null ? [] : [{ mnemonic: `STORE_${register.name}`, address: register.wire }];
}
