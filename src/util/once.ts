/** Makes a value when it is first asked for, so that a process pays at start-up only for what it uses. */
export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

const MOST_REMEMBERED = 1000;

/** For a costly function of strings that are few, such as hosts or language codes. */
export function oncePerString<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, { value: Value }>();
  return (key) => {
    if (known.size > MOST_REMEMBERED) known.clear();
    const entry = known.get(key) ?? { value: make(key) };
    known.set(key, entry);
    return entry.value;
  };
}
