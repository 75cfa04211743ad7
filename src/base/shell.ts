/** The syntax in which commands are printed. */
export type Shell = "posix" | "powershell";

/** Quotes one word so that nothing in it expands. */
export function quote(word: string, shell: Shell): string {
  if (/^[\w/][\w/.-]*$/.test(word)) return word;
  // PowerShell also takes typographic single quotes as quotes.
  if (shell === "powershell") return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A line that runs `command` in `folder`, or in `fallback` if that is gone, and otherwise not at all. */
export function inFolder(folder: string | null | undefined, command: string, shell: Shell, fallback?: string): string {
  if (!folder) return command;
  const [first, second] = [folder, fallback].map((name) => name && quote(name.replace(/^-/, "./-"), shell));
  if (shell === "posix") return `cd ${first}${second ? ` 2>/dev/null || cd ${second}` : ""} && ${command}`;
  const enter = (name: string): string => `Set-Location -LiteralPath ${name}; if ($?) { ${command} }`;
  return second ? `if (Test-Path -LiteralPath ${first}) { ${enter(first!)} } else { ${enter(second)} }` : enter(first!);
}

/**
 * The same line, safe to pipe into the shell. PowerShell decodes a program's output in the console's code page, where
 * `café` may become `caf├⌐`, so there the line is sent in ASCII and unescapes itself.
 */
export function forPipe(line: string, shell: Shell): string {
  if (shell === "posix" || !/[^ -~]/.test(line)) return line;
  const escaped = line.replace(/[^ -~]|\\/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `Invoke-Expression ([regex]::Unescape(${quote(escaped, shell)}))`;
}
