const ERROR_PAGE = /\/(?:404|50x)\.html$|^https?:\/\/[^/]+\/(?:404\/?|(?:40[13]|50[023])\.html)$/;

/** The files by which a search engine's console learns who owns a site. */
const PROOF_OF_OWNERSHIP = /^https?:\/\/[^/]+\/(?:google|yandex_)[\da-f]{16}\.html$/;

/** A built site has these among its files. They are meant to be short, and for no page to link to them. */
export const isServicePage = (url: string | null): boolean =>
  url !== null && (ERROR_PAGE.test(url) || PROOF_OF_OWNERSHIP.test(url));
