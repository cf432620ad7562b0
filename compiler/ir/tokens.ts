// One line of LLVM's textual IR, as tokens.

const TOKEN = /[%@!c]?"[^"]*"|[%@!#]?[-\w.$+]+|\S/g;

/** The bytes of a string literal, in which `\22` is a byte in hex and `\\` a backslash. */
export function bytesOfLiteral(literal: string): Uint8Array {
  const pieces = literal.slice(literal.indexOf('"') + 1, -1).match(/\\[\dA-F]{2}|\\\\|./gs) ?? [];
  return Uint8Array.from(pieces, (piece) =>
    piece.length === 3 ? parseInt(piece.slice(1), 16) : piece.charCodeAt(0),
  );
}

export const textOfLiteral = (literal: string): string => new TextDecoder().decode(bytesOfLiteral(literal));

/** Of `%name`, `@name` or `@"any name"`. A leading byte 1 only tells LLVM to add no prefix. */
export function nameOf(token: string): string {
  return token.endsWith('"') ? textOfLiteral(token).replace('\x01', '') : token.slice(1);
}

export class Tokens {
  private readonly tokens: string[];
  private position = 0;

  constructor(private readonly line: string) {
    this.tokens = line.match(TOKEN) ?? [];
  }

  /** Empty at the end of the line. */
  peek(ahead = 0): string {
    return this.tokens[this.position + ahead] ?? '';
  }

  next(): string {
    const token = this.tokens[this.position++];
    if (token === undefined) throw this.surprise('more');
    return token;
  }

  accept(token: string): boolean {
    const isThere = this.peek() === token;
    if (isThere) this.position++;
    return isThere;
  }

  expect(...tokens: string[]): void {
    for (const token of tokens) if (!this.accept(token)) throw this.surprise(token);
  }

  /** Items with commas between them, up to and including the closing bracket. */
  list<Item>(closing: string, readItem: () => Item): Item[] {
    const items = [];
    while (!this.accept(closing)) {
      if (items.length > 0) this.expect(',');
      items.push(readItem());
    }
    return items;
  }

  /** Goes past the bracket that closes the one which was just read. */
  skipBrackets(): void {
    for (let depth = 1; depth > 0;) {
      const token = this.next();
      if (token === '(') depth++;
      if (token === ')') depth--;
    }
  }

  /** The token after a keyword in the rest of the line, such as the 4 of `align 4`. */
  valueAfter(keyword: string): string | undefined {
    const index = this.tokens.indexOf(keyword, this.position);
    return index < 0 ? undefined : this.tokens[index + 1];
  }

  surprise(expected: string): Error {
    return new Error(`Expected ${expected} at "${this.peek()}" in: ${this.line.trim().slice(0, 200)}`);
  }
}
