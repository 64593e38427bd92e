import { FetchFailure, type FailureKind } from './transport.js';

/** By the error's code. Its message is never shown, as it may quote a header. */
const CAUSES: [RegExp, FailureKind, string][] = [
  [/^(ENOTFOUND|ENODATA|EAI_NONAME|EAI_NODATA)$/, 'lasting', 'there is no such host'],
  [/^EAI_/, 'passing', "the host's name could not be looked up just now"],
  [/^ECONNREFUSED$/, 'passing', 'the connection was refused'],
  [/^(EHOSTUNREACH|EHOSTDOWN|ENETUNREACH|ENETDOWN|EADDRNOTAVAIL)$/, 'passing', 'the host cannot be reached'],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, 'passing', 'timed out: the host did not take the connection'],
  [/^(ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_SOCKET)$/, 'passing', 'the connection was closed before an answer came'],
  [/^UND_ERR_HEADERS_OVERFLOW$/, 'lasting', "the answer's headers are too large"],
  [/^(UND_ERR_INVALID_ARG|UND_ERR_NOT_SUPPORTED)$/, 'lasting', 'a header of the request cannot be sent as it is'],
  [/^(UND_ERR_DESTROYED|UND_ERR_CLOSED)$/, 'passing', 'pageprint is shutting down'],
  [/^(HPE_|HTTPParserError$)/, 'lasting', 'the answer is not valid HTTP'],
  [/^ERR_SSL_WRONG_VERSION_NUMBER$/, 'lasting', 'the server does not speak https on this port; try http'],
];

const CERTIFICATE_FAULTS: [RegExp, string][] = [
  [/^CERT_HAS_EXPIRED$/, 'has expired'],
  [/^CERT_NOT_YET_VALID$/, 'is not valid yet'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'is for another host'],
  [/SELF_SIGNED/, 'is self-signed'],
  [/^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/, 'has an unknown issuer, or lacks its intermediate certificate'],
  [/CERT|^INVALID_(CA|PURPOSE)$|^PATH_LENGTH_EXCEEDED$/, 'is not trusted'],
];

function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'unknown';
  return 'code' in error && typeof error.code === 'string' ? error.code : error.name;
}

/** For an error that came before the answer's head. */
export function failureOf(error: unknown): FetchFailure {
  if (error instanceof FetchFailure) return error;
  const code = codeOf(error);
  const cause = CAUSES.find(([codes]) => codes.test(code));
  if (cause !== undefined) return new FetchFailure(cause[1], cause[2]);
  if (code.startsWith('ERR_SSL_')) return new FetchFailure('lasting', `no secure connection could be agreed (${code})`);
  const fault = CERTIFICATE_FAULTS.find(([codes]) => codes.test(code))?.[1];
  if (fault === undefined) return new FetchFailure('passing', `the request failed (${code})`);
  const fix = 'to trust a private authority, name its PEM file in NODE_EXTRA_CA_CERTS';
  return new FetchFailure('lasting', `the server's certificate ${fault} (${code}); ${fix}`);
}
