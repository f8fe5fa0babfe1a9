// A customer's case: what has been done so far, at any branch, and a note to add.
import { field } from '../lib/dialog.js';
import { t } from '../lib/language.js';
import { html, live, nothing, submitted, ticked, typed } from '../lib/screen.js';
import { actorName } from '../lib/terms.js';
import { dayAndClockOf } from '../lib/time.js';
import { attempt, toast } from '../lib/toast.js';

/** @typedef {import('./note.js').Note} Note */

/** @param {Note} note */
const formOf = (note) => document.getElementById(`case-${note.subject.ticketId}`);

/** @param {Note} note */
export const hasCaret = (note) => Boolean(formOf(note)?.querySelector('textarea:focus, input:focus'));

/** @param {Note} note */
export const scrollTo = (note) => formOf(note)?.scrollIntoView({ block: 'nearest' });

/** @param {Note} note */
async function save(note) {
  if (note.saving) return;
  if (!note.unsaved) return toast(t('desk.thereNothingToSaveYet'));
  await note.save();
  toast(t('desk.caseSaved'));
}

/** @param {Case} found */
const entries = (found) =>
  html`<p><span class="tag ${found.status === 'open' ? 'good' : ''}">${found.status === 'open' ? t('desk.open') : t('desk.closed')}</span> ${found.progress}</p>
    <ul class="rows">
      ${found.entries.map(
        (entry) => html`<li><div>
          <small>${[dayAndClockOf(entry.time), entry.branchName, actorName(entry), entry.progress].filter(Boolean).join(' · ')}</small>
          <p class="note">${entry.note}</p>
        </div></li>`,
      )}
    </ul>`;

/** A case stays open or closed unless this is ticked. @param {Note} note */
function statusTick(note) {
  const { status } = note.writing;
  const wanted = status || (note.papers.value?.case?.status === 'closed' ? 'open' : 'closed');
  /** @param {Event} event */
  const set = (event) => note.write({ status: ticked(event) ? wanted : '' });
  return html`<label class="tick"><input type="checkbox" .checked=${live(Boolean(status))} @change=${set} />${wanted === 'closed' ? t('desk.closeCase') : t('desk.reopenCase')}</label>`;
}

/** @param {Note} note @param {boolean} atWindow whether its ticket is still there */
export function caseView(note, atWindow) {
  const { ticketId, ticketNo } = note.subject;
  const found = note.papers.value?.case;
  /** @param {'note' | 'progress'} name @returns {(event: Event) => void} */
  const keep = (name) => (event) => note.write({ [name]: typed(event) });
  const left = t('desk.hasLeftWindow', { ticketNo });
  return html`<form id="case-${ticketId}" class="card stack" @submit=${submitted(() => attempt(() => save(note)))}>
    <h2>${t('desk.caseOf', { ticketNo })}</h2>
    ${atWindow ? nothing : html`<p class="banner caution">${left}</p>`}
    ${found ? entries(found) : nothing}
    ${field(t('desk.note'), html`<textarea rows="2" maxlength="2000" .value=${live(note.writing.note)} @input=${keep('note')}></textarea>`, t('desk.noteHelp'))}
    ${field(t('desk.progress'), html`<input maxlength="200" .value=${live(note.writing.progress)} @input=${keep('progress')} />`)}
    <div class="row">
      ${statusTick(note)}<span class="grow"></span>
      ${note.unsaved && !atWindow ? html`<button type="button" class="button quiet warn" @click=${() => note.discard()}>${t('desk.discard')}</button>` : nothing}
      <button class="button" aria-disabled=${note.saving}>${t('desk.saveToCase')}</button>
    </div>
  </form>`;
}
