import type { Payload } from './host.js';
import type { Settings } from './options.js';
import { Service } from './service.js';
import { Writer } from './writer.js';

/** One running Payload, and its way to the service. */
export interface Connection {
  payload: Payload;
  settings: Settings;
  service: Service;
  writer: Writer;
}
