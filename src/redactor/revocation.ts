import { list } from "./rule.ts";

/** A provider, as the kinds in `providers.ts` start, and the page or the console in which its keys are revoked. */
const PAGES = new Map(
  list(`
  anthropic=console.anthropic.com/settings/keys openrouter=openrouter.ai/settings/keys groq=console.groq.com/keys
  openai=platform.openai.com/api-keys xai=console.x.ai huggingface=huggingface.co/settings/tokens
  replicate=replicate.com/account/api-tokens perplexity=perplexity.ai/settings/api nvidia=org.ngc.nvidia.com
  cerebras=cloud.cerebras.ai fireworks=app.fireworks.ai together=api.together.ai langsmith=smith.langchain.com/settings
  llamacloud=cloud.llamaindex.ai pinecone=app.pinecone.io tavily=app.tavily.com jina=jina.ai firecrawl=firecrawl.dev/app
  wandb=wandb.ai/settings zhipu=open.bigmodel.cn e2b=e2b.dev/dashboard github=github.com/settings/tokens
  gitlab=gitlab.com/-/user_settings/personal_access_tokens npm=npmjs.com/settings/~/tokens pypi=pypi.org/manage/account
  atlassian=id.atlassian.com/manage-profile/security/api-tokens rubygems=rubygems.org/profile/api_keys
  crates=crates.io/settings/tokens nuget=nuget.org/account/apikeys clojars=clojars.org/tokens deno=dash.deno.com/account
  docker=app.docker.com/settings circleci=app.circleci.com/settings/user/tokens postman=go.postman.co/settings/me/api-keys
  buildkite=buildkite.com/user/api-access-tokens aws=console.aws.amazon.com/iam azure=portal.azure.com
  google=console.cloud.google.com/apis/credentials firebase=console.firebase.google.com alibaba=ram.console.aliyun.com
  tencent=console.cloud.tencent.com/cam/capi yandex=console.yandex.cloud vercel=vercel.com/account/tokens
  digitalocean=cloud.digitalocean.com/account/api/tokens cloudflare=dash.cloudflare.com/profile/api-tokens
  netlify=app.netlify.com/user/applications heroku=dashboard.heroku.com/account/applications fly=fly.io/dashboard
  render=dashboard.render.com tailscale=login.tailscale.com/admin/settings/keys terraform=app.terraform.io/app/settings/tokens
  pulumi=app.pulumi.com doppler=dashboard.doppler.com 1password=my.1password.com supabase=supabase.com/dashboard
  planetscale=app.planetscale.com neon=console.neon.tech aiven=console.aiven.io sentry=sentry.io/settings
  new=one.newrelic.com/api-keys posthog=app.posthog.com/settings launchdarkly=app.launchdarkly.com/settings
  prefect=app.prefect.cloud mapbox=account.mapbox.com/access-tokens stripe=dashboard.stripe.com/apikeys
  square=developer.squareup.com/apps braintree=braintreegateway.com shopify=admin.shopify.com shippo=apps.goshippo.com
  flutterwave=app.flutterwave.com slack=api.slack.com/apps telegram=t.me/BotFather twitter=developer.x.com
  discord=discord.com/developers/applications meta=developers.facebook.com/apps twilio=console.twilio.com
  sendgrid=app.sendgrid.com/settings/api_keys mailgun=app.mailgun.com mailchimp=admin.mailchimp.com/account/api
  brevo=app.brevo.com/settings/keys/api resend=resend.com/api-keys linear=linear.app/settings figma=figma.com/settings
  notion=notion.so/my-integrations airtable=airtable.com/create/tokens hubspot=app.hubspot.com apify=console.apify.com
  dropbox=dropbox.com/developers/apps contentful=app.contentful.com typeform=admin.typeform.com`)
    .map((entry) => entry.split("=") as [string, string]),
);

/** Where a secret of this kind is revoked. Undefined if many providers share the kind, or people host it themselves. */
export function revocationPage(kind: string): string | undefined {
  const page = PAGES.get(kind.split("-")[0]);
  return page && `https://${page}`;
}
