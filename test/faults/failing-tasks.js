export const echo = (value) => value;

export const exit = () => process.exit(1);

export function spin() {
  for (;;);
}

/** Answers, and then dies with no task to blame. */
export function dieLater() {
  setImmediate(() => {
    throw new Error('Late');
  });
}
