// What is left to do, as far as a plan or a closing reply says it. Current models keep no todo list.

const CODE_BLOCK = /^\s*```[^]*?^\s*```/gm;
const LIST_ITEM = /^(?:[-*+]|\d+[.)]) +/;
const HEADING = /^#{1,6} +|^\*\*[^*]+\*\*:?$/;
const STEP_HEADING = /^#{2,6} +(?:\d|(?:step|phase|task|part) )/i;
const SAYS_OPEN =
  /\b(?:remain(?:s|ing)|still (?:needs?|open|to|fail\w*)|not yet|(?:ha(?:ve|s)|did)(?: not|n't)|could(?: not|n't)|left to do|next steps?|follow-ups?|to-?dos?|you(?:'ll| will)? need to)\b/i;

function linesOf(markdown: string): string[] {
  return markdown.replace(CODE_BLOCK, "").split(/\r?\n/).filter((line) => line.trim());
}

function plain(line: string): string {
  return line.replace(/^#+ +|^[-*+] +(?:\[ \] )?|\*\*/g, "").trim();
}

/** A plan's steps: its unticked boxes, or else its numbered headings, or else its outermost items and subheadings. */
export function stepsOf(plan: string): string[] {
  const lines = linesOf(plan);
  const forms = [
    /^\s*[-*+] \[ \] /,
    STEP_HEADING,
    /^(?:\d+[.)]|#{3}) /,
    /^[-*+] (?!\[x\])|^## /i,
    /^(?!#|[-*+] \[x\])/i,
  ];
  const steps = forms.map((form) => lines.filter((line) => form.test(line))).find((found) => found.length > 0);
  return steps?.map((line) => plain(line.trim())) ?? [];
}

/** The sentences of a reply that name unfinished work, the items under a heading that does, and a closing question. */
export function looseEndsIn(reply: string): string[] {
  const lines = linesOf(reply);
  let isInList = false;
  return lines.flatMap((line, at) => {
    if (isInList && LIST_ITEM.test(line.trim())) return plain(line.trim());
    isInList = SAYS_OPEN.test(line) && (HEADING.test(line) || line.endsWith(":"));
    const isOpen = (sentence: string): boolean =>
      SAYS_OPEN.test(sentence) || (at === lines.length - 1 && /[?？]$/.test(sentence));
    return isInList || line.startsWith("|") ? [] : plain(line).split(/(?<=[.?!]) +(?=\p{Lu})/u).filter(isOpen);
  });
}
