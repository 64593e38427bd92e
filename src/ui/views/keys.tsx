import { paginate } from '../../client/paginate.js';
import {
  DEFAULT_RATE_LIMIT,
  EVERY_COLLECTION,
  managesKeys,
  newKeyId,
  understated,
  understatementOf,
  type Access,
  type Key,
  type NewKey,
} from '../../contract/keys.js';
import { counted, grouped } from '../../util/figures.js';
import { WORDPRESS_PLUGIN_PATH } from '../assets.js';
import { Badge, Card, Hidden, Notice, Table, Time, type Part } from '../parts/basics.js';
import { Form, Input, More, Select } from '../parts/forms.js';
import { invalid, type Sent } from '../sent.js';
import type { Screen, View, Visit } from '../visit.js';

const GRANT = 'role-in-';
const OPEN_COLLECTIONS = 10;

const ROLE_CHOICES = [
  ['check', 'Check: check drafts'],
  ['write', 'Write: also store, read and delete pages'],
  ['admin', 'Admin: also scan, configure, export and delete'],
];

const IN_EVERY = [['', 'No access'], ...ROLE_CHOICES];
const IN_ONE = [['', 'As in every collection'], ...ROLE_CHOICES];

export const keysView: View = {
  path: '/keys',
  section: 'keys',
  role: 'admin',
  show: (visit) => screenOf(visit),
  actions: {
    async create(visit, sent) {
      // The first key closes the service. Were it a lesser one, no one could make another here.
      const access = visit.isSignedIn ? accessIn(sent) : { [EVERY_COLLECTION]: 'admin' as const };
      const key = await visit.client.createKey({
        // From the form, so that a reload makes no second key.
        id: sent.text('newId'),
        name: sent.text('name') ?? '',
        access,
        rateLimit: sent.number('rateLimit'),
      });
      if (!visit.isSignedIn) await visit.session.open(key.key);
      visit.isSignedIn = true;
      return screenOf(visit, key);
    },
    async revoke({ client, places }, sent) {
      await client.revokeKey(sent.typed('id'));
      return places.here({ done: 'revoked' });
    },
  },
};

function accessIn(sent: Sent): Access {
  const grants = sent.namesFrom(GRANT).map((field) => [field.slice(GRANT.length), sent.text(field)]);
  grants.push([sent.text('other')?.toLowerCase(), sent.text('otherRole')]);
  const given = grants.filter(([collection, role]) => collection !== undefined && role !== undefined);
  if (given.length === 0) throw invalid(GRANT + EVERY_COLLECTION, 'choose a role, here or in one collection');
  const access = Object.fromEntries(given) as Access;
  if (Object.keys(access).length < given.length) throw invalid('other', 'has a role above already');
  // The API's refusal would show at the field for another collection.
  const lesser = understated(access).find((name) => sent.text(GRANT + name) !== undefined);
  if (lesser !== undefined) throw invalid(GRANT + lesser, understatementOf(access, lesser));
  return access;
}

async function screenOf({ client, isSignedIn, places }: Visit, made?: NewKey): Promise<Screen> {
  const keys: Key[] = [];
  for await (const key of paginate((cursor) => client.listKeys({ cursor }))) keys.push(key);
  const collections: string[] = [];
  for await (const { name } of paginate((cursor) => client.listCollections({ cursor }))) collections.push(name);
  return {
    title: 'Keys',
    lead: 'A key lets a colleague sign in here, or a CMS call the API, with the rights that you give it.',
    body: (
      <>
        {made && (
          <Notice tone="good">
            <p>
              <strong>
                The key for <bdi>{made.name}</bdi> is made.
              </strong>{' '}
              Copy it now: it is shown only this once.
            </p>
            <code class="secret">{made.key}</code>
          </Notice>
        )}
        {keys.length > 0 && <Keys keys={keys.sort((a, b) => b.createdAt.localeCompare(a.createdAt))} />}
        <Card title={isSignedIn ? 'Make a key' : 'Make the first key'}>
          {!isSignedIn && (
            <p>
              Anyone who can reach this service may now do everything. Once there is a key, everyone needs one, for
              good. The first is yours: it may do everything, and this browser is signed in with it.
            </p>
          )}
          <Form
            action="create"
            values={{ newId: newKeyId(), ...(!isSignedIn && { [GRANT + EVERY_COLLECTION]: 'admin' }) }}
          >
            <div class="fields">
              <Input
                name="name"
                label="Who or what it is for"
                placeholder={isSignedIn ? 'WordPress' : 'Your name'}
                autocomplete="off"
                required
              />
              <Input name="rateLimit" label="Requests a minute" type="number" min={1} value={DEFAULT_RATE_LIMIT} />
              {isSignedIn && <Grants collections={collections} />}
            </div>
            <button class="primary">Make the key</button>
          </Form>
        </Card>
        <Card title="WordPress">
          <p>
            <a href={places.top(WORDPRESS_PLUGIN_PATH)} download>
              Download the plugin
            </a>
            , and upload it under Plugins → Add New. Give it a key that may write to the site's collection.
          </p>
        </Card>
      </>
    ),
  };
}

const grantIn = (name: string): Part => <Select name={GRANT + name} label={`Role in ${name}`} options={IN_ONE} />;

const Grants = ({ collections }: { collections: string[] }): Part => (
  <>
    <Select
      name={GRANT + EVERY_COLLECTION}
      label="Role in every collection"
      options={IN_EVERY}
      hint="It is the least that the key may do in each, also in later ones. An admin of every collection also manages keys."
    />
    {collections.slice(0, OPEN_COLLECTIONS).map(grantIn)}
    {collections.length > OPEN_COLLECTIONS && (
      <More label={counted(collections.length - OPEN_COLLECTIONS, 'more collection')}>
        {collections.slice(OPEN_COLLECTIONS).map(grantIn)}
      </More>
    )}
    <div class="pair">
      <Input name="other" label="Another collection" hint="It need not exist yet." />
      <Select name="otherRole" label="Role in that one" options={IN_ONE} />
    </div>
  </>
);

function questionFor(key: Key, keys: Key[]): string {
  const isLast = managesKeys(key) && keys.filter(managesKeys).length === 1;
  const loss = isLast ? 'It is the last key that manages keys.' : 'Whoever uses it, you too, is shut out at once.';
  return `Revoke the key for ${key.name}? ${loss}`;
}

const Keys = ({ keys }: { keys: Key[] }): Part => (
  <div class="card">
    <Table
      caption="Keys, the newest first"
      rows={keys}
      columns={[
        {
          head: 'Key',
          look: 'main',
          cell: ({ id, name, access }) => (
            <div class="page-name">
              <strong>
                <bdi>{name}</bdi>
              </strong>
              <small>
                <code>{id}</code>{' '}
                {Object.entries(access)
                  .map(([where, role]) => `${role} in ${where === EVERY_COLLECTION ? 'every collection' : where}`)
                  .join(', ')}
              </small>
            </div>
          ),
        },
        { head: 'Requests a minute', look: 'number', cell: ({ rateLimit }) => grouped(rateLimit) },
        { head: 'Made', cell: ({ createdAt }) => <Time at={createdAt} /> },
        {
          head: 'Actions',
          look: 'tools',
          cell: (key) =>
            key.revokedAt === null ? (
              <Form action="revoke" values={{ id: key.id }} confirm={questionFor(key, keys)}>
                <button class="danger small">
                  Revoke<Hidden> the key for {key.name}</Hidden>
                </button>
              </Form>
            ) : (
              <Badge>Revoked</Badge>
            ),
        },
      ]}
    />
  </div>
);
