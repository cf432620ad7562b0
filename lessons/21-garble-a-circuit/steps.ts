import { coloursOf } from '../../lab/systems/otp/analyses/garbling/run.ts';
import type { Transcript, TranscriptWire } from '../../lab/systems/otp/transcript.ts';
import { colourOf } from '../../wasm/crypto/otp/otp.ts';
import { device, lastFrame, no, outcomeOf, yes } from '../judging.ts';
import { type Lesson, type Results, step } from '../lesson.ts';

const ADDER = { devices: [device('otp/adder')], analysis: 'garbling' };
const ROWS = ['00', '01', '10', '11'];

const transcriptOf = ({ side }: Results): Transcript => lastFrame(side, 'garbling').story;
const tablesOf = (results: Results): NonNullable<TranscriptWire['table']>[] =>
  transcriptOf(results).wires.flatMap(({ table }) => table ?? []);
const usedRow = (results: Results): number => tablesOf(results)[0]?.used ?? 0;

/** The sender's input, by some property of each of its wires. */
const numberIn = (results: Results, bitOf: (wire: TranscriptWire) => number): number =>
  transcriptOf(results).wires.reduce(
    (sum, wire) => sum + (wire.source === 'sender' ? bitOf(wire) << wire.index : 0),
    0,
  );
const senderValue = (results: Results): number => numberIn(results, ({ value }) => value ?? 0);

/** Where the bench has stopped: the place that the next instruction reads, its wire now, and its first. */
function nextRead({ side }: Results): { address: number; now: string; first: string } {
  const { story, known } = lastFrame(side, 'garbling');
  const { instruction: { address = 0 } = {}, memory = [] } = story.run[known.instructions] ?? {};
  return { address, now: memory[address]?.name ?? '', first: story.wires[address]?.name ?? '' };
}

