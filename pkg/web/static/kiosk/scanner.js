// A barcode scanner acts as a keyboard: it types what it reads, far faster than a person, and presses Enter.
// A party's size is four digits at most, so anything else is a scan. A name or a phone number may be long and quickly
// typed, so in their fields a scan is only an address, which every slip's code is, or a booking's code at a scanner's speed.

const MAX_GAP_MS = 300;
/** A wireless scanner may stall in the middle of a code. */
const MAX_STALL_MS = 2000;
const MAX_TYPED = 4;
const MAX_LENGTH = 1000;
/** No finger types a whole code in this time. */
const MAX_CODE_MS = 350;
/** As a QR code holds it. Digits alone are far more likely a phone number. */
const BOOKING_CODE = /^(?!\d+$)[0-9A-HJKMNP-TV-Z]{8}$/;
const EDITING_KEYS = /^(Backspace|Delete|Tab|Escape|Home|End|Arrow)/;

/** @param {KeyboardEvent} event @param {string} text */
const typingDetails = ({ target }, text) =>
  target instanceof HTMLInputElement && 'detail' in target.dataset && !text.includes('://');

/** @param {(text: string) => void} onScan */
export function listenForScans(onScan) {
  let text = '';
  let firstMs = 0;
  let lastMs = 0;
  /** A scan's first characters land in the field that has the focus, before they can be told from typing. */
  let mendField = () => {};

  /** @param {KeyboardEvent} event */
  function character(event) {
    const { target } = event;
    if (!text) {
      firstMs = event.timeStamp;
      const before = target instanceof HTMLInputElement ? target.value : '';
      mendField = () => {
        if (target instanceof HTMLInputElement) target.value = before;
      };
    }
    text = (text + event.key).slice(-MAX_LENGTH);
    if (text.length > MAX_TYPED && !typingDetails(event, text)) keepFromPage(event);
  }

  /** Or the key would be typed, send the form, or press whichever button has the focus. @param {KeyboardEvent} event */
  function keepFromPage(event) {
    event.preventDefault();
    mendField();
  }

  /** @param {KeyboardEvent} event */
  function enter(event) {
    const read = text;
    text = '';
    const scannedCode = BOOKING_CODE.test(read) && event.timeStamp - firstMs <= MAX_CODE_MS;
    if ((typingDetails(event, read) && !scannedCode) || (read.length <= MAX_TYPED && /^[\d ]*$/.test(read))) return;
    keepFromPage(event);
    onScan(read);
  }

  addEventListener('pointerdown', () => {
    text = '';
  });
  addEventListener('keydown', (event) => {
    const patienceMs = text.length > MAX_TYPED ? MAX_STALL_MS : MAX_GAP_MS;
    if (event.timeStamp - lastMs > patienceMs || EDITING_KEYS.test(event.key)) text = '';
    lastMs = event.timeStamp;
    if (event.key === 'Enter') enter(event);
    else if (event.key.length === 1 && !event.repeat) character(event);
  });
}
