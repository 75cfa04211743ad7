// Words that tell what a sentence does. Each only raises the odds of lines that were found by other means.

/** A reply says that something was undone. */
export const CHANGED = /\b(?:switched|reverted|rolled back|undid|removed|dropped|replaced|instead)\b/i;

/** A line of a long prompt that a person wrote, and did not paste. */
export const SPEAKS = /\b(?:I|me|my|you|we|[Pp]lease|btw)\b/;

/** The text before a name says that it was given up, as in "instead of", or the text after it, as in "was removed". */
export const GIVES_UP =
  /\b(?:instead of|no longer \w+|(?:replac|revert|dropp|remov|renam|delet)(?:e|ed|ing)?|drop|(?:switched|moved|migrated|changed) (?:\w+ ){0,4}(?:from|off)) (?:the |using )?[*`'"]*$/i;
export const IS_GIVEN_UP =
  /^[*`'"]* (?:→|(?:from \S+ )?to \d|(?:is|was|has been) (?:now|no longer|gone|replaced|reverted|dropped|removed|renamed))/i;

/** A cause, a fix, a decision or a change is stated. */
export const DECIDES =
  /\b(?:fix(?:ed|es)?|root cause|because|solution|the (?:issue|problem|bug) (?:is|was)|decided|now|instead|no longer|(?:revert|switch|drop|remov|replac|renam)\w*|moved)\b|→|修[复復正]|原因|解[决決]|改[用回为為成]|変更|수정|원인|해결|변경/i;

/** The user refuses something. */
export const OBJECTS =
  /\b(?:no|not|nope|never|nothing|wait|stop|actually|instead|rather|wrong|revert|undo|but|still|why)\b|n['’]t\b|\bdont\b|[不别別]|ない|違|やめ|아니|말고/i;

/** The user says how things are to be done. */
export const INSTRUCTS =
  /\b(?:always|never|do ?n[o'’]?t|should|must|prefer|want|please|no|not)\b|[要别別请請]|ください|ように|하지 ?마/i;
