/** What a search can be narrowed by. */

export type { FilterTest, FilterValues } from "./filter.ts";
export { FILTERS, type Filters, type GivenFilter, givenFilters, isThisProject } from "./table.ts";
export { filesNamed } from "./file.ts";
