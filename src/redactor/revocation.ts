import { list } from "./rule.ts";

/** By the first word of a kind in `rules/providers.ts`: the page or console in which such a key is revoked. */
const PAGES = new Map(
  list(`
  anthropic=console.anthropic.com/settings/keys openrouter=openrouter.ai/settings/keys groq=console.groq.com/keys
  openai=platform.openai.com/api-keys xai=console.x.ai huggingface=huggingface.co/settings/tokens
  replicate=replicate.com/account/api-tokens perplexity=perplexity.ai/settings/api nvidia=org.ngc.nvidia.com
  cerebras=cloud.cerebras.ai langsmith=smith.langchain.com/settings pinecone=app.pinecone.io tavily=app.tavily.com
  wandb=wandb.ai/settings github=github.com/settings/tokens gitlab=gitlab.com/-/user_settings/personal_access_tokens
  npm=npmjs.com/settings/~/tokens pypi=pypi.org/manage/account
  atlassian=id.atlassian.com/manage-profile/security/api-tokens rubygems=rubygems.org/profile/api_keys
  crates=crates.io/settings/tokens nuget=nuget.org/account/apikeys docker=app.docker.com/settings
  circleci=app.circleci.com/settings/user/tokens postman=go.postman.co/settings/me/api-keys
  buildkite=buildkite.com/user/api-access-tokens aws=console.aws.amazon.com/iam azure=portal.azure.com
  google=console.cloud.google.com/apis/credentials firebase=console.firebase.google.com alibaba=ram.console.aliyun.com
  tencent=console.cloud.tencent.com/cam/capi vercel=vercel.com/account/tokens
  digitalocean=cloud.digitalocean.com/account/api/tokens cloudflare=dash.cloudflare.com/profile/api-tokens
  netlify=app.netlify.com/user/applications heroku=dashboard.heroku.com/account/applications fly=fly.io/dashboard
  render=dashboard.render.com tailscale=login.tailscale.com/admin/settings/keys
  terraform=app.terraform.io/app/settings/tokens supabase=supabase.com/dashboard neon=console.neon.tech
  sentry=sentry.io/settings new=one.newrelic.com/api-keys mapbox=account.mapbox.com/access-tokens
  stripe=dashboard.stripe.com/apikeys square=developer.squareup.com/apps shopify=admin.shopify.com
  slack=api.slack.com/apps telegram=t.me/BotFather discord=discord.com/developers/applications
  meta=developers.facebook.com/apps twilio=console.twilio.com sendgrid=app.sendgrid.com/settings/api_keys
  mailgun=app.mailgun.com mailchimp=admin.mailchimp.com/account/api brevo=app.brevo.com/settings/keys/api
  resend=resend.com/api-keys linear=linear.app/settings figma=figma.com/settings notion=notion.so/my-integrations
  airtable=airtable.com/create/tokens dropbox=dropbox.com/developers/apps`)
    .map((entry) => entry.split("=") as [string, string]),
);

/** Where a secret of this kind is revoked. Undefined if no one page is known for it. */
export function revocationPage(kind: string): string | undefined {
  const page = PAGES.get(kind.split("-")[0]);
  return page && `https://${page}`;
}
