// Reworded sentences beside their sources.
import type { Child } from 'hono/jsx';
import type { Rewording, Rewrite } from '../../contract/answers.js';
import { counted } from '../../util/figures.js';
import { shareInWords } from '../wording.js';
import { Badge, Card, Notice, type Part } from './basics.js';
import { Meter } from './charts.js';
import { PageName, type NamedPage } from './names.js';

const OPEN_SENTENCES = 3;

export const RewritesGap = ({ gap }: { gap: string | undefined }): Part => (
  <>{gap !== undefined && <Notice tone="warn">Rewrites may be missing. {gap}</Notice>}</>
);

export const RewriteBadge = ({ rewrite }: { rewrite: Rewording }): Part => (
  <Badge tone="warn">{rewrite.translated ? 'Translated' : 'Reworded'}</Badge>
);

export function SentencePairs({ rewrite, names }: { rewrite: Rewording; names: [own: string, source: string] }): Part {
  const pairs = rewrite.passages.map(({ excerpt, matchExcerpt = 'Your key may not read this page.' }) => (
    <dl class="pair">
      {[excerpt, matchExcerpt].map((sentence, side) => (
        <div>
          <dt>{names[side]}</dt>
          <dd dir="auto">{sentence}</dd>
        </div>
      ))}
    </dl>
  ));
  return (
    <div>
      {pairs.slice(0, OPEN_SENTENCES)}
      {pairs.length > OPEN_SENTENCES && (
        <details>
          <summary>{counted(pairs.length - OPEN_SENTENCES, 'more sentence')}</summary>
          {pairs.slice(OPEN_SENTENCES)}
        </details>
      )}
    </div>
  );
}

interface RewritesProps {
  rewrites: Rewrite[];
  /** What the checked text is called. */
  subject: 'draft' | 'page';
  named?: (rewrite: Rewrite) => NamedPage;
  compare: (rewrite: Rewrite, label: string) => Child;
}

export const RewritesCard = ({ rewrites, subject, named = (page) => page, compare }: RewritesProps): Part => (
  <Card title={`Says what ${counted(rewrites.length, 'stored page')} ${rewrites.length === 1 ? 'says' : 'say'}`}>
    <ol class="rewrites">
      {rewrites.map((rewrite, i) => (
        <li id={`rewrite-${i + 1}`}>
          <span class="flag">R{i + 1}</span>
          <PageName page={named(rewrite)} />
          <div class="tools">
            <RewriteBadge rewrite={rewrite} />
            <Meter share={rewrite.coverage} text={`${shareInWords(rewrite.coverage)} of the ${subject}`} />
            {compare(rewrite, `R${i + 1}`)}
          </div>
          <SentencePairs
            rewrite={rewrite}
            names={[`This ${subject}`, subject === 'draft' ? 'Its source' : 'The other page']}
          />
        </li>
      ))}
    </ol>
  </Card>
);
