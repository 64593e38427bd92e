import type { BacklogUrl } from '../../contract/watch.js';
import { useVisit } from '../visit.js';
import { Hidden, type Part } from './basics.js';
import { Form } from './forms.js';
import { UrlText } from './names.js';

/** The watch's view tells the result. */
export function FetchNow({ row: { url, waiting } }: { row: BacklogUrl }): Part {
  const visit = useVisit();
  if (waiting === 'unwatched' || !visit.may('admin')) return <></>;
  return (
    <Form action="fetch" to={visit.places.to('watch')} values={{ page: url }}>
      <button class="small">
        Fetch now
        <Hidden>
          : <UrlText url={url} />
        </Hidden>
      </button>
    </Form>
  );
}
