// A small circuit garbled and evaluated step by step, as an analysis.
import { UserError } from '../../../../../common/errors.ts';
import type { Chosen } from '../../../../core/options.ts';
import type { DeviceContext } from '../../../../evaluation/context.ts';
import { Draws } from '../../../../victim/draws.ts';
import { formatInstruction } from '../../circuits/instructions.ts';
import { openOtp } from '../../design.ts';
import { openGarbler } from '../../sender.ts';
import type { Tampering } from '../../tampering.ts';
import { type Executed, transcribe, type Transcript, type TranscriptWire } from '../../transcript.ts';
import { analysis } from './analysis.ts';

export interface GarblingFrame {
  view: 'garbling';
  /** The whole transcript. Saved runs hold it under this name. */
  story: Transcript;
  phase: 'garble' | 'hand-over' | 'evaluate' | 'verify';
  /** How many of the transcript's wires each party has labels for, and how many instructions have run. */
  known: { sender: number; receiver: number; instructions: number };
  /** The wire that this step is about. */
  focus?: TranscriptWire;
  explanation: string;
  step: number;
  stepCount: number;
  progress: number;
}

type Scene = Pick<GarblingFrame, 'phase' | 'known' | 'focus' | 'explanation'>;

/** The bit that tampering flips. It lies in the bytes that are shown, and is not the colour. */
const FLIPPED_BIT = 15;

function tamperingOf({
  tamper,
  table = 0,
  row = '01',
}: Chosen<typeof analysis.options>): Tampering | undefined {
  if (tamper === 'row') return { kind: 'row', table, row: parseInt(row, 2), bit: FLIPPED_BIT };
  if (tamper === 'label') return { kind: 'label', wire: 0, bit: FLIPPED_BIT };
  return tamper === 'hashes' ? { kind: 'hashes', output: 0 } : undefined;
}

export const coloursOf = (row: number): string => row.toString(2).padStart(2, '0');

export function formulaOf({ name, source, operands }: TranscriptWire): string {
  const terms = operands.map(({ wire, inverted }) => `${inverted ? 'NOT ' : ''}${wire.name}`);
  return `${name} = ${terms.join(` ${source.toUpperCase()} `)}`;
}

function describeTampering(tampering?: Tampering): string {
  if (!tampering) return '';
  if (tampering.kind === 'hashes') return ' On the way, someone exchanges the two hashes of output 0.';
  const place =
    tampering.kind === 'row'
      ? `row ${coloursOf(tampering.row)} of table ${tampering.table}`
      : 'the label of x0';
  return ` On the way, someone flips one bit of ${place}.`;
}

function describeExecuted({ instruction, made, output }: Executed, number: number): string {
  if (output) {
    const found =
      output.read === null
        ? 'neither published hash: the output fails'
        : `a published hash, and the output is ${output.read}`;
    return `Output ${number} is ${output.inverted ? 'NOT ' : ''}${output.wire.name}. Its label’s hash matches ${found}.`;
  }
  if (!made)
    return instruction.mnemonic.startsWith('LOAD')
      ? 'A label comes from the memory into a register.'
      : 'A label is put in the memory for later.';
  if (!made.table) return `${formulaOf(made)}. The receiver XORs the two labels that he holds.`;
  const { used } = made.table;
  const how =
    used === 0
      ? 'That row is all zeros, so the hash of the two labels is the result.'
      : 'He XORs that row with the hash of the two labels.';
  return `${formulaOf(made)}. The labels that he holds have the colours ${coloursOf(used)}. ${how}`;
}

function describeResult({ result, tampering }: Transcript): string {
  if (!result)
    return 'An output’s label matched neither hash, so the evaluation fails. It gave no wrong answer.';
  const reported = `The receiver reports ${result.value}, and returns the outputs’ labels.`;
  if (!result.accepted) return `${reported} They are not the labels of that value, so the sender refuses it.`;
  return `${reported} They are the labels of that value, so the sender accepts it.${tampering ? ' The changed row was never used.' : ''}`;
}

function* scenesOf(transcript: Transcript, byInstruction: boolean): Generator<Scene> {
  const { wires, outputs, run } = transcript;
  const from = (source: TranscriptWire['source']): TranscriptWire[] =>
    wires.filter((wire) => wire.source === source);
  const inputCount = from('sender').length + from('receiver').length;
  const known = { sender: inputCount, receiver: 0, instructions: 0 };
  const scene = (phase: Scene['phase'], explanation: string, focus?: TranscriptWire): Scene => ({
    phase,
    explanation,
    focus,
    known: { ...known },
  });

  yield scene(
    'garble',
    'The sender draws a secret offset, and a random label for each input’s 0. The label for 1 is that XOR the offset.',
  );
  for (const wire of wires.slice(inputCount)) {
    known.sender++;
    const how = wire.table
      ? `She makes table ${wire.table.number}: each row hides the right result under the hash of two labels.`
      : 'Its label for 0 is the XOR of its operands’. It needs no table.';
    yield scene('garble', `${formulaOf(wire)}. ${how}`, wire);
  }
  known.receiver = from('sender').length;
  yield scene(
    'hand-over',
    `She hands over the tables, one label for each bit of x, two hashes for each output, and a one-time memory for each bit of y.${describeTampering(transcript.tampering)}`,
  );
  for (const wire of from('receiver')) {
    known.receiver++;
    yield scene(
      'hand-over',
      `The receiver asks the memory of ${wire.name} for a ${wire.value ?? ''}. It gives that label, and will never give the other.`,
      wire,
    );
  }
  for (const executed of run) {
    const { instruction, made, output } = executed;
    known.instructions++;
    known.receiver += Number(made !== undefined);
    const text = describeExecuted(executed, output ? outputs.indexOf(output) : 0);
    if (byInstruction || made || output)
      yield scene(
        'evaluate',
        byInstruction ? `${formatInstruction(instruction)}. ${text}` : text,
        made ?? output?.wire,
      );
  }
  yield scene('verify', describeResult(transcript));
}

export async function* run({
  experiment,
  options,
}: DeviceContext<typeof analysis>): AsyncGenerator<GarblingFrame, void> {
  const { device, switches } = experiment;
  if (!analysis.fits(device))
    throw new UserError(
      'Only otp/gate, otp/adder and otp/comparator are small enough to garble step by step.',
    );
  const draws = new Draws(experiment);
  const { input, random } = draws.forCall(0);
  const garble = await openGarbler(device.variant ?? '', switches);
  const garbling = garble({ key: draws.key, random, once: draws.once });
  const tampering = tamperingOf(options);
  const tableCount = garbling.design.program.inversions.tables.length;
  if (tampering?.kind === 'row' && tampering.table >= tableCount)
    throw new UserError(`${device.name} has no table ${tampering.table}. Its last is ${tableCount - 1}.`);
  const transcript = transcribe(await openOtp(), garbling, input, tampering);
  const scenes = [...scenesOf(transcript, options.by === 'instruction')];
  for (const [index, scene] of scenes.entries())
    yield {
      view: 'garbling',
      story: transcript,
      ...scene,
      step: index + 1,
      stepCount: scenes.length,
      progress: (index + 1) / scenes.length,
    };
}
