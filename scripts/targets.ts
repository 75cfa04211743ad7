/** The platforms that a release has an executable for, with Deno's name for each. */
export const TARGETS: Record<string, string> = {
  "linux-x86_64": "x86_64-unknown-linux-gnu",
  "linux-aarch64": "aarch64-unknown-linux-gnu",
  "macos-x86_64": "x86_64-apple-darwin",
  "macos-aarch64": "aarch64-apple-darwin",
  "windows-x86_64": "x86_64-pc-windows-msvc",
  "windows-aarch64": "aarch64-pc-windows-msvc",
};

export function executableName(target: string): string {
  return `claude-remind-${target}${target.startsWith("windows") ? ".exe" : ""}`;
}
