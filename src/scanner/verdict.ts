/** What a prompt plainly says about the problem at hand. */
export type Verdict = "solved" | "unsolved";

/** A verdict stands at the start or the end of a prompt; the middle of a long one is pasted text or a new task. */
const EDGE = 200;
const OPENING = 12;

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"));
}

const NOT = "(?:\\bnot|n't|\\b(?:is|does|did|do|has|was)nt|\\bnever|\\bno longer)";
const FAILS = "(?:fail|broken|break|crash|error|wrong|hang|throw|bug)";

const UNSOLVED = anyOf(
  `${NOT} (?:(?:yet|quite|really|fully|actually|been|seem|seems|to|be) ){0,3}(?:fix|solv|resolv|work|help)`,
  `\\bstill (?:\\w+ ){0,3}(?:not\\b|no\\b|\\w+n't|cannot|the same|${FAILS}|happen|there\\b)`,
  "\\bsame (?:error|problem|issue|failure|bug)\\b|\\bno luck\\b|\\bnothing (?:changed|works|worked)\\b",
  `\\b(?:it|that|this|build|tests?)(?:'s| is| are)? (?:broke|broken|fails|failed|failing|crashes)\\b`,
  "\\b(?:fails|failed|failing|broken|broke|crashed) again\\b|\\bunsolved|\\bunresolved|\\bmade it worse",
  "(?:还是|還是|仍然|依然|依旧|依舊|还|還)(?:会|會|有|在)?(?:不行|不对|不對|不能|没|沒|报错|報錯|失败|失敗|一样|一樣|错|錯)",
  "(?:没有?|沒有?|未)(?:解决|解決|修好|修复|修復|成功|生效|效果)|不(?:行|工作|起作用|管用)|(?:一样|一樣|同样|同樣)的(?:报错|報錯|错误|錯誤|问题|問題)",
  "(?:直|治|なお)(?:って(?:い)?(?:ない|ません)|らない|りません)|動(?:かない|きません|いて(?:い)?ない)|解決し(?:て(?:い)?)?(?:ない|ません)",
  "まだ.{0,12}(?:エラー|だめ|ダメ|失敗|落ち)|同じエラー|うまくい(?:かない|きません)|(?:だめ|ダメ)(?:でした|だった|です)",
  "(?:여전히|아직도?|계속) ?.{0,12}(?:안 ?[돼되됩]|에러|오류|실패)|안 ?(?:돼|되네|됩니다|됨|됐|고쳐)|(?:해결|작동|동작)(?:되|하)?지 ?않|같은 (?:에러|오류)",
  "çalışm(?:ıyor|adı)|olma(?:dı)|olmuyor|düzelmedi|çözülmedi|aynı (?:hata|sorun)|h[aâ]l[aâ] .{0,20}(?:hata|bozuk|sorun)|işe yaramadı",
);

const SOLVED = anyOf(
  "\\b(?:that|this|it|everything|all)(?: \\w+)? (?:works|worked|fixed it|solved it|did it|did the trick)\\b",
  "\\b(?:works|working|fixed|solved|resolved|passes|passing|pass|green) now\\b|\\bworks (?:great|perfectly|fine|like a)",
  "\\b(?:it|that|this|problem|issue|bug|error)(?:'s| is| was)? (?:now )?(?:fixed|solved|resolved|working|gone)\\b",
  "^(?:\\w+ )?(?:fixed|solved|resolved|works|worked|perfect|lgtm|all good|looks good|all green)(?: it)?$",
  "^(?:\\w+ )?(?:thanks|thank you|thx)(?: a lot| so much| very much)?$",
  "(?:解决|解決|修好|搞定|可以|成功|正常|好|没问题|沒問題)了|^(?:谢谢|謝謝|感谢|感謝|完美)",
  "(?:直|治|なお)(?:った|りました)|動(?:いた|きました)|解決(?:した|しました|です)|できました|うまくい(?:った|きました)|ありがとう",
  "해결(?:됐|되었|했|됨)|잘 ?(?:돼|되네|됩니다|된다|작동|동작)|고쳐졌|됐(?:어|다|습|네)|고마워|고맙|감사",
  "çalış(?:ıyor|tı)|düzeldi|çözüldü|işe yaradı|teşekkür|sağ ?ol|^(?:\\S+ )?oldu$",
);

/** A condition, an order or a question: it says nothing of how things stand. */
const REQUEST = anyOf(
  "\\b(?:when|once|until|unless|if|whether|make sure|ensure|verify|check|confirm|so that|should|hope|how|get it)\\b",
  "[?？]$|^(?:is|does|did|do not|don't|are|can|could|will|would)\\b",
  "如果|的话|的話|之后|之後|以后|以後|了[再就吗嗎没沒后後]|告诉我|告訴我|叫我|通知|确保|確保|确认|確認|是否",
  "たら|れば|場合|か確認|かどうか|ように|ですか|ますか",
  "[되으하]면|는지|도록|경우",
  "\\S+(?:ınca|ince|unca|ünce|rsa|rse|ğında|ğinde)\\b| m[ıiuü]$|emin ol",
);

/** Words after praise that take it back or move on to something else. */
const RESERVATION = /\b(?:but|however|except)\b|但|不过|不過|けど|しかし|でも|지만|는데|\bama\b|\bfakat\b/;
const TROUBLE_IS_OVER = /\bno longer (?:fail|crash|break|hang|throw)|n't (?:fail|crash)\w* any ?more|\bstill works\b/;

export function verdictOf(prompt: string): Verdict | undefined {
  const edges = prompt.length > 2 * EDGE ? `${prompt.slice(0, EDGE)}\n${prompt.slice(-EDGE)}` : prompt;
  const text = edges.toLowerCase().replaceAll("’", "'").replaceAll("i̇", "i");
  let verdict: Verdict | undefined;
  for (const sentence of text.split(/[.!\n。！]+|(?<=[?？])/)) {
    for (const clause of sentence.split(/[,;，、；]| - |—/).map((part) => part.trim())) {
      // "Why does it still fail?" is a question, and a complaint all the same.
      const isRequest = REQUEST.test(clause);
      if (TROUBLE_IS_OVER.test(clause) && !RESERVATION.test(clause)) verdict = isRequest ? verdict : "solved";
      else if (UNSOLVED.test(clause) && !isConditional(clause)) verdict = "unsolved";
      else if (isRequest) break;
      else if (SOLVED.test(clause) && !(isThanks(clause) && (verdict || text.indexOf(clause) > OPENING))) {
        verdict = RESERVATION.test(clause) ? undefined : "solved";
      } else if (verdict === "solved" && RESERVATION.test(clause)) verdict = undefined;
    }
  }
  return verdict;
}

function isConditional(clause: string): boolean {
  return /^(?:\w+ )?(?:if|unless|in case|do not|don't)\b|\b(?:if|whether) (?:it|that|this|they)\b|如果|的话|的話|場合|たら|[되으하]면/
    .test(clause);
}

/** Thanks say that a problem is solved only when they open a prompt. Later on, they are courtesy. */
function isThanks(clause: string): boolean {
  return /thank|thx|谢|謝|ありがとう|고마|고맙|감사|teşekkür|sağ ?ol/.test(clause);
}
