// What the tests of the back office do again and again.
import { gone, press, sees } from './rig.js';

export const setting = (office, path) => office.locator(`[id="${path}"]`);

export async function turnTo(office, name) {
  await office.getByRole('link', { name, exact: true }).click();
  await sees(office, 'h1', name);
}

export async function save(office) {
  await press(office, 'Save');
  await gone(office, '.save-bar');
}

/** Reloads, and says whether the browser asked first. The rig takes any other such question for a fault. */
export async function reload(office) {
  const context = office.context();
  const usual = context.listeners('dialog');
  let asked = false;
  context.removeAllListeners('dialog');
  context.on('dialog', (dialog) => {
    asked = dialog.type() === 'beforeunload';
    dialog.accept();
  });
  await office.reload();
  context.removeAllListeners('dialog');
  for (const listener of usual) context.on('dialog', listener);
  return asked;
}

/** Writes reach the server, and a Wi-Fi sign-in page comes back in place of their answers, until the result is called. */
export async function loseAnswers(office, address) {
  let losing = true;
  await office.route(address, async (route) => {
    if (!losing || route.request().method() === 'GET') return route.fallback();
    await route.fetch();
    return route.fulfill({ contentType: 'text/html', body: '<p>Sign in to the Wi-Fi</p>' });
  });
  return () => {
    losing = false;
  };
}

/** Holds a branch's saves back until the result is called. */
export async function holdSaves(office) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await office.route('**/branches/*', async (route) => {
    if (route.request().method() === 'PUT') await released;
    return route.fallback();
  });
  return release;
}
