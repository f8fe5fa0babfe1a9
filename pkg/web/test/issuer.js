// The oidc-provider package on loopback, as it comes: its own login and consent pages, and the standard's defaults.
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

export const publicClient = { client_id: 'usher-staff', token_endpoint_auth_method: 'none' };
export const secretClient = { client_id: 'usher-secret', client_secret: 'a secret: with+odd/letters%' };

const HOUR_SECONDS = 3600;

export class Issuer {
  accounts = new Map();
  /** Makes every request fail. */
  down = false;

  /** The hall needs this address before it starts, and the provider needs the hall's, so `serve` comes later. */
  async listen() {
    this.server = createServer().listen(0, '127.0.0.1').unref();
    await once(this.server, 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
  }

  /** @param clients each with its redirect_uris */
  serve(clients) {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    this.provider = new Provider(this.url, {
      clients,
      jwks: { keys: [privateKey.export({ format: 'jwk' })] },
      cookies: { keys: [randomUUID()] },
      claims: { openid: ['sub'], profile: ['name', 'groups'], email: ['email'] },
      ttl: Object.fromEntries(['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'].map((kind) => [kind, HOUR_SECONDS])),
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...this.accounts.get(sub) }) }),
    });
    this.provider.use(async (context, next) => {
      if (this.down) {
        context.status = 503;
        return;
      }
      await next();
      // Its pages would fetch a font from an outside host.
      if (typeof context.body === 'string') context.body = context.body.replace(/@import url\(.*?\);/g, '');
    });
    this.server.on('request', this.provider.callback());
  }

  /** Makes an account, and gives its login. */
  account(name, ...groups) {
    const login = randomUUID();
    this.accounts.set(login, { name, groups });
    return login;
  }

  async expire(code) {
    const { adapter } = this.provider.AuthorizationCode;
    await adapter.upsert(
      code,
      { ...(await adapter.find(code)), exp: Math.floor(Date.now() / 1000) - HOUR_SECONDS },
      HOUR_SECONDS,
    );
  }
}

/** Goes through the provider's pages. It takes any password. */
export async function logIn(page, login) {
  await page.getByPlaceholder('Enter any login').fill(login);
  await page.getByPlaceholder('and password').fill('any');
  await page.getByRole('button', { name: 'Sign-in' }).click();
  await page.getByRole('heading', { name: 'Authorize' }).waitFor();
  await page.getByRole('button', { name: 'Continue' }).click();
}
