import { randomUUID } from 'node:crypto';
import { getPayload, handleEndpoints } from 'payload';
import { ORIGIN, siteConfig } from './config.js';

export { PublishBlockedError, catchUp, indexExisting, testConnection } from 'pageprint/payload';

/** A Payload of its own, with the handler that Next mounts at /api. */
export async function startPayload(options) {
  const logged = [];
  const config = await siteConfig({ ...options, log: (line) => logged.push(JSON.parse(line).msg) });
  const key = randomUUID();
  const payload = await getPayload({ config, key });

  async function rest(method, path, { body, user } = {}) {
    const headers = {
      'content-type': 'application/json',
      ...(user && { authorization: `${user.collection} API-Key ${user.apiKey}` }),
    };
    const request = new Request(`${ORIGIN}/api${path}`, { method, headers, body: JSON.stringify(body) });
    const response = await handleEndpoints({ config, request, payloadInstanceCacheKey: key });
    return { status: response.status, body: await response.json() };
  }

  return { payload, rest, logged };
}
