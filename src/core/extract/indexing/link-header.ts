interface HeaderLink {
  target: string;
  /** The values of each, by its name in lower case. */
  parameters: Map<string, string[]>;
}

const TARGET = /[\s,]*<([^>]*)>/y;
const PARAMETER = /\s*;\s*([^\s=;,]*)\s*(?:=\s*(?:"((?:[^"\\]|\\[^])*)"?|([^;,]*)))?/y;

/** The links of a `Link` header (RFC 8288), up to the first that is malformed. */
export function parseLinkHeader(value: string): HeaderLink[] {
  let at = 0;
  const take = (pattern: RegExp): (string | undefined)[] | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(value);
    if (match !== null) at = pattern.lastIndex;
    return match;
  };
  const links: HeaderLink[] = [];
  for (let link = take(TARGET); link !== null; link = take(TARGET)) {
    const parameters = new Map<string, string[]>();
    for (let parameter = take(PARAMETER); parameter !== null; parameter = take(PARAMETER)) {
      const [, written = '', quoted, bare = ''] = parameter;
      const name = written.toLowerCase();
      const values = parameters.get(name) ?? [];
      values.push(quoted?.replace(/\\([^])/g, '$1') ?? bare.trim());
      parameters.set(name, values);
    }
    links.push({ target: link[1] ?? '', parameters });
  }
  return links;
}
