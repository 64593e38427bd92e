// Keeps two compared texts level with each other, by the numbers of their shared passages.
const FLAG = 'a.flag[href]';

const partnerOf = (flag: HTMLAnchorElement): HTMLElement | null => document.getElementById(flag.hash.slice(1));

/** Scrolls the other text until the same passage stands as far from its top. */
function level(flag: HTMLAnchorElement, pane: HTMLElement): void {
  const partner = partnerOf(flag);
  const other = partner?.closest('.text');
  if (partner && other) other.scrollTop = partner.offsetTop - (flag.offsetTop - pane.scrollTop);
}

export function linkPanes(panes: Element): void {
  // Only the text that the reader handles leads, or each would chase the other.
  let leader: HTMLElement | undefined;
  for (const pane of panes.querySelectorAll<HTMLElement>('.text')) {
    const flags = [...pane.querySelectorAll<HTMLAnchorElement>(FLAG)];
    for (const event of ['pointermove', 'touchstart', 'wheel', 'keydown'])
      pane.addEventListener(event, () => (leader = pane), { passive: true });
    pane.addEventListener('scroll', () => {
      if (leader !== pane) return;
      const flag = flags.findLast(({ offsetTop }) => offsetTop < pane.scrollTop + pane.clientHeight / 3) ?? flags.at(0);
      if (flag !== undefined) level(flag, pane);
    });
    pane.addEventListener('click', (event) => {
      const flag = (event.target as Element).closest<HTMLAnchorElement>(FLAG);
      if (flag === null) return;
      event.preventDefault();
      leader = undefined;
      level(flag, pane);
      partnerOf(flag)?.focus();
    });
  }
}
