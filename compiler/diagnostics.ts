// What the compiler has to say about the source, and how to read that from Clang's and the linker's output.
import { plainPath } from './ir/paths.ts';

export interface Diagnostic {
  severity: 'error' | 'warning' | 'note';
  message: string;
  file?: string;
  /** Both count from 1. */
  line?: number;
  column?: number;
}

export const TOO_MUCH: Diagnostic = {
  severity: 'error',
  message:
    'this is too much for the compiler, which ran out of memory or time: look for a macro that expands without end, ' +
    'a huge array or very deep nesting. If there is none and this computer is busy, try again',
};

export const isError = ({ severity }: Diagnostic): boolean => severity === 'error';

/** As compilers print one, so that an editor can go to its place. */
export function formatDiagnostic({ severity, message, file, line, column }: Diagnostic): string {
  const place = [file, line, line && (column ?? 1)].filter((part) => part !== undefined).join(':');
  return `${place && `${place}: `}${severity}: ${message}`;
}

export function readClangOutput(output: string): Diagnostic[] {
  const found = output.matchAll(/^(?:(.*?):(\d+):(\d+): )?(?:fatal )?(error|warning|note): (.*)/gm);
  return Array.from(found, ([, file, line, column, severity, message = '']) => ({
    severity: severity as Diagnostic['severity'],
    message,
    ...(file !== undefined && { file: plainPath(file), line: Number(line), column: Number(column) }),
  }));
}

function readLinkerError(report: string): Diagnostic {
  const [message = ''] = report.split('\n');
  const missing = /^undefined symbol: (.*)/.exec(message)?.[1];
  const overflow = /will not fit in region '(\w+)': overflowed by (\d+) bytes/.exec(message);
  const [, short, line, full] = /^>>> referenced by (.*?):(\d+)(?: \((.*):\d+\))?$/m.exec(report) ?? [];
  if (overflow)
    return {
      severity: 'error',
      message: `the program needs ${overflow[2] ?? ''} bytes more ${overflow[1] ?? ''} than the chip has`,
    };
  if (missing === undefined) return { severity: 'error', message };
  return {
    severity: 'error',
    message: `'${missing}' is used, but no file defines it`,
    ...(short !== undefined && { file: plainPath(full ?? short), line: Number(line) }),
  };
}

export const readLinkerOutput = (output: string): Diagnostic[] =>
  output
    .split(/^.*?: error: /m)
    .slice(1)
    .map(readLinkerError);
