// Turns a function of the IR into a routine. Each edge gets a block of its own, which sets the registers of the phis.
import { itemAt } from '../../common/arrays.ts';
import type { Cpu } from '../../emulator/machine.ts';
import type { Instruction, IrFunction } from '../ir/syntax.ts';
import { located } from '../ir/unsupported.ts';
import { inFlowOrder, sortBlocks } from '../steps/flow.ts';
import { type Block, isRegister, type Routine } from '../steps/steps.ts';
import { Builder, newBlock } from './builder.ts';
import { lowerReturn, receiveArguments } from './calls.ts';
import { bytesAllocated, Instructions } from './instructions.ts';
import { compare, fromWord, type Integer, knownValue, wordOf } from './integers.ts';
import { inNewRegisters } from './values.ts';

/** A switch with more cases is searched by halves. */
const MOST_CASES_IN_A_ROW = 3;

interface Case {
  value: Integer;
  edge: Block;
}

interface Destination {
  block: Block;
  instructions: Instruction[];
}

class Lowering {
  private readonly instructions: Instructions;
  private readonly destinations = new Map<string, Destination>();

  constructor(
    private readonly builder: Builder,
    private readonly source: IrFunction,
  ) {
    this.instructions = new Instructions(builder);
    for (const [label, instructions] of source.blocks) {
      this.destinations.set(label, { block: newBlock(), instructions });
      for (const { opcode, name = '', type } of instructions)
        if (opcode === 'phi') this.instructions.values.set(name, inNewRegisters(type));
    }
  }

  private destination(label: string): Destination {
    const destination = this.destinations.get(label);
    if (!destination) throw new Error(`There is no block ${label}.`);
    return destination;
  }

  /** The phis take their values all at once, so each value first goes to a register of its own. */
  private edge(from: string, to: string): Block {
    const { builder, instructions } = this;
    const destination = this.destination(to);
    const phis = destination.instructions.filter(({ opcode }) => opcode === 'phi');
    return builder.aside(() => {
      const incoming = phis.flatMap(({ operands, labels = [] }) =>
        instructions.valueOf(itemAt(operands, labels.indexOf(from))),
      );
      const copies = incoming.flatMap(({ words }) => words.map((word) => builder.op('move', word)));
      const targets = phis.flatMap(({ name = '' }) => instructions.values.get(name) ?? []);
      for (const [index, out] of targets.flatMap(({ words }) => words.filter(isRegister)).entries())
        builder.emit({ op: 'move', outs: [out], ins: [itemAt(copies, index)] });
      builder.jump(destination.block);
    });
  }

  private search(value: Integer, cases: Case[], otherwise: Block): void {
    const { builder } = this;
    const among = (some: Case[]): Block => builder.aside(() => this.search(value, some, otherwise));
    const [first, ...rest] = cases;
    if (!first) builder.jump(otherwise);
    else if (cases.length <= MOST_CASES_IN_A_ROW)
      builder.branch(compare(builder, 'eq', value, first.value), first.edge, among(rest));
    else {
      const half = Math.floor(cases.length / 2);
      const isBelow = compare(builder, 'lo', value, itemAt(cases, half).value);
      builder.branch(isBelow, among(cases.slice(0, half)), among(cases.slice(half)));
    }
  }

  private lowerLast(label: string, { opcode, operands, labels = [] }: Instruction): void {
    const { builder, instructions, source } = this;
    const edges = labels.map((to) => this.edge(label, to));
    const [first, ...rest] = operands;
    if (opcode === 'unreachable') builder.emit({ op: 'trap', outs: [], ins: [] });
    else if (opcode === 'ret')
      lowerReturn(builder, source.result, first ? instructions.valueOf(first) : [], source.attributes);
    else if (!first) builder.jump(itemAt(edges, 0));
    else if (opcode === 'br')
      builder.branch(wordOf(instructions.integerOf(first)), itemAt(edges, 0), itemAt(edges, 1));
    else {
      const cases = rest.map((operand, index) => ({
        value: instructions.integerOf(operand),
        edge: itemAt(edges, index + 1),
      }));
      cases.sort((a, b) => Number((knownValue(a.value) ?? 0n) - (knownValue(b.value) ?? 0n)));
      this.search(instructions.integerOf(first), cases, itemAt(edges, 0));
    }
  }

  /** The small ones go first, where a short instruction reaches them. */
  private placeVariables(entry: Instruction[]): void {
    const variables = entry
      .filter(({ opcode }) => opcode === 'alloca')
      .map((variable) => ({ ...variable, size: located(variable.location, () => bytesAllocated(variable)) }))
      .sort((a, b) => a.size - b.size);
    for (const { name = '', size, attributes } of variables) {
      const alignment = Math.max(attributes.alignment ?? 1, size > 2 ? 4 : 1);
      this.instructions.values.set(name, [fromWord(this.builder.local(size, alignment))]);
    }
  }

  private lowerBlock(label: string): void {
    const { builder } = this;
    const { values } = this.instructions;
    const { block, instructions } = this.destination(label);
    builder.block = block;
    for (const instruction of instructions) {
      const { name = '', location } = instruction;
      if (name !== '' && values.has(name)) continue;
      builder.location = location;
      located(location, () => {
        if (instruction === instructions.at(-1)) this.lowerLast(label, instruction);
        else values.set(name, this.instructions.lower(instruction));
      });
    }
  }

  run(): void {
    const { builder, source } = this;
    const [start = ''] = source.blocks.keys();
    const entry = this.destination(start);
    builder.location = source.location;
    for (const [index, value] of receiveArguments(builder, source.parameters).entries()) {
      const { term } = itemAt(source.parameters, index);
      if (term.kind === 'local') this.instructions.values.set(term.name, value);
    }
    this.placeVariables(entry.instructions);
    builder.jump(entry.block);
    const successorsOf = (label: string): string[] =>
      this.destination(label).instructions.at(-1)?.labels ?? [];
    for (const label of inFlowOrder(start, successorsOf)) this.lowerBlock(label);
  }
}

export function lowerFunction(source: IrFunction, cpu: Cpu): Routine {
  const builder = new Builder({ hasThumb2: cpu !== 'm0', hasDsp: cpu === 'm4' });
  new Lowering(builder, source).run();
  sortBlocks(builder.routine);
  return builder.routine;
}
