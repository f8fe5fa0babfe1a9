// Asks again for the page's script or style sheet, for as long as it fails to load. The server puts this into the page.
{
  const FIRST_RETRY_MS = 500;
  const MAX_RETRY_MS = 15_000;
  const missing = new Set();
  let tries = 0;

  // The policy stays in this block, so nothing else on the page can name a script.
  /** @typedef {{createScriptURL: (address: string) => string}} Policy */
  const { trustedTypes } = /** @type {{trustedTypes?: {createPolicy: (name: string, rules: Policy) => Policy}}} */ (window);
  /** @type {Policy} */
  const asItIs = { createScriptURL: (address) => address };
  const policy = trustedTypes?.createPolicy('retry', asItIs) ?? asItIs;

  const tell = () => document.getElementById('retrying')?.toggleAttribute('hidden', missing.size === 0);

  /** A browser remembers a module's failure by its address, so each try has a fragment of its own. @param {string} address */
  const script = (address) =>
    Object.assign(document.createElement('script'), { type: 'module', src: policy.createScriptURL(`${address}#${tries}`) });

  /** @param {string} href */
  const sheet = (href) => Object.assign(document.createElement('link'), { rel: 'stylesheet', href });

  /** @param {Element} failed @param {string} address @param {(address: string) => HTMLElement} ask */
  const askAgain = (failed, address, ask) => {
    missing.add(address);
    tell();
    const waitMs = Math.min(FIRST_RETRY_MS * 2 ** tries++, MAX_RETRY_MS) * (0.5 + Math.random() / 2);
    setTimeout(() => {
      const next = ask(address);
      next.onload = () => missing.delete(address) && tell();
      failed.replaceWith(next);
    }, waitMs);
  };

  /** @param {Event} event */
  const onError = ({ target }) => {
    if (target instanceof HTMLScriptElement) askAgain(target, target.src.split('#')[0], script);
    if (target instanceof HTMLLinkElement && target.rel === 'stylesheet') askAgain(target, target.href, sheet);
  };
  addEventListener('error', onError, true);
  addEventListener('DOMContentLoaded', tell);
}
