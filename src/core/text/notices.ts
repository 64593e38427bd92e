// How sites say, in the common languages, that a page is missing or withheld. Each is tested on `plainWords`.

/** In lower case, without accents on Latin letters, and with one space for all that is no letter or digit. */
export const plainWords = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=[a-z])\p{M}+|['’]/gu, '')
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();

/** Phrases are patterns, with commas between them. */
const anyOf = (phrases: string): string => `(?:${phrases.trim().replace(/\s*,\s*/g, '|')})`;

/** At the start of a Latin word, so that endings may follow. */
const mention = (phrases: string): RegExp => new RegExp(`(?<![a-z])${anyOf(phrases)}`, 'u');

/** The words that stand around "not found" and name no subject. */
const FILLER = anyOf(`404, error, http, o+ps, whoops, uh, oh, sorry, we, the, this, that, page, file, url, content,
  product, article, post, item, requested, you, youre, are, were, looking, for, was, is, it, fehler, hoppla, u+ps, leider,
  die, diese, dieses, dieser, ist, ce, este, seite, wurde, produkt, artikel, erreur, oups, desole, la, cette, produit, lo, sentimos, esta, pagina,
  producto, errore, questa, prodotto, erro, a, produto, fout, deze, bład, strona, strony, sidan, siden, side, sivua,
  chyba, stranka, sayfa, halaman, trang, az, oldal, ошибка, страница, товар, помилка, сторінку, сторінка, η, σελίδα,
  الصفحة, הדף, העמוד, 抱歉, エラー`);

const MISSING = anyOf(`not found, nothing (?:was )?found, (?:cannot|cant|could not|couldnt) (?:be found|find),
  (?:does not|doesnt|no longer) exists?, no longer available, nicht mehr verfugbar, nest plus disponible, ya no esta disponible, nicht gefunden, konnte nicht gefunden werden, nichts gefunden, existiert nicht,
  introuvable, non trouvee?, nexiste (?:pas|plus), no encontrad[ao], no se (?:ha encontrado|encontro|encuentra), no existe,
  non trovat[ao], non esiste, nao (?:foi )?encontrad[ao], niet gevonden, bestaat niet, nie (?:została )?znalezion[ao],
  nie istnieje, hittades inte, kunde inte hittas, (?:blev |ble )?ikke fun[dn]et, ei loytynyt, nenalezena,
  nebyla nalezena, bulunamadı, tidak ditemukan, khong tim thay, nem talalhato, nu a fost gasita, не найден[ао]?,
  не знайдено, не знайдена, δεν? βρέθηκε, غير موجودة, לא נמצא, (?:お探しの)?ページ[がは]見つかりません(?:でした)?,
  (?:页面|頁面|网页|網頁)(?:未找到|不存在), (?:找不到|未找到)(?:页面|頁面|网页|網頁), 페이지를 찾을 수 없습니다`);

/** It says that and no more. */
export const NOT_FOUND = new RegExp(
  `^(?:(?:${FILLER} )*${MISSING}(?: ${FILLER})*|(?:${FILLER} )*404(?: ${FILLER})*)$`,
  'u',
);

const SIGN_IN_PHRASES = `log ?[io]n(?![a-z]), sign ?in(?![a-z]), anmeld(?:en|ung), einloggen, connexion, se connecter, iniciar sesion,
  accedi, iniciar sessao, inloggen, logowanie, zaloguj sie, logga in, logg? inn?d?, kirjaudu, prihlaseni,
  giris yap, вход(?!\\S), войти, авторизация, ログイン, 登录, 登入, 로그인`;

export const LOGIN =
  mention(`${SIGN_IN_PHRASES}, (?:log|sign)\\S* in(?![a-z]), passwor[dt], member, subscriber, mitglied,
  angemeldet, melden sie sich, mot de passe, connectez, contrasena, inicia sesion, senha, wachtwoord, hasł, losenord, парол,
  パスワード, 密码, 비밀번호`);

/** A link's label, or a part of its address, that signs out and says little else. */
export const SIGN_OUT = new RegExp(
  `^(?:(?:wp|do|user|customer|account|session|member|sso|saml|auth) )?${anyOf(`(?:log|sign) ?(?:me )?(?:out|off),
    end ?session, abmeld(?:en|ung), ausloggen, deconnexion, se deconnecter, cerrar sesion, salir, sair, terminar sessao,
    esci, disconnetti, uitloggen, afmelden, wyloguj(?: sie)?, logga? u[td], kirjaudu ulos, odhlasit(?: se)?,
    c[ıi]k[ıi]s(?: yap)?, выйти, выход, ログアウト, 退出(?:登录)?, 登出, 로그아웃`)}(?: (?:all|now|user|confirm))?$`,
  'u',
);

const ACCOUNT_PHRASES = `${SIGN_IN_PHRASES}, log ?out, sign ?(?:up|out), o?auth, sso, passwor[dt], regist(?:er|ration|rieren|ro),
  (?:my)?account, konto, compte, cuenta, conta, cart, basket, checkout, wishlist`;

/** In the address of a page that is each visitor's own. */
export const ACCOUNT = mention(`${anyOf(ACCOUNT_PHRASES)}(?![a-z])`);

/** That a page is not for everyone. */
export const WALL = mention(`(?:members|subscribers) only, only (?:available )?(?:for|to) (?:members|subscribers),
  nur fur (?:mitglieder|abonnenten), reserve aux (?:membres|abonnes), solo para (?:miembros|suscriptores), 会員限定`);

/** It asks to sign in, and no more. */
export const SIGN_IN = new RegExp(
  `^(?:please |you must |you need to )?${anyOf(`log ?in, sign ?in, members only, einloggen, se connecter,
    iniciar sesion, inloggen, ログイン, 登录, 로그인`)}(?: required| to (?:continue|read|view|see|your account).*)?$`,
  'u',
);

export const CHALLENGE = mention(`^just a moment$, ^attention required$, ^one more step$, ^bot verification$,
  ^human verification$, ^robot check$, ^ddos guard$, pardon our interruption, checking (?:your browser|if the site),
  (?:you are|youre) (?:not )?(?:a )?(?:human|bot|robot)$, are you (?:a )?(?:human|bot|robot)$, verifying your (?:browser|connection),
  kein (?:bot|roboter) (?:sind|bist), (?:sie|du) ein mensch (?:sind|bist), browser wird (?:uber|ge)pruft,
  netes pas un (?:ro)?bot, vous etes (?:un )?humain, verification de votre navigateur, no eres un (?:ro)?bot,
  eres (?:un )?humano, non (?:sei|sia) un (?:ro)?bot, nao e um robo, geen (?:ro)?bot bent, nie jestes (?:ro)?botem,
  вы не робот, проверка браузера, ロボットではない, 人机验证`);

export const MAINTENANCE = mention(`maintenance, wartung, mantenimiento, manutenzione, manutencao, onderhoud, konserwac,
  przerwa techniczna, prace techniczne, underhall, vedlikehold, vedligehold, huolto, udrzb, bakım, техническ\\S+ (?:работ|обслуж),
  технічн\\S+ робот, メンテナンス, 维护, 維護, 점검`);

/** That it is away for a while. */
export const ABSENCE = mention(`be (?:right )?back, back (?:soon|shortly|online), check back, come back, try again,
  unavailable, offline, (?:down|closed) for, undergoing, (?:gleich|bald|kurze) wieder, spater (?:noch|erneut|wieder),
  nicht (?:erreichbar|verfugbar), de retour, revenons, revenez, reessaye, indisponi, volve(?:re)?mos, vuelv[ae],
  no (?:esta )?disponible, torn(?:iamo|eremo), riprova, non (?:e )?disponibile, volta(?:re)?mos, (?:zo|snel) (?:weer|terug),
  niet (?:bereikbaar|beschikbaar), wracamy, niedostepn, snart til+ba[kg], недоступ, скоро верн, попробуйте позже,
  しばらく, ご利用いただけません, 稍后, 稍後, 잠시 후`);

/** A heading that says both, or needs no more. */
export const OUTAGE = mention(`(?:down for|under|undergoing) (?:\\S+ )?maintenance$, ^maintenance (?:mode|in progress)$,
  ^(?:(?:well|we will) )?(?:be )?(?:right back|back (?:soon|shortly))$, ^(?:well|we will) be back$,
  (?:site|service) (?:is )?(?:temporarily )?(?:unavailable|offline)$,
  ^wartungsmodus$, ^wir sind (?:gleich|bald) wieder (?:da|fur sie da|zuruck)$, site (?:est )?en maintenance,
  ^maintenance en cours$, (?:sitio|web|estamos) en mantenimiento, sito in manutenzione, (?:site|estamos) em manutencao,
  site (?:is )?in onderhoud, ^przerwa techniczna$, сайт на (?:техническом )?обслуживании, メンテナンス中, 维护中, 維護中, 점검 중`);
