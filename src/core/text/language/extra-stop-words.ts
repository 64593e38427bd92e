/** Function words that the lists of the stopword package lack. */
export const EXTRA_STOP_WORDS: Record<string, string> = {
  af: `dan deur hierdie indien meer moet of ook oor soos tot uit wanneer wees word`,
  el: `από αυτής αυτά είχε ένα ένας έναν ενός έχει έχουν ή ήταν μας μέσα μέχρι μια μία μιας μόνο μου μπορεί όλα όλες
    όλοι οποία οποίο οποίος όπου όταν πιο πολύ πρέπει πριν σας σου στα στις στους τη τις τους χωρίς`,
  en: `above across again against almost along already although always among anyone anything around away became
    become behind below beside cannot does doing done down during either else enough even ever every everyone
    everything few further having hers herself however its itself just least less let may mine myself near neither
    no nobody none nor not nothing off often once one onto others ours ourselves own per perhaps quite rather shall
    she so someone something theirs themselves therefore though thus toward towards unless until upon us via when
    whenever whereas whether whom whose why will within without yes yet yours yourself aren't can't couldn't didn't
    doesn't don't hadn't hasn't haven't isn't shouldn't wasn't weren't won't wouldn't`,
  es: `algo algunos ante antes aquí así aunque cada como cuando desde donde dos durante ella ellos entre era es esa
    ese eso esta estas este esto estos está están fue ha han hasta hay le les mi mucho muy más nada ni no nos otra
    otro otros para pero porque puede qué se ser si sin sobre son su sus sólo también tiene todo todos un una uno
    ya`,
  et: `ainult ehk enne ka kes kuid kuna mille mitte need neid nende nagu ning olema olla peab pärast saab selles
    sest tema vaid veel võib või üle`,
  eu: `ala baino bada behar daude den diren duen gisa`,
  fa: `آن آنها است او ای این بود بودن بین خود دارد دارند دو دیگر شد شده شما شود شوند کرد کردن کرده کند کنند کنید ما
    من می میشود میکند نیست ها های هر هست هستند همه همچنین یا یک`,
  fi: `eikä ettei ilman jos joita joiden koska kaikki me minä mikä mitä ne niin nyt olla olisi siitä sinä tämä tässä
    te vaan vai vaikka vielä älä`,
  fr: `ainsi alors après aussi autre autres avant bien car chaque chez comme depuis donc dont elles encore entre
    fait jusqu lors lorsqu lorsque moins peu peut plus puis quand si sous tous tout toute toutes très vers`,
  ga: `aige atá bhfuil bhí cé má más níl nuair seo sin tá`,
  gl: `algún cada como máis onde sen só todo xa`,
  hi: `अगर क्या क्यों गई गए जाता जाती जाना तथा मैं रही सकती हम हूँ हूं`,
  hy: `այդպես այլև ամեն ապա արդյոք բայց եթե երբ թե կարող մասին միայն շատ ոչ պետք չէ չի չեն`,
  it: `ancora dopo essere fare già molto ogni oppure però poi può possono quando senza solo sempre stata fra viene
    vengono`,
  ja: `あなた あります いただく いたします ください ございます それら できます わたし 私 的`,
  ko: `것은 것을 것이 것입니다 대한 된다 됩니다 또는 수 않는 않습니다 없는 없습니다 위한 위해 입니다 있는 있습니다
    통해 하는 한다 합니다 했다 했습니다`,
  lt: `buvo bus būti gali jo jos jų kurie šio šis ši turi yra`,
  lv: `es jūs kad kas ko kura kurš mēs nav šī šis šo tas tie to viņa viņš`,
  mr: `असल्यास किंवा करीता मध्ये परंतु साठी`,
  my: `က ကို ခု ခဲ့ တယ် တွေ ထား နဲ့ နေ ပါ ဖြစ် များ မှ မှာ ရဲ့ ရှိ သည် သော`,
  nb: `ein eit frå ho ikkje kor korleis kva kvar noko nokre berre vart vere vert må`,
  nl: `alle alleen elk elke jullie mag moeten onze waar welke werden wordt zoals zullen`,
  sk: `ak aké bol bola boli bolo by byť iba je keď ktorá ktoré ktorých len medzi môže môžete nie podľa sme som ste
    sú táto tejto tento tiež toto už všetky`,
  th: `คุณ ฉัน เธอ พวก สามารถ ไม่ได้ ได้รับ หรือไม่ เหล่านี้ นี่ นั่น ครับ ค่ะ`,
  uk: `буде тому цього через які якщо`,
  ur: `آپ اب اپنا اپنی اپنے اس اسے اگر ان انہوں انہیں بعد بھی بہت تھا تھیں جا جاتا جب جس جو دیا رہا ساتھ سے کا کچھ
    کر کرنے کو کیا گا گیا لیکن لیے مگر میں نہ نہیں نے وہ ہم ہوتا یا`,
  vi: `đây đến họ một tôi trong về`,
  zh: `一个 一些 一种 上 下 不是 也是 为了 人们 什么 从 他们 以 以及 但 但是 你们 其 其中 其他 可 可以 可能
    因为 因此 如 如果 它 它们 将 就是 已经 并且 您 我们 或者 所 所以 所有 才 是否 没有 然后 由 由于 而 而且 能
    自己 被 要 让 这个 这些 这样 这种 那些 通过 则 却 后 给 一個 一種 來 個 們 則 卻 嗎 對 將 已經 幾 後 從
    我們 他們 你們 它們 於 時 會 沒有 為 為了 因為 然後 由於 給 與 著 該 說 誰 讓 這 這個 這些 這樣 這種 通過
    還 並 並且 什麼`,
};
