import type { ScanError } from '../../contract/scan.js';
import { counted } from '../../util/figures.js';
import { Card, type Part } from './basics.js';
import { WebLink } from './names.js';

export function FetchErrors({ errors, omitted = 0 }: { errors: ScanError[]; omitted?: number }): Part {
  if (errors.length === 0) return <></>;
  return (
    <Card title={counted(errors.length + omitted, 'error')}>
      <ul class="errors">
        {errors.map(({ url, detail }) => (
          <li>
            {url !== null && <WebLink url={url} />}
            <p>{detail}</p>
          </li>
        ))}
      </ul>
      {omitted > 0 && <p class="hint">The first {errors.length} are listed.</p>}
    </Card>
  );
}
