/** Makes a value when it is first asked for, so that a process pays at start-up only for what it uses. */
export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}
