import { anyOf } from "./patterns.ts";

/** What a prompt plainly says about the problem at hand. */
export type StatedOutcome = "solved" | "unsolved";

/** A verdict stands at the start or the end of a prompt; the middle of a long one is pasted text or a new task. */
const EDGE = 200;
const OPENING = 12;

// The patterns see lower case, with the Turkish dotless i as i.
const NOT = "(?:\\bnot|n't|\\b(?:is|does|did|do|has|was)nt|\\bnever|\\bno longer|\\bnothing)";
/** Denials before a bare verb: "doesn't work". Not "this is not work", nor "wouldn't work", which is a guess. */
const DOES_NOT = "\\b(?:(?:does|did|do|will|still|it) ?(?:not|n't|nt)|won't|can't|cannot)";
const FILLER =
  "(?:yet|quite|really|fully|actually|been|seems?|to|be|is|was|got|think|believe|it|that|this|it's|that's)";
const FAILS = "(?:fail|broken|break|crash|error|wrong|hang|throw|bug|tim(?:es|ing) out|red\\b|stuck|slow)";
const INTERJECTIONS =
  "^(?:(?:ok(?:ay)?|yes|yep|yeah|yay|great|nice|cool|good|awesome|perfect|thanks|thank you|finally|and|so|now|ah|oh|well) )*";
const SUBJECT =
  "(?:it|that|this|everything|all|(?:all |the |that |this |your |my )(?:\\w+ ){0,2}\\w+|tests|ci|lint|fix|build|problem|issue|bug)";
const PROBLEM = "(?:error|problem|issue|failure|bug)";

const UNSOLVED = anyOf([
  `${NOT} (?:${FILLER} ){0,3}(?:(?:fix|solv|resolv|work|help)(?:ed|ing)|works|helps|fixes)\\b`,
  `${DOES_NOT} (?:${FILLER} ){0,3}(?:fix|solve|resolve|work|help)\\b|\\bnot work\\??$`,
  `\\bstill (?:\\w+ ){0,3}(?:not\\b|no\\b|\\w+n't|cannot|the same|${FAILS}|happen|there\\b)`,
  `\\bstil+ (?:get|see|show|giv|return)\\w* (?:\\w+ ){0,2}(?:${FAILS}|old\\b)|^(?:but )?now (?:i|we)(?:'m| am| are)? get(?:ting)? (?:an? )?(?:[45]\\d\\d|error)`,
  `\\bsame ${PROBLEM}\\b|\\b${PROBLEM} (?:persists|remains|is back|came back)|\\bno luck\\b|\\bnothing changed\\b|^nope$`,
  `${INTERJECTIONS}(?:but |no )?${SUBJECT}(?:'s| is| are)? (?:broke|broken|fails|failed|failing|crashes)\\b`,
  "\\b(?:fails|failed|failing|broken|broke|crashed) again\\b|\\bunsolved|\\bunresolved|\\bmade it worse",
  "(?:还是|還是|仍然|依然|依旧|依舊|还|還)(?:会|會|有|在)?(?:不行|不对|不對|不能|没|沒|报错|報錯|失败|失敗|一样|一樣|错|錯|存在)",
  "(?:没有?|沒有?|未)(?:解决|解決|修好|修复|修復|成功|生效|效果)|不(?:行|工作|起作用|管用)|(?:一样|一樣|同样|同樣)的(?:报错|報錯|错误|錯誤|问题|問題)",
  "(?:直|治|なお)(?:って(?:い)?(?:ない|ません)|らない|りません)|動(?:かない|きません|いて(?:い)?(?:ない|ません))|解決し(?:て(?:い)?)?(?:ない|ません)",
  "まだ.{0,12}(?:エラー|だめ|ダメ|失敗|落ち)|同じエラー|うまくい(?:かない|きません)|(?:だめ|ダメ)(?:でした|だった|です)",
  "(?:여전히|아직도?|계속) ?.{0,12}(?:안 ?[돼되됩]|에러|오류|실패)|안 ?(?:돼|되네|됩니다|됨|됐|고쳐)|(?:해결|작동|동작)(?:되|하)?지 ?않|같은 (?:에러|오류)",
  "çalişm(?:iyor|adi)|olmadi|olmuyor|düzelmedi|çözülmedi|ayni (?:hata|sorun)|h[aâ]l[aâ] .{0,20}(?:hata|bozuk|sorun)|işe yaramadi",
  "(?:sorun|hata) devam ediyor",
]);

