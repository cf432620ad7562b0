/** The values that were last used, by name. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly most: number) {}

  get(name: string): Value | undefined {
    const value = this.values.get(name);
    return value === undefined ? undefined : this.set(name, value);
  }

  set(name: string, value: Value): Value {
    const { values } = this;
    values.delete(name);
    values.set(name, value);
    for (const oldest of [...values.keys()].slice(0, -this.most)) values.delete(oldest);
    return value;
  }
}
