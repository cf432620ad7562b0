// Reads the IR that Clang prints: its functions and its variables.
import { Metadata } from './debug.ts';
import { Line } from './line.ts';
import type { Binding, Instruction, IrFunction, IrModule, IrVariable } from './syntax.ts';
import { nameOf, textOfLiteral } from './tokens.ts';
import { layoutOf, type Type } from './types.ts';
import { located, unsupported } from './unsupported.ts';

/** Lines that only inform a debugger or the optimiser. */
const HINT =
  /^\s*(#dbg_|$)|^[^"]* @llvm\.(dbg|lifetime|assume|experimental\.noalias|invariant\.end|sideeffect|donothing|prefetch|fake\.use)\b/;

const debugNameIn = (line: string): string | undefined => /!dbg (!\d+)[^"]*$/.exec(line)?.[1];

function bindingOf(words: string[]): Binding {
  if (words.includes('internal') || words.includes('private')) return 'local';
  return words.some((word) => /^(weak|linkonce|common)/.test(word)) ? 'weak' : 'global';
}

function definitionsIn(text: string, pattern: RegExp): Map<string, string> {
  return new Map(Array.from(text.matchAll(pattern), ([, name = '', body = '']) => [name, body]));
}

class Parser {
  private readonly metadata: Metadata;
  private readonly typeTexts: Map<string, string>;
  private readonly types = new Map<string, Type>();

  constructor(text: string) {
    this.metadata = new Metadata(definitionsIn(text, /^(!\d+) = (.*)/gm));
    this.typeTexts = definitionsIn(text, /^(%.*) = type (.*)/gm);
  }

  private open(text: string): Line {
    return new Line(text, (name) => {
      const type = this.types.get(name) ?? this.open(this.typeTexts.get(name) ?? '').type();
      this.types.set(name, type);
      return type;
    });
  }

  /** Nothing for a declaration, or for a list that only keeps other things from being dropped. */
  variable(text: string): IrVariable[] {
    const location = this.metadata.location(debugNameIn(text));
    return located(location, () => {
      const line = this.open(text);
      const name = nameOf(line.next());
      const { words } = line.attributes();
      if (/^llvm\.global_[cd]tors/.test(name)) throw unsupported('constructors or destructors');
      if (words.includes('alias') || words.includes('ifunc')) throw unsupported(`aliases, such as ${name}`);
      if (words.includes('thread_local')) throw unsupported('thread-local variables');
      if (name.startsWith('llvm.') || words.some((word) => word.includes('extern'))) return [];
      const initial = line.operand();
      const section = line.valueAfter('section');
      return [
        {
          name,
          binding: bindingOf(words),
          isConstant: words.includes('constant'),
          initial,
          alignment: Number(line.valueAfter('align') ?? layoutOf(initial.type).alignment),
          section: section && textOfLiteral(section),
          location,
        },
      ];
    });
  }

  private blocks(lines: string[]): IrFunction['blocks'] {
    const blocks: IrFunction['blocks'] = new Map();
    let instructions: Instruction[] = [];
    for (const text of lines.filter((each) => !HINT.test(each))) {
      const label = /^("[^"]*"|[^\s:]+):/.exec(text)?.[1];
      if (label === undefined) {
        const location = this.metadata.location(debugNameIn(text));
        instructions.push({ ...located(location, () => this.open(text).instruction()), location });
      } else {
        instructions = [];
        blocks.set(nameOf(`%${label}`), instructions);
      }
    }
    return blocks;
  }

  /** Nothing for the copy of an inline function that another file defines. */
  function(text: string): IrFunction[] {
    // The cases of a switch have a line each.
    const [head = '', ...lines] = text.replace(/\n {4}(?=i\d)|\n {2}(?=\])/g, ' ').split('\n');
    const subprogram = debugNameIn(head);
    const location = this.metadata.location(subprogram);
    return located(location, () => {
      const line = this.open(head);
      const attributes = line.attributes();
      if (attributes.words.includes('available_externally')) return [];
      const result = line.type();
      const name = nameOf(line.next());
      line.expect('(');
      const parameters = line.list(')', () => {
        if (line.peek() === '...') throw unsupported('variable arguments');
        return line.operand();
      });
      return [
        {
          name,
          binding: bindingOf(attributes.words),
          result,
          attributes,
          parameters,
          blocks: this.blocks(lines),
          signature: this.metadata.signature(subprogram),
          location,
        },
      ];
    });
  }
}

/** The IR must have kept the names of its values, so that every block has a label. */
export function parseModule(text: string): IrModule {
  if (/^module asm/m.test(text)) throw unsupported('assembly outside a function');
  const parser = new Parser(text);
  return {
    source: textOfLiteral(/^source_filename = (.*)/m.exec(text)?.[1] ?? '""'),
    variables: (text.match(/^@.*/gm) ?? []).flatMap((line) => parser.variable(line)),
    functions: (text.match(/^define .*?(?=\n\}$)/gms) ?? []).flatMap((body) => parser.function(body)),
  };
}
