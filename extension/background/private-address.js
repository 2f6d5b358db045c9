// Judge by its address alone whether a page is the user's own business. Lists of hosts age, so
// this one is short, and content/private-page.js judges the rest by what they show.

const LOCAL_NAME = /^[^.]+$|\.(?:localhost|local|lan|internal|intranet|corp|home|home\.arpa)$/;
const PRIVATE_NETWORK =
  /^(?:0|10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))(?:\.\d+)+$/;
const PRIVATE_IPV6 = /^\[(?:::1?\]|::ffff:|f[cd][0-9a-f]{2}:|fe[89ab][0-9a-f]:)/;
const NOTHING = /(?!)/;

/**
 * `sites` cover their subdomains and may name a folder, `names` are a host's first label, and
 * `steps` are whole steps near the start of a path.
 * @type {{kind: PrivateKind, sites: string, names: RegExp, steps: RegExp}[]}
 */
const PRIVATE_PLACES = [
  {
    kind: "signIn",
    sites: "okta.com auth0.com login.gov",
    names: /^(?:login|logon|signin|auth|oauth|sso|idp|id|appleid)$/,
    steps:
      /^(?:(?:wp-)?(?:log|sign)[-_]?(?:in|on|out|up)|oauth2?|sso|saml2?|2fa|mfa|(?:reset|forgot|change)[-_]?password|password[-_]?reset)$/,
  },
  {
    kind: "banking",
    sites: `paypal.com chase.com bankofamerica.com wellsfargo.com citi.com capitalone.com
      usbank.com schwab.com fidelity.com vanguard.com americanexpress.com hsbc.co.uk
      barclays.co.uk lloydsbank.co.uk natwest.com revolut.com wise.com coinbase.com bk.mufg.jp
      smbc.co.jp smbc-card.com mizuhobank.co.jp resonabank.co.jp japanpost-bank.jp
      jp-bank.japanpost.jp rakuten-bank.co.jp rakuten-card.co.jp rakuten-sec.co.jp netbk.co.jp
      sbisec.co.jp paypay-bank.co.jp moneyforward.com bank`,
    names: /^(?:(?:online|internet|net|e|i|my)-?bank(?:ing)?|banking|ib)\d*$/,
    steps: /^(?:online|internet|net|e|i)[-_]?banking$/,
  },
  {
    kind: "webmail",
    sites: `outlook.live.com outlook.office.com outlook.office365.com app.fastmail.com icloud.com
      app.slack.com web.whatsapp.com web.telegram.org messenger.com teams.microsoft.com
      teams.live.com outlook.cloud.microsoft teams.cloud.microsoft chat.google.com
      messages.google.com discord.com/channels x.com/messages x.com/i/chat facebook.com/messages
      instagram.com/direct linkedin.com/messaging`,
    names: /^(?:mail|webmail|owa|inbox)\d*$/,
    steps: /^(?:webmail|owa|roundcube|inbox)$/,
  },
  {
    kind: "medical",
    sites: "mychart.com nhsapp.service.nhs.uk myhealth.va.gov myna.go.jp",
    names: /^(?:mychart|patients?|patientportal|myhealth)$/,
    steps: /^(?:mychart|patient[-_]?portal)$/,
  },
  {
    kind: "checkout",
    sites: "",
    names: /^(?:checkout|pay|payments?|cart|basket|billing)$/,
    steps: /^(?:checkouts?|cart|basket|shopping[-_]?cart|billing)$/,
  },
  {
    kind: "secrets",
    sites: "1password.com lastpass.com passwords.google.com pass.proton.me app.dashlane.com",
    names: /^(?:vault|passwords)$/,
    steps: /^(?:api[-_]?(?:keys|tokens)|access[-_]?tokens)$/,
  },
  {
    kind: "chat",
    sites: `chatgpt.com claude.ai gemini.google.com aistudio.google.com notebooklm.google.com
      copilot.microsoft.com perplexity.ai/search grok.com x.com/i/grok poe.com meta.ai
      character.ai github.com/copilot huggingface.co/chat`,
    names: /^chat$/,
    steps: NOTHING,
  },
  {
    kind: "document",
    sites: `docs.google.com drive.google.com keep.google.com calendar.google.com photos.google.com
      contacts.google.com onedrive.live.com officeapps.live.com notion.so app.box.com
      dropbox.com/home dropbox.com/scl evernote.com/client figma.com/design figma.com/board
      overleaf.com/project`,
    names: NOTHING,
    steps: NOTHING,
  },
  {
    kind: "internal",
    sites: `sharepoint.com atlassian.net lightning.force.com service-now.com cybozu.com backlog.jp
      kibe.la docbase.io`,
    names: /^(?:intranet|intra|internal)$/,
    steps: /^intranet$/,
  },
  {
    kind: "account",
    sites: `myworkday.com smarthr.jp myactivity.google.com console.aws.amazon.com portal.azure.com
      console.cloud.google.com */settings`,
    names: /^(?:accounts?|myaccount|mypage|payroll)$/,
    steps:
      /^(?:(?:my|your)?[-_]?account|my[-_]?page|(?:my|your)[-_]?orders|order[-_]?history|payslips?|wp-admin)$/,
  },
];
// Under these, a step called "login" or "checkout" is what the page is about.
const REFERENCE_STEP =
  /^(?:wiki|docs?|documentation|api|reference|manual|guides?|help|support|blog|articles?|news|tags?|tagged|topics|questions|packages?|project|dictionary|browse|word|actions|blob|tree|latest|stable)$/;