/** In English, only a whole statement counts: "explain why it works" has one inside it, and says nothing. */
const SOLVED = anyOf([
  `${INTERJECTIONS}${SUBJECT} (?:(?:now|all|finally|really|actually) )?(?:works|worked|fixed it|solved it|did it|did the trick)\\b`,
  `${INTERJECTIONS}${SUBJECT}(?:'s| is| are| was)? (?:now |all |finally )?(?:fixed|solved|resolved|working|gone|pass(?:es|ing)? now|green)\\b`,
  `${INTERJECTIONS}(?:works|working|fixed|solved|resolved|passes|passing) (?:now|great|perfectly|fine|like a)`,
  `${INTERJECTIONS}(?:fixed|solved|resolved|works|worked|perfect|excellent(?: work)?|lgtm|all good|looks good)(?: it)?$`,
  `${INTERJECTIONS}(?:thanks|thank you|thx)(?: a lot| so much| very much)?$`,
  "(?:解决|解決|修好|搞定|可以|成功|正常|没问题|沒問題)了|^(?:现在|現在|已经|已經|都|这下|這下)?好了$|^(?:谢谢|謝謝|感谢|感謝|完美)[你您了啦]?$",
  "(?:直|治|なお)(?:った|りました)|動(?:いた|きました)|解決(?:した|しました|です)|できました|うまくい(?:った|きました)|ありがとう(?:ございま[すした]+)?$",
  "해결(?:됐|되었|했|됨)|잘 ?(?:돼|되네|됩니다|된다|작동|동작)|고쳐졌|됐(?:어|다|습|네)|고마워|고맙|감사(?:합니다|해요|$)",
  "çaliş(?:iyor|ti)(?:$| )|düzeldi|çözüldü|işe yaradi|teşekkür(?:ler| ederim)|sağ ?ol$|^(?:\\S+ )?oldu$",
]);

/** A condition, an order or a question: it says nothing of how things stand. */
const REQUEST = anyOf([
  "\\b(?:when|once|until|till|unless|if|whether|make sure|ensure|verify|check|confirm|so that|should|hope|how|must)\\b",
  "[?？]$|^(?:is|does|did|do not|don't|are|can|could|will|would)\\b",
  "如果|的话|的話|之后|之後|以后|以後|了[再就吗嗎没沒后後]|告诉我|告訴我|叫我|通知|确保|確保|确认|確認|是否",
  "たら|れば|場合|か確認|かどうか|ように|ですか|ますか",
  "[되으하]면|는지|도록|경우",
  "\\S(?:inca|ince|unca|ünce|rsa|rse|ğinda|ğinde)\\b| m[iuü]$|emin ol",
]);
const CONDITION =
  /^(?:\w+ )?(?:if|unless|in case|do not|don't (?!think))|\b(?:if|whether) (?:it|that|this|they)\b|如果|的话|的話|場合|たら|[되으하]면/;

/** Words after praise that take it back or move on to something else. */
const RESERVATION = /\b(?:but|however|except)\b|但|不过|不過|けど|しかし|でも|지만|는데|\bama\b|\bfakat\b/;
const TROUBLE_IS_OVER =
  /^no more errors?$|\bno longer (?:fail|crash|break|hang|throw)|n't (?:fail|crash)\w* any ?more|\bstill works\b/;
/** Thanks say that a problem is solved only when they open a prompt. Later on, they are courtesy. */
const THANKS =
  /^(?:\S+ )?(?:thank you|thanks|thx)(?: a lot| so much| very much)?$|^[谢謝感]|ありがとう|고마|고맙|감사|^teşekkür|sağ ?ol/;

/** Code, and words that are only named. */
const QUOTATION = /```[^]*?```|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|「[^」\n]*」/g;

export function statedOutcome(prompt: string): StatedOutcome | undefined {
  const isLong = prompt.length > 2 * EDGE;
  const edges = isLong ? `${prompt.slice(0, EDGE)}\n${prompt.slice(-EDGE)}` : prompt;
  const text = edges.replace(QUOTATION, "…").toLowerCase().replaceAll("’", "'").replace(/i\u0307|ı/g, "i");
  let verdict: StatedOutcome | undefined;
  for (const sentence of text.split(/[.!\n。！]+|(?<=[?？])/)) {
    for (const clause of sentence.split(/[,;:，、；]| - |—/).map((part) => part.trim())) {
      // "Why does it still fail?" is a question, and a complaint all the same.
      const isOrder = REQUEST.test(clause);
      if (TROUBLE_IS_OVER.test(clause) && !RESERVATION.test(clause)) verdict = isOrder ? verdict : "solved";
      else if (UNSOLVED.test(clause) && !CONDITION.test(clause)) verdict = "unsolved";
      else if (isOrder) break;
      else if (SOLVED.test(clause) && !(THANKS.test(clause) && (verdict || text.indexOf(clause) > OPENING))) {
        verdict = RESERVATION.test(clause) ? undefined : "solved";
      } else if (verdict === "solved" && RESERVATION.test(clause)) verdict = undefined;
    }
  }
  // Praise before a long text is a step to the next problem.
  return isLong && verdict === "solved" ? undefined : verdict;
}

/** Stands between a question of the agent's and the user's answer, in the prompt that they are stored as. */
export const ANSWER_MARK = " → ";

const DENIED_SUCCESS = new RegExp(
  `\\b(?:(?:work(?:s|ing)?|pass(?:es|ing)?) now|fixed|solved|resolved|(?:fix|solve|resolve) (?:it|the \\w+))\\?${ANSWER_MARK}no\\b`,
  "i",
);

/** The user's own words in a prompt that answers a call. */
export function withoutQuestions(prompt: string): string {
  return prompt.split("\n").map((line) => line.split(ANSWER_MARK).at(-1)).join("\n");
}

/** "Does it work now? → No" is a complaint, though neither half is one. */
export function verdictOnQuestion(prompt: string): StatedOutcome | undefined {
  return DENIED_SUCCESS.test(prompt.slice(0, 10 * EDGE)) ? "unsolved" : undefined;
}
