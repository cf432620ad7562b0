// The places where the user accepts a finding, in the notation of `--allow`.
import { UserError } from '../../../common/errors.ts';
import type { Firmware } from '../../../emulator/firmware/elf.ts';
import { functionNames, inlinedAt } from '../../../emulator/firmware/functions.ts';
import { LineTable } from '../../../emulator/firmware/lines.ts';
import type { Location } from './locations.ts';

/** A finding in a library is also one of the line that called it. */
type Located = Location & { caller?: Location | null };

export type Allowed<Found> = Found & { allowedBy: string };

const partsOf = (path: string): string[] => path.split(/[/\\]+/).filter((part) => part !== '.');

/** Whether one path ends with the other: the compiler may have been given less of it than the user gives, or more. */
function isSameFile(one: string, other: string): boolean {
  const [shorter, longer] = [partsOf(one), partsOf(other)].sort((a, b) => a.length - b.length) as [
    string[],
    string[],
  ];
  return longer.slice(-shorter.length).join('/') === shorter.join('/');
}

function ruleForLine(
  text: string,
  path: string,
  line: number,
  firmware: Firmware,
): (at: Location) => boolean {
  const known = [...new LineTable(firmware).linesWithCode().keys()];
  const files = known.filter((file) => isSameFile(file, path));
  if (known.length === 0)
    throw new UserError(
      `${text} cannot be allowed: the firmware has no lines. Build it with -g, or name a function.`,
    );
  if (files.length === 0)
    throw new UserError(`${text} cannot be allowed: the firmware has no code from ${path}.`);
  const [file] = files as [string];
  if (!files.every((other) => isSameFile(file, other)))
    throw new UserError(`${text} may mean ${files.join(' or ')}. Give more of its path.`);
  return (at) => at.line === line && at.file !== null && files.includes(at.file);
}

function parseRule(text: string, firmware: Firmware): (at: Location) => boolean {
  const [, path, line] = /^(.+?)\s*:\s*(\d+)(?::\d+)?$/.exec(text) ?? [];
  if (path !== undefined) return ruleForLine(text, path, Number(line), firmware);
  if (!functionNames(firmware).has(text))
    throw new UserError(
      `"${text}" cannot be allowed: it is neither one of the firmware’s functions nor FILE:LINE, like check.c:42.`,
    );
  // GCC names its copies of a function like `compare.constprop.0`.
  return (at) =>
    at.function === text ||
    at.function?.split('.')[0] === text ||
    inlinedAt(firmware, at.address).includes(text);
}

export class Allowances {
  private readonly rules: Map<string, (at: Location) => boolean>;

  /** A place that the firmware does not have is a mistake. */
  constructor(texts: string[], firmware: Firmware) {
    this.rules = new Map(texts.map((text) => [text.trim(), parseRule(text.trim(), firmware)]));
  }

  /** The first rule that covers a finding, as the user gave it. */
  ruleFor(found: Located): string | undefined {
    const places = found.caller ? [found, found.caller] : [found];
    return [...this.rules].find(([, covers]) => places.some(covers))?.[0];
  }

  /** Sorts findings into those that count and those that are allowed. */
  split<Found extends Located>(findings: Found[]): { counted: Found[]; allowed: Allowed<Found>[] } {
    const counted: Found[] = [];
    const allowed: Allowed<Found>[] = [];
    for (const found of findings) {
      const allowedBy = this.ruleFor(found);
      if (allowedBy === undefined) counted.push(found);
      else allowed.push({ ...found, allowedBy });
    }
    return { counted, allowed };
  }
}
