// Forms and their fields. A form that was refused comes back as it was filled in, with the cause at its field.
import { createContext, useContext, type Child, type PropsWithChildren } from 'hono/jsx';
import { SIMILARITY_FLOOR } from '../../core/match/similarity.js';
import { percent } from '../../util/figures.js';
import { faultsIn } from '../failure.js';
import { searchOf } from '../places.js';
import { useVisit, type Refusal } from '../visit.js';
import { capitalised } from '../wording.js';
import type { Part } from './basics.js';

const FormContext = createContext<{ action: string; refusal?: Refusal }>({ action: 'filter' });

interface FormProps {
  action: string;
  /** The view that takes it, if not this one. */
  to?: string;
  /** Fields that the visitor does not see. */
  values?: Record<string, string>;
  confirm?: string;
  hasFile?: boolean;
  look?: string;
}

export function Form({
  action,
  to,
  values = {},
  confirm,
  hasFile,
  look,
  children,
}: PropsWithChildren<FormProps>): Part {
  const { places, refusal, session } = useVisit();
  return (
    <form
      method="post"
      action={to === undefined ? places.here({ do: action }) : to + searchOf({ do: action })}
      enctype={hasFile ? 'multipart/form-data' : undefined}
      class={look}
      data-confirm={confirm}
    >
      <HiddenFields values={{ [session.formField]: '', ...values }} />
      <FormContext.Provider value={{ action, refusal: refusal?.action === action ? refusal : undefined }}>
        {children}
      </FormContext.Provider>
    </form>
  );
}

export const HiddenFields = ({ values }: { values: Record<string, string | number> }): Part => (
  <>
    {Object.entries(values).map(([name, value]) => (
      <input type="hidden" name={name} value={value} />
    ))}
  </>
);

interface Labelled {
  name: string;
  label: Child;
  hint?: Child;
}

interface Control {
  attributes: Record<string, string | boolean | undefined>;
  /** What the refused form held. */
  typed: string | undefined;
  wrap: (control: Child) => Part;
}

function useControl({ name, label, hint }: Labelled): Control {
  const { action, refusal } = useContext(FormContext);
  const id = `${action}-${name}`;
  const fault = faultsIn(refusal?.cause ?? '').find(({ field }) => field === name)?.fault;
  const describedBy = [hint && `${id}-hint`, fault && `${id}-fault`].filter(Boolean).join(' ');
  return {
    attributes: {
      ...{ id, name, 'aria-describedby': describedBy || undefined },
      ...(fault !== undefined && { 'aria-invalid': 'true', autofocus: true }),
    },
    typed: refusal?.sent.typed(name),
    wrap: (control) => (
      <div class="field" data-field={name}>
        <label for={id}>{label}</label>
        {control}
        {hint && (
          <p class="hint" id={`${id}-hint`}>
            {hint}
          </p>
        )}
        {fault && (
          <p class="fault" id={`${id}-fault`}>
            {capitalised(fault)}
          </p>
        )}
      </div>
    ),
  };
}

interface InputProps extends Labelled {
  value?: string | number;
  type?: 'text' | 'search' | 'number' | 'password' | 'file';
  inputmode?: 'url';
  placeholder?: string;
  autocomplete?: string;
  required?: boolean;
  multiple?: boolean;
  min?: number;
  max?: number;
  step?: 'any';
  'aria-keyshortcuts'?: string;
}

export function Input({ name, label, hint, value, type = 'text', ...others }: InputProps): Part {
  const { attributes, typed, wrap } = useControl({ name, label, hint });
  const shown = type === 'password' || type === 'file' ? undefined : (typed ?? value);
  return wrap(<input type={type} value={shown} autocapitalize="off" spellcheck={false} {...attributes} {...others} />);
}

type TextAreaProps = Labelled & { value?: string; rows?: number; placeholder?: string; isCode?: boolean };

export function TextArea({ value = '', rows = 3, placeholder, isCode, ...labelled }: TextAreaProps): Part {
  const { attributes, typed, wrap } = useControl(labelled);
  const look = isCode ? { class: 'code', spellcheck: false, autocapitalize: 'off' as const } : { dir: 'auto' };
  // HTML drops a line end that follows the start tag.
  return wrap(
    <textarea rows={rows} placeholder={placeholder} {...look} {...attributes}>{`\n${typed ?? value}`}</textarea>,
  );
}

export function Select({ value = '', options, ...labelled }: Labelled & { value?: string; options: string[][] }): Part {
  const { attributes, typed, wrap } = useControl(labelled);
  return wrap(
    <select {...attributes}>
      {options.map(([option, text]) => (
        <option value={option} selected={option === (typed ?? value)}>
          {text}
        </option>
      ))}
    </select>,
  );
}

/** `confirm` is asked if the form is sent with the box no longer ticked. */
export function Checkbox({
  value = false,
  confirm,
  ...labelled
}: Labelled & { value?: boolean; confirm?: string }): Part {
  const { attributes, typed, wrap } = useControl(labelled);
  return wrap(
    <input
      type="checkbox"
      checked={typed === undefined ? value : typed !== ''}
      data-confirm={value ? confirm : undefined}
      {...attributes}
    />,
  );
}

export const FINEST_THRESHOLD_STEP = 0.0001;

export function ThresholdSlider({ value }: { value: number }): Part {
  const { attributes, typed, wrap } = useControl({ name: 'threshold', label: 'Least similarity' });
  const shown = Number(typed || value);
  // A slider would move a finer threshold, set through the API, to its nearest step.
  const step = Number(shown.toFixed(2)) === shown ? 0.01 : FINEST_THRESHOLD_STEP;
  return wrap(
    <div class="slider">
      <input type="range" min={SIMILARITY_FLOOR} max={1} step={step} value={shown} {...attributes} />
      <output aria-hidden="true">{percent(shown)}</output>
    </div>,
  );
}

/** Fields that few need. They are open after a refusal, which may be theirs. */
export function More({ label, isOpen, children }: PropsWithChildren<{ label: string; isOpen?: boolean }>): Part {
  const { refusal } = useContext(FormContext);
  return (
    <details class="more" open={isOpen === true || (refusal !== undefined && !refusal.cause.startsWith('url:'))}>
      <summary>{label}</summary>
      <div class="fields">{children}</div>
    </details>
  );
}

export const SearchInput = ({ value }: Pick<InputProps, 'value'>): Part => (
  <Input name="search" label="Search" type="search" value={value} placeholder="A title or an address" />
);
