import type { Settings } from '../../contract/settings.js';
import { METHODS, isUnusedBy } from '../../core/match/methods.js';
import { DECISIONS } from '../../core/prepublish/policy.js';
import { counted } from '../../util/figures.js';
import { Card, Notice, type Part } from '../parts/basics.js';
import { Checkbox, FINEST_THRESHOLD_STEP, Form, HiddenFields, Input, Select, TextArea } from '../parts/forms.js';
import { RuleFields } from '../parts/rule-fields.js';
import { invalid, type Sent } from '../sent.js';
import { useVisit, type Screen, type View } from '../visit.js';
import { capitalised } from '../wording.js';

const CHOICES = DECISIONS.map((decision) => [decision, capitalised(decision)]);

/** A phrase that was set through the API may have several lines. */
const asLines = (entries: string[]): string[] => entries.map((entry) => entry.replace(/\s*[\r\n]\s*/g, ' ').trim());

export const settingsView: View = {
  path: '/c/:collection/settings',
  section: 'settings',
  role: 'admin',
  show: async ({ collection }) => screenOf(collection.settings, []),
  actions: {
    async save({ client, name, collection, places }, sent) {
      const { settings, warnings } = await client.putCollection(name, changesIn(sent, collection.settings));
      return warnings.length > 0 ? screenOf(settings, warnings) : places.to('settings', { done: 'saved' });
    },
    async delete({ client, name, places }, sent) {
      if (sent.text('name') !== name) throw invalid('name', `must be "${name}"`);
      await client.deleteCollection(name);
      return places.top('', { done: 'deleted' });
    },
  },
};

const SHOWN = 'shown.';

/** A setting as its field sends it. */
const asTyped = (value: Settings[keyof Settings]): string =>
  Array.isArray(value) ? asLines(value).join('\n') : typeof value === 'boolean' ? (value ? 'on' : '') : String(value);

/**
 * Only what differs from the form as it was shown: the other settings go on following their defaults, and keep what
 * someone has set since. The API judges the values.
 */
function changesIn(sent: Sent, current: Settings): Partial<Settings> {
  const method = METHODS.find((name) => name === sent.text('method')) ?? current.method;
  const changes = Object.entries(current).flatMap(([name, kind]): [string, unknown][] => {
    const [typed, shown] = [sent.lines(name).join('\n'), sent.typed(SHOWN + name)];
    const isRounded = name === 'threshold' && Math.abs(Number(typed) - Number(shown)) < FINEST_THRESHOLD_STEP;
    if (typed === shown || isRounded || isUnusedBy(method, name)) return [];
    if (Array.isArray(kind)) return [[name, sent.lines(name)]];
    if (typeof kind === 'boolean') return [[name, sent.isTicked(name)]];
    return typed === '' ? [] : [[name, typeof kind === 'number' ? sent.number(name) : typed]];
  });
  return Object.fromEntries(changes);
}

function Shown({ settings }: { settings: Settings }): Part {
  const { refusal } = useVisit();
  const values = Object.entries(settings).map(([name, value]): [string, string] => [
    SHOWN + name,
    refusal?.action === 'save' ? refusal.sent.typed(SHOWN + name) : asTyped(value),
  ]);
  return <HiddenFields values={Object.fromEntries(values)} />;
}

const screenOf = (settings: Settings, warnings: string[]): Screen => ({
  title: 'Settings',
  lead: 'A change applies to the stored pages too, with no new scan.',
  body: (
    <>
      {warnings.map((warning) => (
        <Notice tone="warn" isDone>
          The settings are saved. {warning}
        </Notice>
      ))}
      <Form action="save">
        <Shown settings={settings} />
        <Card title="What makes two pages duplicates">
          <RuleFields rule={settings} />
          <div class="fields">
            <Input
              name="keywordCount"
              label="Keywords for each page"
              type="number"
              min={1}
              max={100}
              value={settings.keywordCount}
              required
            />
          </div>
        </Card>
        <Card title="Rewrites and translations">
          <Checkbox
            name="meaning"
            label="Also match by meaning"
            value={settings.meaning}
            hint="By default this fetches a model of 470 MB once, and embeds a few pages a second."
          />
        </Card>
        <MainText settings={settings} />
        <Folders settings={settings} />
        <Policy settings={settings} />
        <button class="primary">Save the settings</button>
      </Form>
      <Deletion />
    </>
  ),
});

const MainText = ({ settings }: { settings: Settings }): Part => (
  <Card title="What counts as main text">
    <div class="fields">
      <TextArea
        name="includeSelectors"
        label="Selectors to keep"
        value={asLines(settings.includeSelectors).join('\n')}
        hint="CSS, one a line. Where one matches, only those elements count."
        isCode
      />
      <TextArea
        name="excludeSelectors"
        label="Selectors to strip"
        value={asLines(settings.excludeSelectors).join('\n')}
        hint="CSS, one a line. You can try one first in the view of any page."
        isCode
      />
    </div>
    <TextArea
      name="ignorePhrases"
      label="Phrases to ignore"
      value={asLines(settings.ignorePhrases).join('\n')}
      hint="One a line. Case and punctuation make no difference."
    />
    <Checkbox
      name="keepHtml"
      label="Keep each page’s HTML"
      value={settings.keepHtml}
      hint="Selectors need it. Unticking this deletes the HTML that is stored."
      confirm="Delete the stored HTML of every page? Selectors cannot be applied without it."
    />
  </Card>
);

const Folders = ({ settings }: { settings: Settings }): Part => (
  <Card title="Hosts and folders">
    <div class="fields">
      <TextArea
        name="preferredFolders"
        label="Preferred folders"
        value={settings.preferredFolders.join('\n')}
        hint="Their pages are the ones to keep. One a line, such as example.com or /docs/. The first counts most."
        isCode
      />
      <TextArea
        name="acceptedFolders"
        label="Accepted folders"
        value={settings.acceptedFolders.join('\n')}
        hint="One a line. Their pages are meant to be like others."
        isCode
      />
    </div>
  </Card>
);

const Policy = ({ settings }: { settings: Settings }): Part => (
  <Card title="When a CMS asks before it publishes">
    <div class="fields">
      <Select name="onDuplicate" label="A duplicate" value={settings.onDuplicate} options={CHOICES} />
      <Select name="onOther" label="An original draft" value={settings.onOther} options={CHOICES} />
      <Select
        name="onLowOriginality"
        label="A draft of low originality"
        value={settings.onLowOriginality}
        options={CHOICES}
      />
      <Input
        name="minOriginality"
        label="Originality is low below"
        type="number"
        min={0}
        max={1}
        step="any"
        value={settings.minOriginality}
        hint="From 0 to 1: 0.7 is 70%."
        required
      />
      <Select
        name="onRewrite"
        label="A rewrite or translation"
        value={settings.onRewrite}
        options={CHOICES}
        hint="Only where pages are matched by meaning."
      />
    </div>
    <Checkbox name="warnOnly" label="Only warn, and never block" value={settings.warnOnly} />
  </Card>
);

function Deletion(): Part {
  const { name, collection } = useVisit();
  return (
    <Card title="Delete the collection">
      <p>This deletes its {counted(collection.pages, 'page')}, scans, traffic and choices, and cannot be undone.</p>
      <Form action="delete" look="one-line">
        <Input name="name" label={`Type “${name}” to confirm`} autocomplete="off" required />
        <button class="danger">Delete it</button>
      </Form>
    </Card>
  );
}
