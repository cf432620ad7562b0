import { platform } from '#platform';
import { type Firmware, parseElf } from '../../emulator/firmware/elf.ts';
import { openImage } from '../../emulator/firmware/image.ts';
import type { Experiment } from '../core/experiment.ts';

export async function firmwareOf({ device, switches, cpu }: Experiment): Promise<Firmware> {
  const { own, build, code, image } = device;
  if (own) return openImage(own.file, own);
  if (image) return parseElf(image);
  if (code) throw new Error(`The code of ${device.name} has not been compiled.`);
  return parseElf(await platform.readBinary(`${build?.(switches) ?? ''}/${cpu}.elf`));
}
