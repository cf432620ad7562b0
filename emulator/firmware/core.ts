// The core that a firmware file was built for.
import { UserError } from '../../common/errors.ts';
import { coreName, type Cpu } from '../machine.ts';
import { isElf, parseElf, readHeader } from './elf.ts';
import { Reader, untilDamaged } from './reader.ts';
import { contentsOf, readSections, type Section, SECTION_TYPES } from './sections.ts';

export interface Core {
  cpu: Cpu;
  /** Whether the file says so. One that does not is taken for an M4's. */
  isStated: boolean;
  /** What the user should know, where `cpu` stands in for a core of a newer architecture. */
  note?: string;
}

const TAGS = { file: 1, rawName: 4, name: 5, architecture: 6, profile: 7, compatibility: 32 };

/** The numbers among the build attributes of the whole file, by their tags. See Arm's addenda to its ABI. */
function readAttributes(sections: Section[]): Map<number, number> {
  const attributes = new Map<number, number>();
  const reader = new Reader(
    sections.find(({ type }) => type === SECTION_TYPES.attributes)?.bytes ?? new Uint8Array(),
    1,
  );
  untilDamaged(() => {
    while (!reader.done) {
      const vendor = reader.part(reader.fixed(4) - 4);
      if (vendor.text() !== 'aeabi' || vendor.byte() !== TAGS.file) continue;
      const list = vendor.part(vendor.fixed(4) - 5);
      while (!list.done) {
        const tag = list.variable();
        const isText =
          tag === TAGS.rawName || tag === TAGS.name || (tag > TAGS.compatibility && tag % 2 === 1);
        if (!isText) attributes.set(tag, list.variable());
        if (isText || tag === TAGS.compatibility) list.text();
      }
      return;
    }
  });
  return attributes;
}

const stated = (cpu: Cpu): Core => ({ cpu, isStated: true });

/** Each runs on the nearest core that has the instructions which compilers write for it. */
const standIn = (cpu: Cpu, architecture: string): Core => ({
  ...stated(cpu),
  note: `The firmware is built for ${architecture}, and runs as on a ${coreName(cpu)}, with that core’s timing. An instruction that is new in ${architecture} ends the call.`,
});

/** `tags` are values of Tag_CPU_arch, and `models` the numbers of the Cortex-M cores. */
const ARCHITECTURES = [
  // GNU ld makes v6K (9) of v6-M and a libgcc for the ARM7, and keeps the profile.
  { tags: [9, 11, 12], models: [0, 1], core: stated('m0') },
  { tags: [10], models: [3], core: stated('m3') },
  { tags: [13], models: [4, 7], core: stated('m4') },
  { tags: [16], models: [23], core: standIn('m3', 'Armv8-M Baseline') },
  { tags: [17], models: [33, 35], core: standIn('m4', 'Armv8-M Mainline') },
  { tags: [21], models: [52, 55, 85], core: standIn('m4', 'Armv8.1-M') },
];

/** armlink writes no attributes, but keeps its command line at the start of `.comment`. */
function coreByArmlink(sections: Section[]): Core | undefined {
  const comment = new TextDecoder().decode(contentsOf(sections, '.comment').subarray(0, 2 ** 14));
  const model = /\barmlink [^\0\n]*?--cpu[= ]cortex-m(\d+)/i.exec(comment)?.[1];
  return ARCHITECTURES.find(({ models }) => models.includes(Number(model)))?.core;
}

const UNSTATED: Core = { cpu: 'm4', isStated: false };
const ADVICE = 'Build it with -mthumb and your core, such as -mcpu=cortex-m4';

/** Throws for a build that is not for a Cortex-M. */
export function coreOf(file: Uint8Array): Core {
  if (!isElf(file)) return UNSTATED;
  const sections = readSections(file, readHeader(file));
  const attributes = readAttributes(sections);
  const profile = String.fromCharCode(attributes.get(TAGS.profile) ?? 0);
  if (profile === 'A' || profile === 'R')
    throw new UserError(
      `The firmware is built for a Cortex-${profile}, not a Cortex-M. ${ADVICE}. Or choose a core, and its Thumb code will run on that.`,
    );
  const architecture = attributes.get(TAGS.architecture);
  if (profile === 'M')
    return ARCHITECTURES.find(({ tags }) => tags.includes(architecture ?? 0))?.core ?? UNSTATED;

  const functions = parseElf(file).symbols.filter(({ kind }) => kind === 'function');
  if (functions.length > 0 && functions.every(({ value }) => value % 2 === 0) && architecture !== undefined)
    throw new UserError(
      `The firmware is Arm code for a core such as the ARM7, and a Cortex-M runs only Thumb code. ${ADVICE}.`,
    );
  return coreByArmlink(sections) ?? UNSTATED;
}
