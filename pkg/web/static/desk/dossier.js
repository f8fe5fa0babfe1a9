// What is known of the ticket at the window: its papers, its case and its history.
import { timeline } from '../lib/history.js';
import { t } from '../lib/language.js';
import { rowButton } from '../lib/roll.js';
import { html, nothing, repeat } from '../lib/screen.js';
import { problem } from '../lib/states.js';
import { caseView, hasCaret } from './case.js';
import { askToCorrect } from './correct.js';
import { usesVisits } from './uses.js';
import { visitView } from './visit.js';

/** @param {unknown} value */
const answerText = (value) => (typeof value === 'boolean' ? (value ? t('page.yes') : t('page.no')) : String(value));

/** @param {Papers} papers */
function papersView({ checklist, confirmed, draft }) {
  if (!checklist && !draft) return nothing;
  const state = confirmed ? t('desk.confirmedByCustomer') : t('desk.notConfirmed');
  return html`<section class="card stack">
    <div class="row spread"><h2>${t('desk.papers')}</h2>${checklist && html`<span class="tag ${confirmed ? 'good' : ''}">${state}</span>`}</div>
    ${checklist && html`<ul class="bullets">${checklist.items.map((item) => html`<li>${item.text}</li>`)}</ul>`}
    ${draft && html`<dl class="facts">${draft.answers.map(({ label, value }) => html`<dt>${label}</dt><dd>${answerText(value)}</dd>`)}</dl>`}
  </section>`;
}

/** @param {import('./post.js').Post} post */
function aboutCurrent(post) {
  const { open, current, scene } = post;
  if (!open) return nothing;
  const { papers } = open.note;
  const ticket = current && post.detailsOf(current);
  const correct =
    ticket && usesVisits(scene.branch) ? rowButton(t('desk.correct'), ticket, () => askToCorrect(post, ticket)) : nothing;
  return html`<div class="stack">
    ${problem(papers.failure, () => papers.reload())}${papers.value && papersView(papers.value)}
    <section class="card stack"><div class="row spread"><h2>${t('desk.historyOf', { ticketNo: current?.ticketNo })}</h2>${correct}</div>${open.dossier.view(({ history }) => timeline(history, scene.branch))}</section>
  </div>`;
}

/** A form stays while it has text or the caret, also when its ticket has left. @param {import('./post.js').Post} post */
export function dossierView(post) {
  const { open, notes } = post;
  notes.closeAllBut((note) => note === open?.note || hasCaret(note));
  const hasCase = Boolean(open?.note.papers.value && open.dossier.value?.ticket.userId);
  const forms = repeat(
    [...notes.open.values()].filter((note) => note !== open?.note || hasCase || note.unsaved || hasCaret(note)),
    (note) => note.subject.ticketId,
    (note) =>
      caseView(
        note,
        post.held.some(({ ticketId }) => ticketId === note.subject.ticketId),
      ),
  );
  return html`${visitView(post.scene.branch, open?.dossier.value?.ticket)}<div class="dossier">${aboutCurrent(post)}${forms}</div>`;
}
