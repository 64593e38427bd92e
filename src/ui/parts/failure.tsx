// The view of a request that could not be answered.
import { shownFailureOf, faultsIn, inWordsOfForm } from '../failure.js';
import type { Screen, Visit } from '../visit.js';
import { Card, Empty, type Part } from './basics.js';
import { TextArea } from './forms.js';

const TITLES: Partial<Record<number, string>> = {
  403: 'Not allowed',
  404: 'Not found',
  429: 'Too many requests',
  500: 'Something went wrong',
  503: 'The database is not available',
};

/** `typed` is what the visitor had written into the form that failed. */
export function failureScreen(visit: Visit, error: unknown, typed: string[]): Screen {
  const { status, cause } = shownFailureOf(error);
  const { places, query } = visit;
  const wrong = faultsIn(cause).flatMap(({ field }) => (field !== undefined && field in query ? field : []));
  const [label, href] =
    wrong.length > 0
      ? ['Open the view without it', places.here(Object.fromEntries(wrong.map((name) => [name, null])))]
      : visit.isInCollection
        ? ['Back to the collection', places.to(visit.may('write') ? '' : 'check')]
        : ['Back to the start', places.top()];
  return {
    title: wrong.length > 0 ? 'This link is not valid' : (TITLES[status] ?? 'That did not work'),
    body: (
      <>
        <Empty>
          <p dir="auto">
            {wrong.length > 0 ? `It has a value for “${wrong[0]}” that cannot be used.` : inWordsOfForm(cause)}
          </p>
          <a class="button" href={href}>
            {label}
          </a>
          {status === 429 && <a href={places.top('sign-in')}>Sign in with another key</a>}
        </Empty>
        <Rescued typed={typed} />
      </>
    ),
  };
}

export const signedOutScreen = (signIn: string, typed: string[]): Screen => ({
  title: 'You are not signed in',
  body: (
    <>
      <p>
        Nothing was done.{' '}
        <a href={signIn} target="_blank">
          Sign in, in a new tab
        </a>
        .
      </p>
      <Rescued typed={typed} />
    </>
  ),
});

const Rescued = ({ typed }: { typed: string[] }): Part =>
  typed.length === 0 ? (
    <></>
  ) : (
    <Card title="Your text is not lost">
      <p class="hint">Reload this view to send it again, or copy it from here.</p>
      {typed.map((text, i) => (
        <TextArea name={`typed-${i}`} label={typed.length > 1 ? `Text ${i + 1}` : 'Text'} value={text} rows={10} />
      ))}
    </Card>
  );
