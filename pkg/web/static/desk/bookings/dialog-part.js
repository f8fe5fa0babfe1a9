import { Fetched } from '../../lib/states.js';

/** A dialog is drawn again when one of its fields changes, and not with the page. @param {HTMLDialogElement | undefined} dialog */
export const redrawDialog = (dialog) => dialog?.querySelector('form')?.dispatchEvent(new Event('input'));

/** A fetched value that a dialog shows. @template T @extends {Fetched<T>} */
export class DialogPart extends Fetched {
  /** @type {HTMLDialogElement | undefined} */
  dialog;

  /** @override */
  async reload() {
    await super.reload();
    redrawDialog(this.dialog);
  }
}
