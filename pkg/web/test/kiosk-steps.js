// What a visitor does at a kiosk whose clock the test holds.
import { sees } from './rig.js';

export async function openKiosk(kiosk, hall) {
  await kiosk.clock.install();
  await kiosk.goto(hall.address('kiosk', `#key=${await hall.key('kiosk')}`));
  await sees(kiosk, '.code');
  return kiosk;
}

/** Long enough after the last tap not to be its second half. */
export async function tap(kiosk, name) {
  const button = kiosk.getByRole('button', { name });
  await button.waitFor();
  await kiosk.clock.fastForward(700);
  await button.click();
}

/** Real key presses, stamped as a scanner's are, however busy this machine is. */
export async function type(kiosk, keys, gapMs = 5) {
  const session = await kiosk.context().newCDPSession(kiosk);
  const start = Date.now();
  for (const [index, key] of [...keys].entries()) {
    const timestamp = (start + index * gapMs) / 1000;
    const [text, windowsVirtualKeyCode] = { Enter: ['\r', 13], Backspace: ['', 8] }[key] ?? [key];
    await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key, text, windowsVirtualKeyCode, timestamp });
    await session.send('Input.dispatchKeyEvent', { type: 'keyUp', key, timestamp });
  }
}

export const scan = (kiosk, text) => type(kiosk, [...text, 'Enter']);
