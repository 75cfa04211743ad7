/** Tokens that their own shape gives away. */

import { isPlaceholder } from "../is_secret.ts";
import { looksWritten } from "../randomness.ts";
import { anyOf, endOf, list, type Rule, rule, sample, skip } from "../rule.ts";
import { withoutClosers } from "../values.ts";

const URL_SAFE = /[\w-]*/y;
const DOTTED = /[\w.~-]*/y;
const BASE64 = /[\w+/=-]*/y;
const ANY = /[\w.~+/=:|%!-]*/y;

/** Not inside a word or a link's slug, though an escaped line end or a percent-encoded character may touch it. */
const WORD_START = String.raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2}|\\u[\da-f]{4})(?<!/[a-z\d]{1,20}-[a-z\d-]{1,100}-)`;

/** A prefix and a body that starts like `shape`. The body may be any length, as providers lengthen their tokens. */
function token(kind: string, prefixes: string, shape: RegExp = /[\w-]{20}/, alphabet: RegExp = URL_SAFE): Rule {
  const keywords = list(prefixes);
  const pattern = new RegExp(`${WORD_START}${anyOf(keywords)}(?=${shape.source})`, "y");
  return shaped(kind, keywords, pattern, alphabet);
}

/** A token that is known by a mark inside it. The group `head`, in a lookbehind, is its part before the mark. */
function shaped(kind: string, keywords: string[], pattern: RegExp, alphabet: RegExp = URL_SAFE): Rule {
  return rule(kind, keywords, pattern, (text, match) => {
    const body = withoutClosers(sample(alphabet, text, endOf(match)));
    const isWords = /[a-z]{3}|[_-]/.test(body) && !/\d{9}/.test(body) && looksWritten(body);
    if (isWords || isPlaceholder(body)) return [];
    let end = skip(alphabet, text, endOf(match));
    while (".:!".includes(text[end - 1])) end--;
    return [{ start: match.index - (match.groups?.head.length ?? 0), end }];
  });
}

const HEX_32 = /[\da-f]{32}/;
const ALNUM_20 = /[A-Za-z\d]{20}/;
const ALNUM_30 = /[A-Za-z\d]{30}/;
const LONG = /[\w-]{36}/;
const LONG_BASE64 = /[\w+/=-]{36}/;
const LONG_DOTTED = /[\w.-]{36}/;

export const PROVIDER_RULES: readonly Rule[] = [
  // Models
  token("anthropic-key", "sk-ant-"),
  token("openrouter-key", "sk-or-"),
  token("openai-key", "sk-proj- sk-svcacct- sk-admin- sk-None-"),
  token("groq-key", "gsk_"),
  token("xai-key", "xai-", ALNUM_30),
  token("huggingface-token", "hf_ api_org_", ALNUM_30),
  token("replicate-token", "r8_", ALNUM_30),
  token("perplexity-key", "pplx-", ALNUM_30),
  token("nvidia-key", "nvapi-"),
  token("cerebras-key", "csk-", ALNUM_30),
  token("fireworks-key", "fw_", ALNUM_20),
  token("together-key", "tgp_v1_"),
  token("langsmith-key", "lsv2_ ls__"),
  token("llamacloud-key", "llx-", ALNUM_30),
  token("pinecone-key", "pcsk_"),
  token("tavily-key", "tvly-"),
  token("jina-key", "jina_", ALNUM_20),
  token("firecrawl-key", "fc-", HEX_32),
  token("wandb-key", "wandb_v1_"),
  shaped("zhipu-key", [], /(?=[\da-f]{32}\.(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16}(?!\w|\.\w))/y, DOTTED),
  token("e2b-key", "e2b_", HEX_32),

  // Code hosts, registries and CI
  token("github-token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", /\w{16}/),
  token(
    "gitlab-token",
    "glpat- glrt- gldt- glptt- glcbt- glft- glimt- glagent- gloas- glsoat- glffct- GR1348941",
    /[\w-]{16}/,
    DOTTED,
  ),
  token("atlassian-token", "ATATT ATCTT ATBB BBDC-", /[\w+/=-]{24}/, BASE64),
  token("npm-token", "npm_", ALNUM_30),
  token("pypi-token", "pypi-Ag"),
  token("rubygems-key", "rubygems_", HEX_32),
  token("crates-token", "cio", /[A-Za-z\d]{32}\b/),
  token("nuget-key", "oy2", /[a-z\d]{43}/),
  token("clojars-token", "CLOJARS_", ALNUM_30),
  token("deno-token", "ddp_ ddo_ jsrp_ jsrw_", ALNUM_30),
  token("docker-token", "dckr_pat_ dckr_oat_"),
  token("artifactory-token", "AKCp cmVmdGtu", LONG),
  token("circleci-token", "CCIPAT_ CCIPRJ_"),
  token("buildkite-token", "bkua_ bkct_ bkaa_"),
  token("sonar-token", "squ_ sqp_ sqa_", HEX_32),
  token("sourcegraph-token", "sgp_"),
  token("postman-key", "PMAK-"),

  // Clouds and infrastructure
  token("aws-access-key", "AKIA ASIA ABIA ACCA", /[A-Z\d]{16}(?![a-z]{4})/, /[A-Z\d]*/y),
  token("aws-session-token", "IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz", LONG_BASE64, BASE64),
  token("aws-bedrock-key", "ABSK bedrock-api-key-", LONG_BASE64, BASE64),
  token("google-api-key", "AIza", /[\w-]{30}/),
  token("google-client-secret", "GOCSPX-"),
  token("google-oauth-token", "ya29. 1//0 4/0A AQ.Ab", LONG_DOTTED, DOTTED),
  shaped("firebase-key", [":APA91b"], /(?<=(?<head>[\w-]{0,24})):APA91b(?=[\w-]{40})/y),
  shaped("azure-client-secret", ["7Q~", "8Q~"], /(?<=(?<head>[\w.~-]{3}))[78]Q~(?=[\w.~-]{30})/y, DOTTED),
  token("alibaba-access-key", "LTAI", /[A-Za-z\d]{12}/),
  token("tencent-secret-id", "AKID", ALNUM_30),
  token("yandex-key", "AQVN y0_", LONG),
  token("digitalocean-token", "dop_v1_ doo_v1_ dor_v1_"),
  token("cloudflare-token", "cfut_ cfat_ cfk_"),
  token("vercel-token", "vcp_ vck_ vci_ vca_ vcr_ vercel_blob_rw_"),
  token("netlify-token", "nfp_ nfc_ nfo_ nfu_", ALNUM_30),
  token("heroku-key", "HRKU-"),
  token("fly-token", "fo1_ fm1r_ fm1a_ fm2_", LONG_BASE64, BASE64),
  token("render-key", "rnd_", ALNUM_20),
  token("tailscale-key", "tskey-"),
  token("vault-token", "hvs. hvb. hvr."),
  shaped("terraform-token", [".atlasv1."], /(?<=(?<head>\w{14}))\.atlasv1\.(?=[\w-]{30})/y),
  token("pulumi-token", "pul-", HEX_32),
  token("doppler-token", "dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.", LONG_DOTTED, DOTTED),
  token("1password-token", "ops_eyJ", LONG_BASE64, BASE64),
  token("openshift-token", "sha256~", LONG),
  token("k3s-token", "K10", /[\da-f]{64}::/, /[\w.:]*/y),
  token("age-key", "AGE-SECRET-KEY-"),

  // Data and monitoring
  token("supabase-key", "sbp_ sb_secret_"),
  token("planetscale-token", "pscale_tkn_ pscale_pw_ pscale_oauth_", /[\w.-]{20}/, DOTTED),
  token("neon-key", "napi_ npg_", /[A-Za-z\d]{12}(?=\b|[A-Za-z\d]{20})/),
  token("aiven-password", "AVNS_", /[\w-]{16}/),
  token("databricks-token", "dapi dose", HEX_32),
  token("grafana-token", "glsa_ glc_ eyJrIjoi", /[\w+/=-]{30}/, BASE64),
  token("sentry-token", "sntrys_ sntryu_ sntrya_", LONG_BASE64, BASE64),
  token("new-relic-key", "NRAK- NRII- NRIQ- NRAA-"),
  token("dynatrace-token", "dt0c01. dt0s01. dt0s02.", LONG_DOTTED, DOTTED),
  token("posthog-key", "phx_ phs_", ALNUM_30),
  token("launchdarkly-key", "sdk-", /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/),
  token("prefect-key", "pnu_ pnb_", ALNUM_30),
  token("mapbox-token", "sk.eyJ", LONG_DOTTED, DOTTED),

  // Payments and shops
  token("stripe-key", "sk_live_ sk_test_ rk_live_ rk_test_ sk_org_", /\w{16}/),
  token("webhook-secret", "whsec_", /[\w+/-]{20}/, BASE64),
  shaped("stripe-client-secret", ["_secret_"], /(?<=(?<head>)\b(?:pi|seti)_\w{20,40})_secret_(?=\w{20})/y),
  token("square-token", "sq0atp- sq0csp-"),
  token("braintree-token", "access_token$production$ access_token$sandbox$", /\w{16}\$/, /[\w$]*/y),
  token("shopify-token", "shpat_ shpca_ shppa_ shpss_"),
  token("flutterwave-key", "FLWSECK- FLWSECK_TEST-"),
  token("shippo-token", "shippo_live_ shippo_test_"),

  // Messages and workplaces
  token("slack-token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxc- xoxe- xoxe.xoxp- xoxe.xoxb- xapp- xwfp-", /\d[\w-]{16}/),
  token("slack-cookie", "xoxd-", /[\w%+/-]{20}/, ANY),
  shaped("telegram-token", [":AA"], /(?<=(?<head>\d{6,16})):AA(?=[\w-]{30})/y),
  shaped("discord-token", [], /(?=[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27})/y, DOTTED),
  token("meta-token", "EAA IGQV", /(?<![+/]EAA)[A-Za-z\d]{56}(?![A-Za-z\d]{0,200}[+/]\w)/),
  shaped("twitter-token", ["%3D"], /(?<=(?<head>\bA{18}[\w%]{20,80}))%3D(?=\w{30})/y),
  shaped("twilio-key", [], /(?:(?<=\\)[nt])?SK(?=[\da-f]{32}\b)/y),
  token("sendgrid-key", "SG.", /[\w-]{16,32}\.[\w-]{16}/, DOTTED),
  token("mailgun-key", "key-", /(?<![_-]key-)[\da-f]{32}\b/),
  shaped("mailchimp-key", ["-us"], /(?<=\b(?<head>[\da-f]{32}))-us\d{1,2}\b/y),
  token("brevo-key", "xkeysib- xsmtpsib-"),
  token("resend-key", "re_", /[A-Za-z\d]{8}_[A-Za-z\d]{20}/),
  token("linear-key", "lin_api_ lin_oauth_"),
  token("notion-token", "ntn_ secret_", /[A-Za-z\d]{40}/),
  shaped("airtable-token", [], /(?<=\b(?<head>pat[A-Za-z\d]{14}\.))(?=[\da-f]{40})/y),
  token("hubspot-token", "pat-na1- pat-na2- pat-eu1-"),
  token("figma-token", "figd_ figu_"),
  token("dropbox-token", "sl.", /(?:u\.)?[\w-]{60}/, DOTTED),
  token("contentful-token", "CFPAT-"),
  token("typeform-token", "tfp_", LONG),
  token("apify-token", "apify_api_"),

  // Shapes that many providers share
  token("api-key", "sk- sk_", /(?:[a-z]{1,8}[_-]){0,2}(?:[A-Za-z\d]{20}|[\w-]{32})/),
  token("jwt", "eyJ", /[\w-]{10,600}={0,2}\.(?:[\w-]{3}|\.)/, /[\w.=-]*/y),
];
