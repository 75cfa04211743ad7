// Imported first by each worker. Libraries look up variables of their own in `process.env`, which Deno would refuse
// with an error; here they find them unset.
import process from "node:process";
import { grantedVariables } from "../grants.ts";

const variables = grantedVariables().map((name) => [name, Deno.env.get(name)]);
process.env = Object.fromEntries(variables.filter(([, value]) => value !== undefined));
