// Words that tell what a sentence does. Each only raises the odds of lines that were found by other means.

/** Something was undone, or gave way to something else. */
export const CHANGES =
  /\b(?:instead|revert\w*|switch\w*|no longer|rolled back|dropp?(?:ed|ing)?|remov\w+|replac\w+|renam\w+|mov(?:e|ed|ing)|migrated?)\b|→|改[用回为為成]|代わり|変更|戻し|되돌|변경/i;

/** The text before a name says that it was given up, as in "instead of", or the text after it, as in "was removed". */
export const GIVES_UP =
  /\b(?:instead of|no longer \w+|(?:replac|revert|dropp|remov|renam|delet)(?:e|ed|ing)?|drop|(?:switched|moved|migrated|changed) (?:\w+ ){0,4}(?:from|off)) (?:the |using )?[*`'"]*$/i;
export const IS_GIVEN_UP =
  /^[*`'"]* (?:→|(?:is|was|has been) (?:now|no longer|gone|replaced|reverted|dropped|removed|renamed))/i;

/** A cause, a fix or a decision is stated. */
export const CONCLUDES =
  /\b(?:fix(?:ed|es)?|root cause|because|solution|the (?:issue|problem|bug) (?:is|was)|decided|now)\b|修[复復正]|原因|解[决決]|수정|원인|해결/i;

/** The user refuses something. */
export const OBJECTS =
  /\b(?:no|not|nope|never|nothing|wait|stop|actually|instead|rather|wrong|revert|undo|but|still|why)\b|n['’]t\b|\bdont\b|[不别別]|ない|違|やめ|아니|말고/i;

/** The user says how things are to be done. */
export const INSTRUCTS =
  /\b(?:always|never|do ?n[o'’]?t|should|must|prefer|want|please|no|not)\b|[要别別请請]|ください|ように|하지 ?마/i;
