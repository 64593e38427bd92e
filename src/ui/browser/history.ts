/** Safari and Firefox bring a page back from memory without asking its cookies, also after its visitor signed out. */
export function leaveIfSignedOut(): void {
  window.addEventListener('pageshow', ({ persisted }) => {
    const lastSignOut = /(?:^|; )pageprint_signed_out=(\w+)/.exec(document.cookie)?.[1];
    if (!persisted || lastSignOut === undefined || document.getElementsByName(`after-${lastSignOut}`).length > 0)
      return;
    document.body.replaceChildren();
    location.replace(location.pathname + location.search);
  });
}
