/** A text's words as they are matched. In scripts without spaces, each character is a word. */
export interface WordSequence {
  /** A hash of each folded word. */
  hashes: Int32Array;
  /** UTF-16 offsets into the text, the end excluded. */
  starts: Uint32Array;
  ends: Uint32Array;
}