const MANUAL_NAME = /^(?:docs|developers?)$/;
const REFERENCE_FOLDER = /\/(?:wiki|docs?|documentation|manual|guides?|blog|articles?)\//;
const MOST_STEPS_JUDGED = 3;

/**
 * @param {string} address
 * @param {Admission["rules"]} rules The user's rules that cover its site.
 * @returns {Refusal | null}
 */
export function addressRefusal(address, rules) {
  if ("trust" in rules) return null;
  const url = new URL(address);
  const host = url.hostname.replace(/\.$/, "");
  if (isLocal(host) && !("allow" in rules)) return "local";
  const labels = host.split(".");
  // developer.paypal.com is no bank, but has accounts with keys in them.
  const isManual = isManualHost(host);
  const places = PRIVATE_PLACES.filter(({ kind }) => !isManual || kind === "account");
  // id.wikipedia.org/wiki is in Indonesian.
  const isTranslation = labels[0] === "id" && REFERENCE_STEP.test(url.pathname.split("/")[1]);
  const firstLabel = labels.length > 2 && !isTranslation ? labels[0] : "";
  const steps = [url.pathname, url.hash.includes("/") ? url.hash : ""].flatMap(leadingSteps);
  const place = places.find(
    (each) =>
      each.sites.split(/\s+/).some((site) => covers(site, host, url.pathname)) ||
      each.names.test(firstLabel) ||
      steps.some((step) => each.steps.test(step)),
  );
  return place?.kind ?? null;
}

/** Whether the address is that of a manual, an encyclopedia or the like. @param {string} address */
export function isReference(address) {
  const { hostname, pathname } = new URL(address);
  return isManualHost(hostname) || REFERENCE_FOLDER.test(pathname);
}

/** @param {string} host */
function isManualHost(host) {
  return MANUAL_NAME.test(host.split(".")[0]) && host !== "docs.google.com";
}

/** @param {string} site @param {string} host @param {string} path */
function covers(site, host, path) {
  const [name, ...folders] = site.split("/");
  const isHost = name === "*" || `.${host}`.endsWith(`.${name}`);
  return isHost && `${path}/`.startsWith(["", ...folders, ""].join("/"));
}

/** @param {string} host */
function isLocal(host) {
  if (host.startsWith("[")) return PRIVATE_IPV6.test(host);
  return LOCAL_NAME.test(host) || PRIVATE_NETWORK.test(host);
}

/** @param {string} path */
function leadingSteps(path) {
  const steps = path.toLowerCase().split("?")[0].split(/[/#!]/).filter(Boolean);
  const reference = steps.findIndex((step) => REFERENCE_STEP.test(step));
  return steps
    .slice(0, Math.min(MOST_STEPS_JUDGED, reference < 0 ? Infinity : reference))
    .map((step) => step.replace(/\.(?:s?html?|php|aspx?|jsp|do|cgi)$/, ""));
}
