// The shapes that cross between the content scripts, the background, the pages and the host.
// The host's come from protocol.d.ts.

type Failure = { code: string; message: string };
type Reply<Value = unknown> = { result?: Value; error?: Failure; early?: Value };
type Exchange = { fields: object; result: unknown };
/** Asks any request of a table. The fields may be left out if none is required. */
type Asking<Table extends { [Type in keyof Table]: Exchange }> = <Type extends keyof Table>(
  type: Type,
  ...fields: Record<string, never> extends Table[Type]["fields"]
    ? [fields?: Table[Type]["fields"]]
    : [fields: Table[Type]["fields"]]
) => Promise<Table[Type]["result"]>;
/** What the extension's pages may ask: anything of the host, and a few things of the background. */
type Requests = Protocol.Requests & {
  importPages: {
    fields: { pages: { url: string; title: string; visitCount: number }[]; withForgotten: boolean };
    result: Protocol.Requests["import_history"]["result"];
  };
  catchUp: { fields: Record<string, never>; result: unknown };
};
type Fields<Type extends keyof Requests> = Requests[Type]["fields"];
type Result<Type extends keyof Requests> = Requests[Type]["result"];
/** Any one request, so that testing its `type` tells its `fields`. */
type AnyRequest = {
  [Type in keyof Requests]: { type: Type; fields: Fields<Type> };
}[keyof Requests];

type SnapshotNode = [
  parent: number,
  tag: string,
  text?: string,
  attributes?: Record<string, string>,
];
type NodeRange = [node: number, start: number, end: number];
type PairRanges = Protocol.Highlight;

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
type Rule = Protocol.SiteRule["rule"];
type Admission = Omit<Protocol.Admission, "refusal"> & {
  refusal: Refusal | null;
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

type Settings = Protocol.Settings;
type AllSettings = Protocol.AllSettings;
type Page = Protocol.Page;
type PageLink = Pick<Page, "id" | "url" | "title" | "site" | "last_seen">;
type Pair = Protocol.ShownPair;
type Topic = Protocol.Topic;
type SimilarPage = Protocol.SimilarPage;
type PastVisit = Protocol.ListedVisit;
type PageView = Protocol.PageView;
type StoredPage = Protocol.StoredPage;
type Hit = Protocol.Hit;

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
