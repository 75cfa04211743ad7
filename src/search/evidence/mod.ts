/** From the best passages to the lines that answer the question. */

export { Evidence } from "./gather.ts";
export { packHits } from "./pack.ts";
export { type Quotation, weigh } from "./weigh.ts";
export { cutIntoStretches } from "./stretches.ts";