export const lesson: Lesson = {
  title: 'Garble a circuit',
  summary:
    'Compute on random labels in place of bits, try to cheat, and keep the result hidden until every input is chosen.',
  part: 'One-time programs',
  minutes: 25,
  sources: ['yao-1986', 'kolesnikov-2008', 'goldwasser-2008', 'jarvinen-2010'],
  steps: [
    step({
      id: 'row',
      title: 'One gate',
      prediction: {
        question: 'The receiver has the table, and one label for each input. How many rows can he open?',
        options: ['Only one row', 'Two rows', 'All four rows'],
        right: 0,
      },
      task: {
        kind: 'choice',
        prompt:
          'Press Run, and look at the receiver’s labels for the inputs x0 and y0. Which row will he open?',
        options: Object.fromEntries(ROWS.map((row) => [`row ${row}`, `Colours ${row}`])),
      },
      bench: () => ({ devices: [device('otp/gate')], analysis: 'garbling' }),
      mostSteps: 4,
      judge(choice, results) {
        const used = coloursOf(usedRow(results));
        const [a, b] = tablesOf(results)[0]?.rows[usedRow(results)]?.values ?? [];
        if (choice === `row ${used}`)
          return yes(
            `His labels have the colours ${used}. They mean ${a ?? ''} and ${b ?? ''}, but he knows only his own bit, y0.`,
          );
        return no(
          'He picks the row by colours, and not by what the labels mean. Read the boxed digit after each label that he holds: first x0’s, then y0’s.',
        );
      },
      hints: ['The boxed digit after a label is its colour.'],
      solution: (results) => `row ${coloursOf(usedRow(results))}`,
      mistake: (results) => `row ${coloursOf(usedRow(results) ^ 1)}`,
    }),
    step({
      id: 'meaning',
      title: 'What a label means',
      task: {
        kind: 'number',
        prompt:
          'Press Run. Compare the receiver’s labels for x0 to x3 with the sender’s. What is her number x?',
        unit: 'from 0 to 15',
        least: 0,
        most: 15,
      },
      bench: () => ADDER,
      // Until the sender's labels have been handed over.
      mostSteps: 19,
      judge(answer, results) {
        const x = senderValue(results);
        const colours = numberIn(results, ({ held }) => colourOf(held));
        if (answer === x)
          return yes(`x is ${x}. The receiver sees only the labels’ random colours, which spell ${colours}.`);
        return no(
          answer === colours
            ? 'That is what the colours spell, and they are random. Find each of the receiver’s labels in the sender’s two columns.'
            : 'For x0 to x3, see whether the receiver’s label is the one for 0 or for 1. They count 1, 2, 4 and 8.',
        );
      },
      hints: [
        'The receiver’s label for x0 equals one of the sender’s two labels for x0. Is it her label for 0, or for 1?',
      ],
      solution: senderValue,
      mistake: (results) => senderValue(results) ^ 5,
    }),
    step({
      id: 'machine',
      title: 'Three registers',
      task: {
        kind: 'text',
        prompt:
          'Press Run. The bench stops after the second `EVAL`. Which wire’s label will the next instruction read from memory?',
        pattern: /^[wxy]\d+$/,
        form: 'a wire, such as x3',
      },
      bench: () => ({ ...ADDER, options: { by: 'instruction' } }),
      // Until the second table has been evaluated.
      mostSteps: 38,
      judge(answer, results) {
        const { address, now, first } = nextRead(results);
        if (answer === now)
          return yes(`It XORs ${now} straight into C. Place ${address} held ${first} at first.`);
        return no(
          answer === first
            ? `Place ${address} held ${first} at the start, but has since been given to another wire.`
            : `The next instruction reads place ${address}. Count along the memory, from 0.`,
        );
      },
      hints: ['The number in an instruction is a place in the memory, which is listed below the program.'],
      solution: (results) => nextRead(results).now,
      mistake: (results) => nextRead(results).first,
    }),
    step({
      id: 'tamper',
      title: 'Change a row',
      prediction: {
        question: 'One bit of some row is flipped. What can the receiver get?',
        options: ['A failure, every time', 'The right sum, or a failure', 'The right sum, or a wrong one'],
        right: 1,
      },
      task: {
        kind: 'text',
        prompt:
          'Press Run, and see which row of each table is used. Then name a row to change, so that the sum is still right.',
        pattern: /^[0-3]:[01]{2}$/,
        form: 'a table and a row, such as 2:01',
      },
      bench(answer = '0:00') {
        const [table = '', row = ''] = answer.split(':');
        return row === '00' ? ADDER : { ...ADDER, options: { tamper: 'row', table, row } };
      },
      judge(_answer, results) {
        const { tampering, result, wires } = transcriptOf(results);
        if (!tampering) return no('Row 00 is never sent, so there is nothing to change. Choose another.');
        if (result) return yes(`The sum is still ${result.value}, and the sender accepts it.`);
        const spoilt = wires.filter(({ value }) => value === null).length;
        return no(
          `That row is used. It spoilt ${spoilt} of the wires, and the evaluation failed. Now try a row that is not used.`,
        );
      },
      hints: ['Each table has its row marked as used once the receiver has passed it.'],
      solution: (results) => `0:${usedRow(results) === 1 ? '10' : '01'}`,
      mistake(results) {
        const { number = 0, used = 0 } = tablesOf(results).find((table) => table.used > 0) ?? {};
        return `${number}:${coloursOf(used)}`;
      },
    }),
    step({
      id: 'lie',
      title: 'Make it lie',
      task: {
        kind: 'choice',
        prompt: 'Choose the change that makes the receiver report a wrong sum.',
        options: {
          label: 'Flip one bit of the sender’s label for x0',
          row: 'Flip one bit of a row in a table',
          hashes: 'Exchange the two hashes of an output',
        },
      },
      bench: (tamper = 'none') => ({ ...ADDER, options: { tamper } }),
      judge(_tamper, { side }) {
        const { story, explanation } = lastFrame(side, 'garbling');
        return story.result?.accepted === false
          ? yes(explanation)
          : no(`${explanation} To turn one label into the other, you would need the offset.`);
      },
      hints: ['Which of the three tells the receiver whether a label means 0 or 1?'],
      solution: 'hashes',
      mistake: 'label',
    }),
    step({
      id: 'hold-off',
      title: 'No peeking',
      prediction: {
        question:
          'With no hold-off, how many of the four memories must he ask before he can read the sum’s lowest bit?',
        options: ['Just one of them', 'Two of them', 'All four'],
        right: 0,
      },
      task: {
        kind: 'choice',
        prompt:
          'Choose what each memory gives. Stop the attack, with memories whose size does not depend on the circuit.',
        options: {
          none: 'Only the label that was asked for, and no share',
          'per-output': 'Its label, and a share of a separate secret for each output',
          key: 'Its label, and a share of one key for all the outputs',
        },
      },
      bench: (holdOff = 'none') => ({ devices: [device('otp/adder', { holdOff })], analysis: 'adaptive' }),
      judge(holdOff, results) {
        const { isBroken, explanation } = outcomeOf(results);
        if (isBroken) return no(explanation);
        return holdOff === 'key'
          ? yes(explanation)
          : no(`${explanation} That stops it, but a circuit with more outputs would need larger memories.`);
      },
      hints: ['Imagine a circuit with 1,000 outputs. How much would each memory have to hold?'],
      solution: 'key',
      mistake: 'per-output',
    }),
  ],
};
