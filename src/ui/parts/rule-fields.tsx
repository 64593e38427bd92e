import type { RuleQuery } from '../../client/inputs.js';
import { useVisit } from '../visit.js';
import { METHOD_NAMES, ruleInWords } from '../wording.js';
import { Notice, type Part } from './basics.js';
import { Input, Select, ThresholdSlider } from './forms.js';

/** The style sheet shows only the field that the chosen method uses. */
export const RuleFields = ({ rule }: { rule: Required<RuleQuery> }): Part => (
  <div class="rule">
    <Select name="method" label="Method" value={rule.method} options={Object.entries(METHOD_NAMES)} />
    <ThresholdSlider value={rule.threshold} />
    <Input
      name="minSegments"
      label="Equal segments needed"
      type="number"
      min={1}
      max={10_000}
      value={rule.minSegments}
    />
    <Input
      name="maxWeightDistance"
      label="Weight distance below"
      type="number"
      min={0}
      max={1}
      step="any"
      value={rule.maxWeightDistance}
    />
  </div>
);

/** Says so if the view is under another rule than the collection's own. */
export function TrialNotice(): Part {
  const { rule, ruleInForce, places } = useVisit();
  if (Object.keys(rule).length === 0) return <></>;
  const own = places.here(Object.fromEntries(Object.keys(rule).map((name) => [name, null])));
  return (
    <Notice>
      On trial here, and not saved: two pages are duplicates if {ruleInWords(ruleInForce)}.{' '}
      <a href={own}>End the trial</a>
    </Notice>
  );
}
