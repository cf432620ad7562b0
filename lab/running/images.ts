// Compiles the C of a device when it is first needed, and keeps the latest images by what they were made of.
import { UserError } from '../../common/errors.ts';
import type { Diagnostic } from '../../compiler/diagnostics.ts';
import type { Compiled } from '../compiling/compile.ts';
import { type Code, fileNameOf } from '../core/code.ts';
import type { Experiment } from '../core/experiment.ts';
import type { Job } from '../workers/job.ts';
import { Recent } from './recent.ts';

export interface Compilation {
  diagnostics: Diagnostic[];
  /** Both are missing if there is an error. The experiment's device has the image. */
  elf?: Uint8Array;
  experiment?: Experiment;
}

/** Both by what an image is made of. */
const images = new Recent<Compiled>(16);
const underWay = new Map<string, Promise<Compiled>>();

const downloadListeners = new Set<(share: number) => void>();

const includedBy = (text: string): string[] =>
  Array.from(text.matchAll(/^\s*#\s*include\s*"([^"]+)"/gm), ([, path = '']) => fileNameOf(path));

/** The edits, with each file of the build that includes an edited header: as built, it would not have that edit. */
function withDependents(edits: Code['files'], built: Code['files']): Code['files'] {
  const all = Object.entries({ ...built, ...edits });
  const changed = new Set(Object.keys(edits).filter((path) => edits[path] !== built[path]));
  // The loop also visits what it adds.
  for (const header of changed)
    for (const [path, text] of all) if (includedBy(text).includes(fileNameOf(header))) changed.add(path);
  return Object.fromEntries(
    all.filter(([path]) => path in edits || (changed.has(path) && path.endsWith('.c'))),
  );
}

async function compileAfresh(job: Job, { device, switches, cpu }: Experiment): Promise<Compiled> {
  const { compile, sourcesOfBuild } = await import('../compiling/compile.ts');
  const { files, level } = device.code as Code;
  const onto = device.build?.(switches);
  const hasHeader = Object.keys(files).some((path) => path.endsWith('.h'));
  const sources = onto && hasHeader ? withDependents(files, await sourcesOfBuild(onto)) : files;
  const onDownload = (share: number): void => downloadListeners.forEach((listener) => listener(share));
  return compile(job, sources, { cpu, level, onto, onDownload });
}

/** Jobs that want one image take turns, so that the later finds what the earlier has made. */
async function imageFor(job: Job, experiment: Experiment): Promise<Compiled> {
  const { device, switches, cpu } = experiment;
  const content = JSON.stringify([device.code?.files, device.code?.level, cpu, device.build?.(switches)]);
  while (underWay.has(content)) await Promise.allSettled([underWay.get(content)]);
  const known = images.get(content);
  if (known) return known;
  const compiling = compileAfresh(job, experiment);
  underWay.set(content, compiling);
  try {
    const compiled = await compiling;
    // An error may be one that passes, such as a compile that took too long on a busy machine.
    return compiled.elf ? images.set(content, compiled) : compiled;
  } finally {
    underWay.delete(content);
  }
}

/** `onDownload` hears how much of the compiler has come, if it must be fetched. */
export async function compileDevice(
  job: Job,
  experiment: Experiment,
  onDownload: (share: number) => void = () => undefined,
): Promise<Compilation> {
  downloadListeners.add(onDownload);
  const { elf, diagnostics } = await imageFor(job, experiment).finally(() =>
    downloadListeners.delete(onDownload),
  );
  if (!elf) return { diagnostics };
  const { device } = experiment;
  const { own } = device;
  const compiled = own ? { ...device, own: { ...own, file: elf } } : { ...device, image: elf };
  return { elf, diagnostics, experiment: { ...experiment, device: compiled } };
}

/** `lock.c, line 7: expected ';' after expression`. */
export function describeFirstError(diagnostics: Diagnostic[]): string {
  const { file, line, message = '' } = diagnostics.find(({ severity }) => severity === 'error') ?? {};
  const place = [file && fileNameOf(file), line && `line ${line}`].filter(Boolean).join(', ');
  return place ? `${place}: ${message}` : message;
}

/** Whether its device is C that `withImage` has yet to compile. */
export function lacksImage({ device: { code, image, own } }: Experiment): boolean {
  return code !== undefined && !(image ?? own?.file)?.length;
}

/** The experiment, ready for a worker. */
export async function withImage(
  job: Job,
  experiment: Experiment,
  onDownload?: (share: number) => void,
): Promise<Experiment> {
  if (!lacksImage(experiment)) return experiment;
  const compilation = await compileDevice(job, experiment, onDownload);
  if (compilation.experiment) return compilation.experiment;
  throw new UserError(`The code does not compile. ${describeFirstError(compilation.diagnostics)}`);
}
