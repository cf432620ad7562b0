import { type Command, Option } from 'commander';
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { type Diagnostic, formatDiagnostic, isError } from '../../compiler/diagnostics.ts';
import { type Level, LEVELS } from '../../compiler/levels.ts';
import { coreName, type Cpu, CPUS } from '../../emulator/machine.ts';
import { compile } from '../../lab/compiling/compile.ts';
import { withJob } from '../../lab/workers/pool.ts';
import { makeAndSave } from '../support/disk.ts';
import { compilerPath, readSourceTree } from '../support/includes.ts';
import { repeated } from '../support/options.ts';
import { note, oneLine, report } from '../support/report.ts';

interface Options {
  out: string;
  cpu: Cpu;
  optimise: Level;
  include?: string[];
  define?: string[];
  json?: boolean;
}

/** The files of the command line go by the names that they have there. */
function asTyped(diagnostics: Diagnostic[], paths: string[]): Diagnostic[] {
  return diagnostics.map((each) => ({
    ...each,
    file: paths.find((path) => compilerPath(path) === each.file) ?? each.file,
  }));
}

async function run(paths: string[], options: Options): Promise<void> {
  const { out, cpu, optimise: level, include = [], define: defines, json } = options;
  const other = paths.find((path) => !path.endsWith('.c'));
  if (other !== undefined)
    throw new UserError(
      `${other} is not a .c file. Headers are found through #include, and assembly files cannot be compiled.`,
    );
  const { sources, headers } = await readSourceTree(paths, include);

  async function make(): Promise<{ elf: Uint8Array; diagnostics: Diagnostic[] }> {
    const includes = include.map(compilerPath);
    const compiled = await withJob(1, (job) =>
      compile(job, sources, { cpu, level, headers, includes, defines }),
    );
    const diagnostics = asTyped(compiled.diagnostics, paths);
    for (const diagnostic of diagnostics) note(oneLine(formatDiagnostic(diagnostic)));
    if (compiled.elf) return { elf: compiled.elf, diagnostics };
    const count = diagnostics.filter(isError).length;
    throw new UserError(
      `${count === 1 ? 'There is an error' : `There are ${count} errors`}, so ${out} was not written.`,
    );
  }

  const { elf, diagnostics } = await makeAndSave(out, make, (made) => [made.elf]);
  report(
    json,
    { out, cpu, level, bytes: elf.length, diagnostics },
    `Wrote ${out} for the ${coreName(cpu)} at -O${level}: ${formatCount(elf.length)} bytes, with source lines.`,
    'Its instructions are LeakLab’s choice, and another compiler’s may leak otherwise. To test a product, test the ELF that ships.',
  );
}

export function addCompile(program: Command): void {
  program
    .command('compile')
    .description('compile C to a Cortex-M ELF file, with the workshop’s compiler and no toolchain')
    .argument('<files...>', 'the .c files')
    .requiredOption('-o, --out <file>', 'the ELF file to write')
    .addOption(new Option('--cpu <core>', 'the core').choices(CPUS).default('m4'))
    .addOption(
      new Option('-O, --optimise <level>', 'how hard to optimise, as in -O2').choices(LEVELS).default('2'),
    )
    .option('-I, --include <folder>', 'also look here for included files (repeatable)', repeated)
    .option('-D, --define <macro>', 'define NAME or NAME=VALUE (repeatable)', repeated)
    .option('--json', 'print the result as JSON')
    .action(run);
}
