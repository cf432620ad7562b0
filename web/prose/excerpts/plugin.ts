// Fills each <Excerpt> of a text with the firmware's source while the site is built. One that no longer fits fails the build.
import { readFileSync } from 'node:fs';
import { cut, diff, type Line, withRole } from './cutting.ts';

const FIRMWARE = 'wasm/crypto';
const ATTRIBUTES = ['of', 'lines', 'was', 'wasLines', 'mark', 'added', 'note', 'hideComments'];

/** As much of MDX's syntax tree as is read here. */
interface Attribute {
  type: 'mdxJsxAttribute';
  name: string;
  value: string | null | { data: { estree: { body: { expression: { elements: { value: string }[] } }[] } } };
}

interface Node {
  name?: string;
  attributes?: Attribute[];
  children?: Node[];
  position?: { start: { line: number } };
}

/** An attribute is a string, an array of strings, or a bare name. */
function stringsIn({ value }: Attribute): string[] {
  if (value === null) return [];
  if (typeof value === 'string') return [value];
  return value.data.estree.body.flatMap(({ expression }) => expression.elements.map((each) => each.value));
}

/** The attributes that Excerpt.tsx takes, for those that the text gave. */
function resolve(attributes: Attribute[]): Record<string, string> {
  const given = new Map(attributes.map((attribute) => [attribute.name, stringsIn(attribute)]));
  const stray = [...given.keys()].find((name) => !ATTRIBUTES.includes(name));
  if (stray) throw new Error(`It has no attribute "${stray}". It has: ${ATTRIBUTES.join(', ')}.`);
  const all = (name: string): string[] => given.get(name) ?? [];

  function linesOf(address: string, places: string[]): Line[] {
    const [file = '', functionName] = address.split('#');
    const source = readFileSync(`${FIRMWARE}/${file}`, 'utf8');
    return cut({ source, functionName, places, hidesComments: given.has('hideComments') });
  }

  const [address = ''] = all('of');
  const [oldAddress] = all('was');
  let lines = linesOf(address, all('lines'));
  if (oldAddress) lines = diff(linesOf(oldAddress, all('wasLines')), lines);
  lines = withRole(withRole(lines, 'added', all('added')), 'marked', all('mark'));

  const files = new Set([...all('was'), address].map((each) => each.split('#')[0]));
  return { title: [...files].join(' → '), note: all('note').join(' '), lines: JSON.stringify(lines) };
}

function fill(node: Node): void {
  node.children?.forEach(fill);
  if (node.name !== 'Excerpt') return;
  try {
    const resolved = Object.entries(resolve(node.attributes ?? []));
    node.attributes = resolved.map(([name, value]) => ({ type: 'mdxJsxAttribute', name, value }));
  } catch (cause) {
    throw new Error(`The excerpt at line ${node.position?.start.line}: ${(cause as Error).message}`, {
      cause,
    });
  }
}

export const remarkExcerpts = (): ((tree: unknown) => void) => (tree) => fill(tree as Node);
