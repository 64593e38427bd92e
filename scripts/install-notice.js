// npm hides what an install prints, so the one step that can take minutes is announced on the terminal itself.
import { writeFileSync } from 'node:fs';

const NOTICE =
  'pageprint: installing SQLite. Where no binary can be fetched, it is compiled, which takes about two minutes.\n';

try {
  writeFileSync(process.platform === 'win32' ? '\\\\.\\CONOUT$' : '/dev/tty', `\r${NOTICE}`, { flag: 'r+' });
} catch {
  process.stderr.write(NOTICE);
}
