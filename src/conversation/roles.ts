// What a program is run for. One that no row names has no role: it is no check and no remedy, and may change anything.

import { lastName } from "../base/mod.ts";
import { anyOf } from "./patterns.ts";

export type Role = "view" | "check" | "build" | "install" | "format" | "generate" | "commit" | "change";

/** Each pattern is for the start of a program's name and arguments. The first row that matches counts. */
const PROGRAMS: [Role, RegExp[]][] = [
  ["change", [
    /rm|rmdir|mv|cp|ln|tee|patch|chmod|mkdir|touch|p?kill|killall|(?:sed|perl|awk|yq) (?:\S+ )*?(?:-[a-z]*i\S*|--in-?place\S*)/,
    /find .* -(?:delete|exec(?:dir)? (?!grep|cat|ls|wc|head)\S+)|sort (?:\S+ )*-o/,
  ]],
  ["view", [
    /cd|pushd|popd|pwd|ls|tree|find|fd|stat|file|du|df|which|type|command -v|man|ps|lsof|pgrep|env$|printenv|date|sleep/,
    /cat|head|tail|less|nl|sed|awk|[ef]?grep|rg|wc|sort|uniq|cut|tr|jq|yq|diff|cmp|xxd|od|echo|printf|column|comm/,
    /true|:|test|\[|set|export|read|basename|dirname|realpath|readlink|uname|whoami|(?:Get|Select)-\w+/,
    /git (?:status|diff|log|show|grep|blame|reflog|ls-\w+|rev-\w+|merge-base|check-ignore|describe|shortlog|cat-file)/,
    /git (?:branch|remote|tag)(?: -[arv]+| --(?:show-current|list).*)*$|git config --(?:get|list)\S*/,
    /(?:git|gh) \w+ (?:view|list|status|diff|checks)|(?:docker|kubectl) (?:ps|logs|get|describe|inspect)/,
    /\S+ (?:\w+ )?(?:--version|--help)|\S+ (?:version|status|help)$|go (?:env|doc|list)|p?npm (?:ls|view)/,
  ]],
  ["commit", [/git (?:commit(?!.* --dry-run)|cherry-pick|revert|(?:merge|rebase) --continue)/]],
  ["change", [/git [a-z-]+/]],
  ["check", [/(?:prettier|black|rustfmt|ruff format|(?:cargo|deno|mix) (?:fmt|format)) (?:\S+ )*--check\S*/]],
  ["format", [
    /(?:prettier|eslint|biome|ruff|stylelint|markdownlint\S*|golangci-lint|rubocop) (?:\S+ )*(?:--write|--fix|-w)/,
    /(?:gofmt|gofumpt|goimports) (?:\S+ )*-w|black|isort|rustfmt|(?:ruff|dprint|golangci-lint) (?:format|fmt)/,
  ]],
  ["check", [
    /pytest|unittest|jest|vitest|mocha|rspec|phpunit|ctest|tox|bats|(?:playwright|cypress) (?:test|run)|node --test/,
    /(?:vue-)?tsc|mypy|pyright|eslint|oxlint|biome (?:check|lint|ci)|ruff|flake8|pylint|rubocop|shellcheck|stylelint/,
    /golangci-lint|staticcheck|markdownlint\S*|actionlint|pre-commit run/,
  ]],
  ["install", [/(?:pip3?|uv pip|gem|brew|apt(?:-get)?|pod|playwright) install|go mod (?:tidy|download)|yarn$/]],
  ["generate", [/(?:prisma|sqlc|buf|drizzle-kit) generate|protoc/]],
  ["build", [/gcc|g\+\+|clang|javac|ninja|cmake|xcodebuild|(?:vite|next|docker|nix) build|make(?: -\S+)*$/]],
];
const RULES = PROGRAMS.map(([role, patterns]) => [role, new RegExp(`^(?:${anyOf(patterns).source})(?= |$)`)] as const);

/** Programs that take the name of a task, as in `pnpm --filter cart test:unit`. */
const TASK_RUNNER =
  /^(?:p?npm|yarn|bun|deno|go|cargo|mix|make|just|task|mise|turbo|nx|rake|rails|mvnw?|gradlew?|dotnet|swift|zig|flutter|composer|bundle|uv|poetry)$/;
/** A task goes by the words of its name, so `format:check` is a check, and `lint:fix` formats. */
const TASKS: [Role, RegExp][] = [
  ["change", /\b(?:deploy|publish|release|clean|reset|drop|delete|remove|uninstall)\b/],
  ["format", /\b(?:lint|check|format)\W+fix\b|^(?:format|fmt)$/],
  ["check", /\b(?:tests?|spec|e2e|lint|check|type-?check|vet|clippy|verify|credo|dialyzer)\b/],
  ["install", /^(?:install|i|ci|add|sync|get|deps\.get)$/],
  ["generate", /\b(?:generate|gen|codegen)\b/],
  ["build", /\b(?:build|compile)\b/],
];

/** What only starts the program after it. */
const LAUNCHER = new RegExp(
  "^(?:(?:sudo|env|time|nice|nohup|xargs|g?timeout|npx|bunx|uvx|python[\\d.]* -m|(?:uv|poetry|pipenv) run|bun x|" +
    "(?:p?npm|yarn|bundle|mise) (?:exec|dlx))(?: (?:-\\S*|\\w+=\\S*|\\d\\S*|\\{\\}))* )+",
);
const GIT_OPTIONS = /^git(?: -[Cc] \S+| --[\w-]+(?:=\S+)?)+(?= )/;

/** A program as the tables see it: `git add _` for `sudo /usr/bin/git -C api add "a b"`. */
function plainForm(words: string[]): string {
  const line = words.map((word) => /^\S{1,200}$/.test(word) ? word : "_").slice(0, 40).join(" ");
  return line.replace(LAUNCHER, "").replace(/^\S+/, lastName).replace(GIT_OPTIONS, "git");
}

function roleOfForm(form: string): Role | undefined {
  const known = RULES.find(([, pattern]) => pattern.test(form))?.[0];
  const [name, ...rest] = form.split(" ");
  if (known || !TASK_RUNNER.test(name)) return known;
  for (const [at, word] of rest.entries()) {
    if (/^-|^(?:run|run-script|task|workspace)$/.test(word)) continue;
    const role = /[\\/]|\.[jt]s$/.test(word) ? undefined : TASKS.find(([, pattern]) => pattern.test(word))?.[0];
    if (role) return role === "check" && rest.includes("--fix") ? "format" : role;
    // Any other word is the task, unless it is an option's value.
    if (!/^-[^=]*$|^workspace$/.test(rest[at - 1] ?? "")) break;
  }
  return undefined;
}

/** A program that is not known may wrap one that is, as in `doppler run -- npm test` and `rtk git status`. */
export function purposeOf(words: string[]): { form: string; role?: Role; isWrapped?: true } {
  const form = plainForm(words);
  const role = words.length === 0 ? "view" : roleOfForm(form);
  if (role || TASK_RUNNER.test(form.split(" ")[0])) return { form, role };
  const inner = plainForm(words.slice(words.indexOf("--") + 1 || 1));
  const mayWrap = /^(?:git|gh) /.test(inner) || TASK_RUNNER.test(inner.split(" ")[0]) || words.includes("--");
  const innerRole = mayWrap && roleOfForm(inner);
  return innerRole ? { form: inner, role: innerRole, isWrapped: true } : { form };
}
