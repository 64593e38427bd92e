// What the HTML standard's parsing and rendering rules say of each element, as far as text is concerned.

export const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const VOID = names(
  'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr',
);

/** Chromium stops nesting elements here. */
export const DEEPEST_NESTING = 512;

export const FRAME = names('html head body');

/** Before the body has started, these do not start it. */
export const HEAD_CONTENT = names('base link meta noframes noscript script style template title');

export const HEADINGS = names('h1 h2 h3 h4 h5 h6');

/** Their start ends an open paragraph. */
export const ENDS_PARAGRAPH = names(`address article aside blockquote center dd details dialog dir div dl dt fieldset
  figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search section
  summary table ul xmp`);

/** Their edges end a line of text. */
export const BLOCKS = new Set([...ENDS_PARAGRAPH, ...names('caption legend tbody td tfoot th thead tr')]);

/** Nothing inside them is read as the page's text. */
export const UNREAD = names(`applet audio button canvas datalist iframe noembed noframes object rp rt script
  select style svg template textarea title video annotation annotation-xml`);

export const CONTROLS = names('button input select textarea');

export const FOREIGN = names('svg math');

/** In SVG or MathML, these show that the closing tag was forgotten. */
export const ENDS_FOREIGN = names(
  'blockquote br center dd div dl dt h1 h2 h3 h4 h5 h6 hr img li ol p pre span table ul',
);

/** HTML inside them is at home, although they are in SVG or MathML. */
export const HTML_ISLANDS = names('foreignobject desc title mtext annotation-xml');

/** An end tag inside one of these cannot close anything outside it. */
export const SCOPES = names('caption object table td template th');

export const TABLE_PARTS = names('caption table tbody td tfoot th thead tr');

export const ROW_HOLDERS = names('table tbody tfoot thead tr');

interface ImpliedEnd {
  closes: string[];
  /** The search for an element to close stops at these. */
  within: string[];
}

const CELL: ImpliedEnd = { closes: ['td', 'th'], within: ['table'] };
const SECTION: ImpliedEnd = { closes: ['caption', 'tbody', 'tfoot', 'thead', 'tr', 'td', 'th'], within: ['table'] };
const DEFINITION: ImpliedEnd = { closes: ['dd', 'dt'], within: ['dl', 'table'] };
const RUBY: ImpliedEnd = { closes: ['rb', 'rp', 'rt'], within: ['ruby'] };
const CONTROL: ImpliedEnd = { closes: ['select'], within: ['table'] };

/** The open elements that a start tag closes, because their end tags may be left out. */
export const IMPLIED_ENDS = new Map<string, ImpliedEnd>([
  ['a', { closes: ['a'], within: ['table'] }],
  ['button', { closes: ['button'], within: ['table'] }],
  ['li', { closes: ['li'], within: ['ul', 'ol', 'menu', 'table'] }],
  ['tr', { closes: ['caption', 'tr', 'td', 'th'], within: ['table'] }],
  ['td', CELL],
  ['th', CELL],
  ['tbody', SECTION],
  ['tfoot', SECTION],
  ['thead', SECTION],
  ['dd', DEFINITION],
  ['dt', DEFINITION],
  ['rb', RUBY],
  ['rp', RUBY],
  ['rt', RUBY],
  ['input', CONTROL],
  ['select', CONTROL],
]);
