// The script of the web page. Every view works without it.
import { guardForms, resetHiddenFaults, showShare, takeDrops } from './forms.js';
import { leaveIfSignedOut } from './history.js';
import { takeShortcuts } from './keys.js';
import { filterAsTyped, poll } from './live.js';
import { expireNotices } from './notices.js';
import { linkPanes } from './panes.js';

document.querySelectorAll<HTMLFormElement>('form[data-filter]').forEach(filterAsTyped);
document.querySelectorAll<HTMLFormElement>('form[enctype]').forEach(takeDrops);
document.querySelectorAll<HTMLInputElement>('input[type=range]').forEach(showShare);
document.querySelectorAll('.rule').forEach(resetHiddenFaults);
document.querySelectorAll('.panes').forEach(linkPanes);
expireNotices();
guardForms();
takeShortcuts();
leaveIfSignedOut();
poll();
