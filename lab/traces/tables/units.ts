// The units that oscilloscopes write beside their samples.

export interface Unit {
  /** Such as `mV`. */
  name: string;
  /** Such as `V`. */
  base: string;
  /** How many of it make one of `base`. */
  perBase: number;
}

const PREFIXES: Partial<Record<string, number>> = { '': 1, m: 1e3, u: 1e6, µ: 1e6, μ: 1e6, n: 1e9, k: 1e-3 };

/** Of a cell such as `mV`, `(mV)` or `Volt`. */
export function readUnit(cell: string): Unit | undefined {
  const [, prefix = '', word] =
    /^[([]?\s*([muµμnk]?)([VvAW]|[Vv]olts?|[Aa]mps?|[Ww]atts?)\s*[)\]]?$/.exec(cell) ?? [];
  const base = word?.charAt(0).toUpperCase();
  return base ? { name: prefix + base, base, perBase: PREFIXES[prefix] ?? 1 } : undefined;
}

/** Of a heading such as `Channel A (mV)`, `CH1 [V]` or `power_mW`: the unit, and the heading without it. */
export function splitUnit(heading: string): { name: string; unit?: Unit } {
  const [, name = '', ending = ''] =
    /^(.{0,200}?)[\s_/]*([([][^([]*[)\]]|(?<=[\s_/])[muµμn][VAW]|(?<=[_/])V)$/.exec(heading) ?? [];
  const unit = readUnit(ending);
  return unit ? { name, unit } : { name: heading };
}

export const baseOf = ({ base }: Unit): Unit => ({ name: base, base, perBase: 1 });
