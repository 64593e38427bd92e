/** A key presses the control that names it in `aria-keyshortcuts`, or goes to that field. Escape leaves the field. */
export function takeShortcuts(): void {
  document.addEventListener('keydown', (event) => {
    const field = (event.target as Element).closest<HTMLElement>('input, textarea, select');
    if (field?.hasAttribute('aria-keyshortcuts') && event.key === 'Escape') field.blur();
    // A key that is held down would decide rows unseen.
    if (field !== null || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
    if (control === null) return;
    event.preventDefault();
    control.focus();
    control.click();
  });
}
