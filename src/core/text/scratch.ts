// A typed array of its own costs a call to malloc and memory that no cache holds, and a page needs about a hundred.

const SCRATCH_BYTES = 1024 * 1024;

const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;

const memory = new ArrayBuffer(SCRATCH_BYTES);
let used = 0;
let depth = 0;

/** The arrays that `work` gets from this module share memory that is used again afterwards, so it must return none. */
export function withScratch<Result>(work: () => Result): Result {
  const before = used;
  depth += 1;
  try {
    return work();
  } finally {
    depth -= 1;
    used = before;
  }
}

/** Where so many bytes start in the shared memory, or -1 if the array must have its own. */
function reserve(bytes: number): number {
  if (depth === 0 || used + bytes > SCRATCH_BYTES) return -1;
  const start = used;
  used += (bytes + 7) & ~7;
  return start;
}

/** So many zeros. */
export function floats(length: number): Float64Array {
  const start = reserve(8 * length);
  return start < 0 ? new Float64Array(length) : new Float64Array(memory, start, length).fill(0);
}

export function integers(length: number): Int32Array {
  const start = reserve(4 * length);
  return start < 0 ? new Int32Array(length) : new Int32Array(memory, start, length).fill(0);
}

/** A text's UTF-16 units and a zero after them. A loop reads these several times as fast as it reads a string. */
export function unitsOf(text: string): Uint16Array {
  const start = reserve(2 * text.length + 2);
  const units = start < 0 ? new Uint16Array(text.length + 1) : new Uint16Array(memory, start, text.length + 1);
  const bytes = Buffer.from(units.buffer, units.byteOffset, units.byteLength);
  bytes.write(text, 'utf16le');
  if (IS_BIG_ENDIAN) bytes.swap16();
  units[text.length] = 0;
  return units;
}
