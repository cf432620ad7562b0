// Keeps in the frame, or works out again, the values that have found no register.
// Such a value is first cut into a piece for each block. A piece that finds none either is cut into one for each step.
import {
  isRegister,
  newRegister,
  type Register,
  type Routine,
  type Step,
  type Value,
  ZERO,
} from '../steps/steps.ts';
import { definitionsIn } from '../steps/usage.ts';

/** Where a value is when it is in no register: in a word of the frame, or nowhere if one `move` can make it. */
type Home = { kind: 'frame'; slot: Value } | { kind: 'remade'; value: Value };

export function remadeFrom(definitions: Step[] = []): Value | undefined {
  const [only, another] = definitions;
  return only?.op === 'move' && !another && !isRegister(only.ins[0]) ? only.ins[0] : undefined;
}

function fetchInto(out: Register, home: Home, { location }: Step): Step {
  if (home.kind === 'remade') return { op: 'move', outs: [out], ins: [home.value], location };
  return { op: 'load', outs: [out], ins: [home.slot, ZERO], access: { size: 4 }, location };
}

export class Spiller {
  /** Of the pieces. */
  private readonly homes = new Map<Register, Home>();
  /** The steps that go between a piece and its home, with that piece. */
  private readonly transfers = new Map<Step, Register>();
  /** The pieces that last for one step, and so cannot be cut. */
  readonly smallest = new Set<Register>();

  constructor(private readonly routine: Routine) {}

  private newHome(definitions?: Step[]): Home {
    const value = remadeFrom(definitions);
    if (value) return { kind: 'remade', value };
    const { frame } = this.routine;
    frame.spills += 4;
    return { kind: 'frame', slot: { kind: 'slot', area: 'spills', offset: frame.spills - 4 } };
  }

  private rewrite(steps: Step[], spilled: Map<Value, Home>): Step[] {
    const rewritten: Step[] = [];
    const lasting = new Map<Register, Register>();
    const transfer = (step: Step, piece: Register): void => {
      this.transfers.set(step, piece);
      rewritten.push(step);
    };
    for (const step of steps) {
      const moved = this.transfers.get(step);
      if (moved && spilled.has(moved)) continue;
      const pieces = new Map<Register, Register>();
      const newPiece = (register: Register, home: Home): Register => {
        const piece = newRegister();
        this.homes.set(piece, home);
        pieces.set(register, piece);
        if (this.homes.has(register)) this.smallest.add(piece);
        else lasting.set(register, piece);
        return piece;
      };
      const [out] = step.outs;
      const [source] = step.ins;
      if (out && spilled.get(out)?.kind === 'remade') continue;
      const sourceHome =
        step.op === 'move' && isRegister(source) && !lasting.has(source) ? spilled.get(source) : undefined;
      if (out && sourceHome) Object.assign(step, fetchInto(out, sourceHome, step));

      step.ins = step.ins.map((value) => {
        const home = spilled.get(value);
        if (!home || !isRegister(value)) return value;
        const atHand = pieces.get(value) ?? lasting.get(value);
        const piece = atHand ?? newPiece(value, home);
        if (!atHand) transfer(fetchInto(piece, home, step), piece);
        pieces.set(value, piece);
        return piece;
      });
      rewritten.push(step);
      const mustBeInPlace = ['umlal', 'smlal', 'umaal', 'assembly'].includes(step.op);
      step.outs = step.outs.map((register) => {
        const home = spilled.get(register);
        if (home?.kind !== 'frame') return register;
        const piece = (mustBeInPlace ? pieces.get(register) : undefined) ?? newPiece(register, home);
        // The result of a branch is only room to work in.
        if (step.op !== 'branch')
          transfer(
            {
              op: 'store',
              outs: [],
              ins: [home.slot, ZERO, piece],
              access: { size: 4 },
              location: step.location,
            },
            piece,
          );
        return piece;
      });
      if (step.op === 'call') lasting.clear();
    }
    return rewritten;
  }

  spill(registers: Register[]): void {
    const definitions = definitionsIn(this.routine);
    const spilled = new Map<Value, Home>(
      registers.map((each) => [each, this.homes.get(each) ?? this.newHome(definitions.get(each))]),
    );
    for (const block of this.routine.blocks) block.steps = this.rewrite(block.steps, spilled);
  }
}
