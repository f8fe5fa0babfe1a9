// WebKit and Firefox, driven over WebDriver. Playwright can drive only its own builds of them.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http/index.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';
import { sizes } from '../browser.js';

const START_MS = 60_000;

export const webkit = {
  name: 'WebKit',
  program: 'WebKitWebDriver',
  flags: ['--host=127.0.0.1'],
  capabilities: {},
  /** The toolbar's buttons would keep the window wider than a phone. */
  furnish(home) {
    const folder = join(home, '.config/gtk-3.0');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'gtk.css'), 'button, entry { min-width: 0; padding: 0; margin: 0; }');
  },
};

export const firefox = {
  name: 'Firefox',
  program: 'geckodriver',
  flags: ['--host=127.0.0.1', '--websocket-port=0'],
  capabilities: {
    'moz:firefoxOptions': {
      args: ['-headless'],
      // Without these, Firefox goes around a proxy that fails, and looks names up by itself.
      prefs: {
        'network.proxy.failover_direct': false,
        'network.proxy.allow_bypass': false,
        'network.dns.disabled': true,
        'network.trr.mode': 5,
      },
    },
  },
  /** Only a pop-up window can be as narrow as a phone. */
  async enter(driver) {
    const first = await driver.getWindowHandle();
    await driver.executeScript(() => void window.open('about:blank', 'phone', 'popup'));
    const popUp = await driver.wait(async () => (await driver.getAllWindowHandles()).find((other) => other !== first), START_MS);
    await driver.switchTo().window(popUp);
  },
};

/** A proxy that hangs up. Browsers call their makers unasked, and those calls end here. */
async function deadEnd() {
  const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const address = `127.0.0.1:${proxy.address().port}`;
  proxy.unref();
  return { proxyType: 'manual', httpProxy: address, sslProxy: address, noProxy: ['127.0.0.1'] };
}

/** A browser with a phone's window and a home of its own, which ends with the test. */
export async function drive(t, { program, flags, capabilities, furnish, enter }) {
  const home = mkdtempSync(join(tmpdir(), 'usher-engine-'));
  furnish?.(home);
  const { PATH, DISPLAY, XAUTHORITY } = process.env;
  const service = new DriverService.Builder(program)
    .setHostname('127.0.0.1')
    .setPort(await findFreePort('127.0.0.1'))
    .addArguments(...flags)
    .setEnvironment({ PATH, DISPLAY, XAUTHORITY, HOME: home, TMPDIR: home, LANG: 'C.UTF-8' })
    .build();
  let driver;
  t.after(async () => {
    try {
      await driver?.quit();
    } finally {
      await service.kill();
      rmSync(home, { recursive: true, maxRetries: 10 });
    }
  });
  const url = await service.start(START_MS).catch((cause) => {
    throw new Error(`${program} did not start: docs/testing.md says what to install`, { cause });
  });
  driver = await WebDriver.createSession(new Executor(new HttpClient(url)), { ...capabilities, proxy: await deadEnd() });
  await enter?.(driver);
  await driver.manage().window().setRect(sizes.phone);
  return driver;
}
