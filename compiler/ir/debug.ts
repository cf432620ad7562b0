// What the IR's metadata says of the source: places, and what functions take and return.
import { plainPath } from './paths.ts';
import { textOfLiteral } from './tokens.ts';

export interface Location {
  file: string;
  /** 0 for code of no one line. */
  line: number;
  column: number;
  /** The function or the variable whose source this is. */
  owner: string;
  /** The call, if the owner was inlined. */
  inlinedAt?: Location;
}

export type SourceType =
  | { kind: 'pointer' }
  | { kind: 'base'; name: string; size: number; encoding: string }
  | { kind: 'structure'; size: number };

export interface Signature {
  /** Undefined for `void`. */
  result?: SourceType;
  parameters: SourceType[];
  /** The optimiser has changed what the function takes or returns. */
  isChanged: boolean;
}

interface Node {
  kind: string;
  fields: Partial<Record<string, string>>;
}

const NO_NODE: Node = { kind: '', fields: {} };

export class Metadata {
  private readonly locations = new Map<string, Location>();

  /** Each node's text, by its name, such as `!12`. Most are never needed. */
  constructor(private readonly texts: Map<string, string>) {}

  private node(name = ''): Node {
    const text = this.texts.get(name);
    if (text === undefined) return NO_NODE;
    const fields = Array.from(text.matchAll(/(\w+): ("[^"]*"|[^,)]*)/g), ([, key, value]) => [key, value]);
    return { kind: /!(\w+)\(/.exec(text)?.[1] ?? '', fields: Object.fromEntries(fields) as Node['fields'] };
  }

  private readLocation(name: string): Location {
    const node = this.node(name);
    const { line, scopeLine, column, scope, inlinedAt } = node.fields;
    if (node.kind === 'DIGlobalVariableExpression') return this.readLocation(node.fields.var ?? '');
    const innermost = node.kind === 'DILocation' ? this.node(scope) : node;
    let owner = innermost;
    while (owner.kind.startsWith('DILexicalBlock')) owner = this.node(owner.fields.scope);
    return {
      file: plainPath(textOfLiteral(this.node(innermost.fields.file).fields.filename ?? '""')),
      line: Number(scopeLine ?? line ?? 0),
      column: Number(column ?? 0),
      owner: textOfLiteral(owner.fields.name ?? '""'),
      inlinedAt: this.location(inlinedAt),
    };
  }

  /** Of an instruction, a function or a variable, by what follows its `!dbg`. One name always gives one object. */
  location(name: string | undefined): Location | undefined {
    if (name === undefined) return undefined;
    const location = this.locations.get(name) ?? this.readLocation(name);
    this.locations.set(name, location);
    return location;
  }

  private sourceType(name?: string): SourceType | undefined {
    const { kind, fields } = this.node(name);
    const size = Number(fields.size ?? 0) / 8;
    if (kind === '') return undefined;
    if (fields.tag === 'DW_TAG_pointer_type') return { kind: 'pointer' };
    if (kind === 'DIBasicType')
      return {
        kind: 'base',
        name: textOfLiteral(fields.name ?? '""'),
        size,
        encoding: fields.encoding ?? '',
      };
    // A typedef, a qualifier or an enumeration stands for the type beneath it.
    return kind === 'DIDerivedType' || fields.baseType
      ? this.sourceType(fields.baseType)
      : { kind: 'structure', size };
  }

  signature(subprogram: string | undefined): Signature {
    const { types = '', cc } = this.node(this.node(subprogram).fields.type).fields;
    const [result, ...parameters] = this.texts.get(types)?.match(/!\d+|null/g) ?? [];
    return {
      result: this.sourceType(result),
      parameters: parameters.flatMap((name) => this.sourceType(name) ?? []),
      isChanged: cc === 'DW_CC_nocall',
    };
  }
}
