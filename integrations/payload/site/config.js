import { sqliteAdapter } from '@payloadcms/db-sqlite';
import { BlocksFeature, EXPERIMENTAL_TableFeature, lexicalEditor } from '@payloadcms/richtext-lexical';
import { pageprintPlugin } from 'pageprint/payload';
import { buildConfig } from 'payload';

export const ORIGIN = 'https://site.example';

const read = () => true;
const title = () => ({ name: 'title', type: 'text' });
const slug = () => ({ name: 'slug', type: 'text', unique: true });
const quote = () => ({ slug: 'quote', fields: [{ name: 'words', type: 'textarea' }] });

const collections = (postHooks) => [
  { slug: 'users', auth: { useAPIKey: true }, fields: [{ name: 'role', type: 'text' }] },
  { slug: 'members', auth: { useAPIKey: true }, fields: [] },
  {
    slug: 'posts',
    access: { read },
    admin: { useAsTitle: 'title' },
    versions: { drafts: { autosave: true, schedulePublish: true } },
    trash: true,
    hooks: postHooks,
    fields: [title(), slug(), { name: 'content', type: 'richText' }],
  },
  {
    slug: 'pages',
    access: { read },
    fields: [
      title(),
      slug(),
      { name: 'hero', type: 'group', fields: [{ name: 'intro', type: 'textarea' }] },
      {
        type: 'tabs',
        tabs: [
          { label: 'Body', fields: [{ name: 'layout', type: 'blocks', blocks: [], blockReferences: ['quote'] }] },
          { name: 'help', fields: [{ name: 'faq', type: 'array', fields: [{ name: 'answer', type: 'text' }] }] },
        ],
      },
      { name: 'notes', type: 'textarea', access: { read: ({ req }) => Boolean(req.user) } },
      { name: 'isPrivate', type: 'checkbox' },
    ],
  },
  ...Object.entries({ guides: true, stories: { localizeStatus: true } }).map(([name, drafts]) => ({
    slug: name,
    versions: { drafts },
    fields: [slug(), { name: 'body', type: 'textarea', localized: true }, { name: 'credit', type: 'textarea' }],
  })),
];

const localised = (name) => ({ url: ({ doc, locale }) => `/${locale}/${name}/${doc.slug}` });

export function siteConfig({
  file,
  push = false,
  transactions = false,
  postHooks = {},
  plugin,
  log,
  serverURL = ORIGIN,
}) {
  return buildConfig({
    secret: 'only for tests',
    serverURL,
    telemetry: false,
    typescript: { autoGenerate: false },
    admin: { user: 'users', importMap: { autoGenerate: false } },
    logger: { options: { level: 'warn' }, destination: { write: log } },
    db: sqliteAdapter({ client: { url: `file:${file}` }, push, transactionOptions: transactions ? {} : undefined }),
    editor: lexicalEditor({
      features: ({ defaultFeatures }) => [
        ...defaultFeatures,
        BlocksFeature({ blocks: [quote()] }),
        EXPERIMENTAL_TableFeature(),
      ],
    }),
    localization: { locales: ['en', 'de'], defaultLocale: 'en' },
    experimental: { localizeStatus: true },
    blocks: [quote()],
    collections: collections(postHooks),
    plugins: [
      pageprintPlugin({
        collections: {
          posts: { url: ({ doc }) => `/posts/${doc.slug}` },
          pages: { url: ({ doc }) => `/${doc.slug}`, isPublic: ({ doc }) => !doc.isPrivate },
          guides: localised('guides'),
          stories: localised('stories'),
        },
        canOverride: ({ user }) => user.role === 'chief',
        ...plugin,
      }),
    ],
  });
}
