// The constant-time check of a whole X448 call, and how its time grows with the length of a call.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../common/format.ts';
import { compile } from '../emulator/testing/gcc.ts';
import type { ConstancyResult } from '../lab/evaluation/constant-time/check.ts';
import { inScratchFolder, medians, metered, type Row } from './measure.ts';

/** Nearly every instruction handles the key. */
const STIRRING = `
  void stir(unsigned *key, unsigned rounds) {
    for (unsigned i = 0; i < rounds; i++) {
      unsigned next = key[(i + 1) % 16];
      key[i % 16] = (key[i % 16] + next) * 0x9e3779b1 ^ (next << 7 | next >> 25);
    }
  }`;
const ROUNDS = [200_000, 2_000_000];

export function benchConstantTime(): Promise<Row[]> {
  return inScratchFolder(async (folder) => {
    const path = join(folder, 'stir.elf');
    const source = join(folder, 'stir.c');
    writeFileSync(source, STIRRING);
    writeFileSync(path, compile(['-O2', source]));
    const stirring = (rounds: number): string[] => [path, '--call', `stir(key:64, ${rounds})`];
    const subjects = new Map([
      ['X448, with the masked swap', ['x448/ladder', '--set', 'maskedSwap=true']],
      ...ROUNDS.map((rounds): [string, string[]] => [
        `a loop of ${formatCount(rounds)} rounds`,
        stirring(rounds),
      ]),
    ]);

    const rows = [];
    for (const [title, subject] of subjects) {
      const runs: ReturnType<typeof metered>[] = [];
      const { whole, start } = await medians(
        {
          whole() {
            const run = metered(['constant-time', ...subject]);
            runs.push(run);
            return run.seconds;
          },
          start: () => metered(['constant-time', ...stirring(1)]).seconds,
        },
        3,
      );
      const { constantTime, cycles } = runs[0]?.result as ConstancyResult;
      if (!constantTime) throw new Error(`The check failed ${title}.`);
      rows.push({
        Call: title,
        'Modelled cycles': formatCount(cycles.most),
        'Whole command (s)': whole.toFixed(2),
        'Less its start (s)': (whole - start).toFixed(2),
        'Peak memory (MiB)': (Math.max(...runs.map(({ usage }) => usage.maxRSS)) / 1024).toFixed(0),
      });
    }
    return rows;
  });
}
