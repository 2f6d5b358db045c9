// The shapes that cross between the content scripts, the background, the pages and the host.
// docs/protocol.md describes the host's.

type Failure = { code: string; message: string };
// biome-ignore lint/suspicious/noExplicitAny: each caller names the result that it expects.
type Reply = { result?: any; error?: Failure };

type SnapshotNode = [
  parent: number,
  tag: string,
  text?: string,
  attributes?: Record<string, string>,
];
type NodeRange = [node: number, start: number, end: number];
type PairRanges = { position: number; attribute: NodeRange[]; value: NodeRange[] };

type PrivateKind =
  | "signIn"
  | "checkout"
  | "banking"
  | "webmail"
  | "medical"
  | "account"
  | "secrets"
  | "chat"
  | "document"
  | "internal"
  | "signedIn";
type Refusal =
  PrivateKind | "local" | "paused" | "blocked" | "not_allowed" | "forgotten" | "errorPage";
type Rule = "block" | "allow" | "trust" | "no_highlights";
type Admission = {
  key: string;
  site: string;
  refusal: Refusal | null;
  rules: Partial<Record<Rule, string>>;
  highlights: boolean;
  /** The refusal holds for every address that the document could change to. */
  isWholeSite: boolean;
  isReference: boolean;
};
type VisitStamp = { visited_at: number; in_browser_history: boolean };
type Recorded = { refusal: Refusal | null; highlights: PairRanges[]; stamp: VisitStamp };

type TabState = {
  phase: "reading" | "recorded" | "skipped" | "failed" | "unreadable";
  url?: string;
  admission?: Admission;
  refusal?: Refusal;
  failure?: Failure;
  revision?: number;
  truncated?: boolean;
};
type SidebarOrder =
  | { type: "reveal"; position: number }
  | { type: "reread" }
  | { type: "insist" }
  | { type: "selection" };
type Announcement =
  { type: "rulesChanged" } | { type: "storeChanged" } | { type: "pageOpened"; tabId: number };

type Settings = {
  paused: boolean;
  allowed_sites_only: boolean;
  highlights: boolean;
  follow_browser_deletions: boolean;
  most_days: number | null;
  most_megabytes: number | null;
};
type AllSettings = {
  settings: Settings;
  rules: { site: string; rule: Rule }[];
  folder: string;
  pages: number;
  bytes: number;
  notice: string | null;
};

type PageLink = { id: number; url: string; title: string; site: string; last_seen: number };
type Page = PageLink & { kind: string; first_seen: number };
type Pair = {
  position: number;
  subject: string;
  attribute: string;
  value: string;
  origin: "page" | "inferred" | "markup" | "user";
  confidence: number;
  concept: string;
  original: string | null;
  earlier: { value: string; seen_at: number } | null;
  last_shown: number | null;
};
type Topic = {
  id: number;
  parent: number | null;
  label: string;
  size: number;
  first_seen: number;
  last_seen: number;
  sites: string[];
  activity: number[];
  children: number;
  hidden: boolean;
};
type SimilarPage = PageLink & { score: number; shared: string[]; weak: boolean; copies: number };
type PastVisit = { id: number; visited_at: number; page: Page; came_from: Page | null };
type PageView = { page: Page; pairs: Pair[]; hidden: string[]; topics: Topic[] };
type StoredPage = Omit<PageView, "hidden"> & {
  visits: PastVisit[];
  text: string;
  truncated: boolean;
};
type Hit = { page: Page; snippet: string[] };

// What only one of the browsers has.
interface Element {
  readonly openOrClosedShadowRoot?: ShadowRoot | null;
}
interface Document {
  readonly prerendering?: boolean;
}
interface Window {
  readonly wrappedJSObject?: typeof globalThis;
}
declare function XPCNativeWrapper<Value>(value: Value): Value;
declare namespace chrome {
  const sidebarAction: { toggle(): Promise<void> } | undefined;
}
