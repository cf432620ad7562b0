// The attack at the top of Home: CPA on one AES chip, as the playground would run it.
import type { Job } from '../../workers/job.ts';
import type { Pool } from '../../workers/pool.ts';
import { type Frame, runAnalysis } from '../analyses.ts';
import { Comparison } from '../playback/comparison.ts';
import type { Opened } from '../subjects.ts';
import { bothChips, type Chip, deviceNameOf } from './chips.ts';

export class Demonstration extends Comparison {
  constructor(pool: Pool, chip: Chip) {
    super(pool, { ...bothChips(chip.seed), devices: [{ name: deviceNameOf(chip), switches: {} }] });
  }

  /** It names no instruction, and so needs no disassembler. */
  protected override framesOf(job: Job, opened: Opened): AsyncGenerator<Frame, void> {
    return runAnalysis(job, this.setup, opened, { pace: 'watched' });
  }
}
