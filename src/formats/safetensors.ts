// The header of a safetensors file: a length of eight bytes, and then JSON that says where each tensor lies.
import { z } from 'zod';

const Entry = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

const LONGEST_HEADER = 10_000_000;

export interface TensorPlace {
  type: string;
  shape: number[];
  /** In the file, the end excluded. */
  start: number;
  end: number;
}

/** `read` gives bytes of the file. */
export function tensorsIn(read: (start: number, length: number) => Buffer): Map<string, TensorPlace> {
  const length = Number(read(0, 8).readBigUInt64LE());
  if (length > LONGEST_HEADER) throw new Error('it is no safetensors file');
  const { __metadata__: _metadata, ...entries } = JSON.parse(read(8, length).toString()) as Record<string, unknown>;
  return new Map(
    Object.entries(z.record(z.string(), Entry).parse(entries)).map(([name, { dtype, shape, data_offsets: at }]) => [
      name,
      { type: dtype, shape, start: 8 + length + at[0], end: 8 + length + at[1] },
    ]),
  );
}
