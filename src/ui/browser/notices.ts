/** A notice of what was done holds for that moment: a reload does not repeat it, and any change to a field ends it. */
export function expireNotices(): void {
  const address = new URL(location.href);
  if (address.searchParams.has('done')) {
    address.searchParams.delete('done');
    history.replaceState(null, '', address);
  }
  document.addEventListener('input', () => document.querySelectorAll('[data-done]').forEach((one) => one.remove()));
}
