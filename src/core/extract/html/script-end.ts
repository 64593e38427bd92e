const SCRIPT_MARK = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;

/**
 * Where the script that starts at `start` ends. After `<!--`, a `<script>` in the code takes the next `</script>` for
 * itself (the HTML standard's "script data double escaped state").
 */
export function scriptEnd(html: string, start: number): number {
  let state: 'plain' | 'escaped' | 'doubleEscaped' = 'plain';
  SCRIPT_MARK.lastIndex = start;
  for (let mark = SCRIPT_MARK.exec(html); mark !== null; mark = SCRIPT_MARK.exec(html)) {
    if (mark[0] === '-->') state = 'plain';
    else if (mark[0] === '<!') state = state === 'plain' ? 'escaped' : state;
    else if (mark[0][1] !== '/') state = state === 'plain' ? state : 'doubleEscaped';
    else if (state === 'doubleEscaped') state = 'escaped';
    else return mark.index;
  }
  return html.length;
}
