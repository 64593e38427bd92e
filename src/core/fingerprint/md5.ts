import { hash } from 'node:crypto';

/** Lower-case hex MD5 of a text's UTF-8. It names content; nothing here relies on it for security. */
export const md5 = (text: string | Uint8Array): string => hash('md5', text, 'hex');
