import { closeSync, openSync, readSync } from 'node:fs';
import { tensorsIn, type TensorPlace } from '../formats/safetensors.js';

/** A model's weights, read from its file as they are needed. Most are the table of its words, of which a text uses few. */
export class Weights {
  readonly #file: number;
  readonly #places: Map<string, TensorPlace>;

  constructor(path: string) {
    this.#file = openSync(path, 'r');
    try {
      this.#places = tensorsIn((start, length) => this.#fill(Buffer.alloc(length), start));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  whole(name: string): Float32Array {
    const { start, end } = this.#placeOf(name);
    return this.#fill(new Float32Array((end - start) / 4), start);
  }

  readRow(name: string, row: number, into: Float32Array): void {
    this.#fill(into, this.#placeOf(name).start + row * into.byteLength);
  }

  close(): void {
    closeSync(this.#file);
  }

  #placeOf(name: string): TensorPlace {
    const place = this.#places.get(name) ?? this.#places.get(`bert.${name}`);
    if (place?.type !== 'F32') throw new Error(`it has no tensor "${name}" of 32-bit floats`);
    return place;
  }

  #fill<View extends NodeJS.ArrayBufferView>(view: View, start: number): View {
    if (readSync(this.#file, view, 0, view.byteLength, start) < view.byteLength)
      throw new Error('its file is cut short');
    return view;
  }
}
