// The options of an analysis. A command's flags, their help and the page's form all come from these.
import { UserError } from '../../common/errors.ts';
import { formatCount } from '../../common/format.ts';
import { readCount } from '../../common/typed-numbers.ts';

/** What a form calls an option or a switch, and its values. */
export interface Wording {
  label: string;
  /** A value that has none is shown as it is. */
  words?: Partial<Record<string, string>>;
}

interface OptionWording extends Wording {
  /** The value that the analysis takes unless told, if not the first. */
  usual?: string;
  /** Where no one value stands for that: what the analysis then does. */
  unset?: string;
}

export interface Option<Value = unknown> extends OptionWording {
  help: string;
  /** What a form offers. Without any, the form has a field to type in, which shows the `example`. */
  values: string[];
  example?: string;
  /** Only where other values are taken too: the word for one in a command's help. */
  placeholder?: string;
  /** A command may be given it several times. The texts are then joined, one to a line. */
  isRepeatable?: boolean;
  /** It completes "The order must be …". */
  form: string;
  /** Undefined for a text that is not of that form. */
  parse: (text: string) => Value | undefined;
}

export type Options = Record<string, Option>;

/** The values that were given. One that is missing is left to the analysis. */
export type Chosen<Own extends Options> = { [Name in keyof Own]?: ReturnType<Own[Name]['parse']> };

export function choice<const Value extends string | number | boolean>(
  choices: readonly Value[],
  help: string,
  wording: OptionWording,
): Option<Value> {
  const values = choices.map(String);
  return {
    ...wording,
    help,
    values,
    form: `one of ${values.join(', ')}`,
    parse: (text) => choices[values.indexOf(text)],
  };
}

/** A form offers the `suggested` ones. */
export function wholeNumberOption(
  { least, most, suggested }: { least: number; most: number; suggested: number[] },
  help: string,
  wording: OptionWording,
): Option<number> {
  return {
    ...wording,
    help,
    values: suggested.map(String),
    placeholder: 'number',
    form: `a whole number from ${formatCount(least)} to ${formatCount(most)}`,
    parse(text) {
      const value = readCount(text);
      return Number.isInteger(value) && value >= least && value <= most ? value : undefined;
    },
  };
}

/** Any text, which the analysis checks when it runs. */
export function textOption(
  placeholder: string,
  suggested: string[],
  help: string,
  wording: OptionWording,
): Option<string> {
  return { ...wording, help, values: suggested, placeholder, form: 'text', parse: (text) => text };
}

/** `owner` is the analysis's name. */
export function parseOptions<Own extends Options>(
  owner: string,
  options: Own,
  given: Record<string, string>,
): Chosen<Own> {
  const chosen = Object.entries(given).map(([name, text]) => {
    const option = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!option) throw new UserError(`${owner} has no option "${name}".`);
    const value = option.parse(text);
    if (value === undefined) throw new UserError(`The ${name} must be ${option.form}, not "${text}".`);
    return [name, value];
  });
  return Object.fromEntries(chosen) as Chosen<Own>;
}
