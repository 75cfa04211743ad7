import { fileURLToPath } from "node:url";

/** The checkout. */
export const ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** Runs a program to its end and returns its output. What it says on stderr is passed on. */
export async function command(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const { code, stdout } = await new Deno.Command(program, { cwd: ROOT, stderr: "inherit", ...options, args }).output();
  if (code !== 0) throw new Error(`${[program, ...args].join(" ")} ended with exit code ${code}`);
  return new TextDecoder().decode(stdout);
}
