// Compiles CSS selectors into steps that can be decided at an element's start tag.
import { AttributeAction, SelectorType, isTraversal, parse } from 'css-what';
import type { AttributeSelector, PseudoSelector, Selector } from 'css-what';
import type { Attributes } from '../html/attributes.js';

/** What is known of an element at its start tag. */
export interface SelectorSubject {
  name: string;
  attributes: Attributes;
  /** Its place among its parent's elements, from 1. */
  position: number;
  positionOfType: number;
  /** Whether it matches an earlier step. */
  matches(step: number): boolean;
}

type Test = (subject: SelectorSubject) => boolean;

type Combinator = 'descendant' | 'child' | 'adjacent' | 'sibling';

/** A compound selector such as `p.note`, and how it relates to the one on its left. It refers only to earlier steps. */
export interface Step {
  tests: Test[];
  after?: { step: number; combinator: Combinator };
}

/** Every step is tried on every element, so their number bounds the cost of a selector. */
const MOST_STEPS = 64;
const DEEPEST_NESTING = 8;

const COMBINATORS = new Map<SelectorType, Combinator>([
  [SelectorType.Descendant, 'descendant'],
  [SelectorType.Child, 'child'],
  [SelectorType.Adjacent, 'adjacent'],
  [SelectorType.Sibling, 'sibling'],
]);

const LOOKS_AHEAD = /^(?:has|empty|contains|(?:last|only|nth-last)-(?:child|of-type))$/;
const ELEMENT_NAME = /^[\p{L}_][\p{L}\p{N}_:.-]*$/u;

/** Why a selector is invalid or unsupported, or nothing if it can be used. */
export function selectorProblem(selector: string): string | undefined {
  try {
    compileSelector(selector, []);
    return undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return error.message;
    throw error;
  }
}

/** Appends a selector list's steps. An element matches the list if it matches one of the steps that are returned. */
export function compileSelector(selector: string, steps: Step[]): number[] {
  const before = steps.length;
  const lastSteps = compileList(parseList(selector), steps, 0);
  if (steps.length - before > MOST_STEPS) throw new SyntaxError(`it has more than ${MOST_STEPS} parts`);
  return lastSteps;
}

function parseList(selector: string): Selector[][] {
  if (selector.trim() === '') throw new SyntaxError('it is empty');
  try {
    return parse(selector);
  } catch (error) {
    throw new SyntaxError(`it is not a CSS selector (${(error as Error).message.trim()})`);
  }
}

function compileList(list: Selector[][], steps: Step[], nesting: number): number[] {
  if (nesting > DEEPEST_NESTING) throw new SyntaxError(`its brackets are more than ${DEEPEST_NESTING} deep`);
  return list.map((tokens) => {
    let step: Step = { tests: [] };
    const finishStep = (): number => {
      if (step.tests.length === 0) throw new SyntaxError('a combinator needs an element on both of its sides');
      return steps.push(step) - 1;
    };
    for (const token of tokens) {
      if (isTraversal(token)) {
        const combinator = COMBINATORS.get(token.type);
        if (combinator === undefined) throw new SyntaxError('the only combinators are a space, >, + and ~');
        step = { tests: [], after: { step: finishStep(), combinator } };
      } else step.tests.push(testOf(token, steps, nesting));
    }
    return finishStep();
  });
}

function testOf(token: Selector, steps: Step[], nesting: number): Test {
  if ('namespace' in token && token.namespace !== null) throw new SyntaxError('namespaces are not supported');
  switch (token.type) {
    case SelectorType.Universal:
      return () => true;
    case SelectorType.Tag: {
      if (!ELEMENT_NAME.test(token.name)) throw new SyntaxError(`"${token.name}" is not an element's name`);
      const name = token.name.toLowerCase();
      return (subject) => subject.name === name;
    }
    case SelectorType.Attribute:
      return attributeTest(token);
    case SelectorType.Pseudo:
      return pseudoClassTest(token, steps, nesting);
    default:
      throw new SyntaxError("a pseudo-element holds none of the page's text");
  }
}

function attributeTest({ name, action, value, ignoreCase }: AttributeSelector): Test {
  const attribute = name.toLowerCase();
  const fold = (text: string): string => (ignoreCase === true ? text.toLowerCase() : text);
  const fits = valueTest(action, fold(value));
  return ({ attributes }) => {
    const actual = attributes.get(attribute);
    return actual !== undefined && fits(fold(actual));
  };
}

function valueTest(action: AttributeAction, wanted: string): (actual: string) => boolean {
  switch (action) {
    case AttributeAction.Exists:
      return () => true;
    case AttributeAction.Equals:
      return (actual) => actual === wanted;
    case AttributeAction.Hyphen:
      return (actual) => actual === wanted || actual.startsWith(`${wanted}-`);
    case AttributeAction.Element:
      return (actual) => wanted !== '' && actual.includes(wanted) && actual.split(/[ \t\n\f\r]+/).includes(wanted);
    case AttributeAction.Start:
      return (actual) => wanted !== '' && actual.startsWith(wanted);
    case AttributeAction.End:
      return (actual) => wanted !== '' && actual.endsWith(wanted);
    case AttributeAction.Any:
      return (actual) => wanted !== '' && actual.includes(wanted);
    case AttributeAction.Not:
      throw new SyntaxError('!= is not CSS; write :not([name="value"])');
  }
}

function pseudoClassTest({ name, data }: PseudoSelector, steps: Step[], nesting: number): Test {
  if (LOOKS_AHEAD.test(name)) {
    throw new SyntaxError(`:${name} depends on what follows an element's start tag, and pages are read in one pass`);
  }
  if (Array.isArray(data) && (name === 'not' || name === 'is' || name === 'where')) {
    const lastSteps = compileList(data, steps, nesting + 1);
    return (subject) => lastSteps.some((step) => subject.matches(step)) !== (name === 'not');
  }
  if (typeof data === 'string' && (name === 'nth-child' || name === 'nth-of-type')) {
    const isCounted = positionTest(data);
    return (subject) => isCounted(name === 'nth-child' ? subject.position : subject.positionOfType);
  }
  if (data === null && name === 'first-child') return (subject) => subject.position === 1;
  if (data === null && name === 'first-of-type') return (subject) => subject.positionOfType === 1;
  if (data === null && name === 'root') return (subject) => subject.name === 'html';
  throw new SyntaxError(`:${name}${data === null ? '' : '()'} is not supported`);
}

/** Reads the An+B notation of CSS Syntax, section 6. */
function positionTest(formula: string): (position: number) => boolean {
  const written = formula.trim().toLowerCase();
  const plain = written === 'odd' ? '2n+1' : written === 'even' ? '2n' : written;
  if (/^[+-]?\d+$/.test(plain)) return (position) => position === Number(plain);
  const parts = /^([+-]?)(\d*)n(?:\s*([+-])\s*(\d+))?$/.exec(plain);
  if (parts === null) throw new SyntaxError(`"${formula}" is not a position such as 3, odd or 2n+1`);
  const stride = Number(parts[1] + (parts[2] || '1'));
  const first = parts[4] ? Number(parts[3] + parts[4]) : 0;
  return (position) => position === first || ((position - first) % stride === 0 && (position - first) / stride > 0);
}
