import { Problem } from '../../contract/problem.js';
import { Form, Input } from '../parts/forms.js';
import { invalid } from '../sent.js';
import type { View, Visit } from '../visit.js';

/** Only a view of this service, so that no link can send a visitor elsewhere after signing in. */
const OWN_VIEW = /^(?:c\/[a-z\d][\w.-]*(?:\/[\w-][\w.-]*)*|keys|robots)(?:\?[!-~]*)?$/;

/** A download would leave the form on the screen, so the way leads to the list of them. */
const onward = ({ places, query: { next = '' } }: Visit): string =>
  places.top(OWN_VIEW.test(next) ? next.replace(/^(c\/[^/]+\/exports)\/.*/, '$1') : '');

export const signInView: View = {
  path: '/sign-in',
  role: 'none',
  async show(visit) {
    if (!(await visit.session.isNeeded()) || (visit.isSignedIn && visit.refusal === undefined)) return onward(visit);
    return {
      title: 'Sign in',
      body: (
        <Form action="sign-in" look="card">
          <Input
            name="key"
            label="API key"
            type="password"
            autocomplete="current-password"
            hint={
              <>
                One from the Keys view or from <code>pageprint keys create</code>, or the service’s{' '}
                <code>PAGEPRINT_API_KEY</code>.
              </>
            }
            required
          />
          <button class="primary">Sign in</button>
        </Form>
      ),
    };
  },
  actions: {
    async 'sign-in'(visit, sent) {
      const key = sent.text('key');
      if (key === undefined) throw invalid('key', 'is required');
      await visit.session.open(key).catch((error: unknown) => {
        const isRefused = error instanceof Problem && error.code === 'unauthorized';
        throw isRefused ? new Problem('forbidden', error.message.replace('Authorization', 'key')) : error;
      });
      return onward(visit);
    },
    async 'sign-out'({ session, places }) {
      await session.close();
      return places.top('sign-in', { done: 'signedOut' });
    },
  },
};
