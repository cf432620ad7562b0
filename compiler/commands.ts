// The command lines of Clang and of the linker.
import type { Cpu } from '../emulator/machine.ts';
import type { Level } from './levels.ts';

const TRIPLES = { m0: 'thumbv6m', m3: 'thumbv7m', m4: 'thumbv7em' };

export interface Target {
  cpu: Cpu;
  level: Level;
}

/**
 * For Clang's front end itself, since its driver would be one more run. As for our devices, loops stay
 * loops and calls stay calls, so that a trace reads like its source.
 */
export function frontEndFlags({ cpu, level }: Target): string[] {
  const features = [
    '+soft-float',
    '+soft-float-abi',
    ...(cpu === 'm0' ? ['+strict-align'] : ['+hwdiv']),
    ...(cpu === 'm4' ? ['+dsp'] : []),
  ];
  return [
    ...['-cc1', '-emit-llvm', `-O${level}`, '-disable-free', '-fno-unroll-loops'],
    ...[
      '-triple',
      `${TRIPLES[cpu]}-unknown-none-eabi`,
      '-target-cpu',
      `cortex-${cpu}`,
      '-target-abi',
      'aapcs',
    ],
    ...features.flatMap((feature) => ['-target-feature', feature]),
    ...['-msoft-float', '-mfloat-abi', 'soft', '-mrelocation-model', 'static', '-fno-signed-char'],
    ...['-ffreestanding', '-nostdsysteminc', '-nobuiltininc', '-fgnuc-version=4.2.1'],
    ...(level === '0' ? ['-relaxed-aliasing'] : []),
    ...[
      '-debug-info-kind=constructor',
      '-fdebug-compilation-dir=.',
      '-fexperimental-assignment-tracking=disabled',
    ],
    ...[
      '-Wall',
      '-ferror-limit',
      '20',
      '-fno-caret-diagnostics',
      '-fno-diagnostics-fixit-info',
      '-fno-diagnostics-show-option',
    ],
  ];
}

/** The run-time library is linked only as far as it is needed. */
export function linkerFlags(script: string, objects: string[], library: string[]): string[] {
  return [
    '-T',
    script,
    '--nmagic',
    '--entry=0',
    '--no-demangle',
    '--allow-multiple-definition',
    ...objects,
    '--start-lib',
    ...library,
    '--end-lib',
  ];
}
