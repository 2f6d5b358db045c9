// Made by scripts/generate_protocol.py from the host's handlers. Do not edit.

declare namespace Protocol {
  type ErrorCode = "malformed_message" | "message_too_large" | "unsupported_version" | "unknown_request" | "invalid_request" | "unreadable_page" | "not_found" | "store_too_new" | "store_damaged" | "store_unwritable" | "store_busy" | "disk_full" | "internal_error";
  type Requests = {
    add_pair: {
      fields: { page_id: number; attribute: string; value: string };
      result: null;
    };
    admit: {
      fields: { url: string };
      result: Admission;
    };
    browser_deleted: {
      fields: { profile: string; urls?: Array<string>; times?: Array<number>; all_until?: number; kept_since?: number };
      result: Forgotten;
    };
    browser_visits: {
      fields: { profile: string; since?: number };
      result: Array<[number, string]>;
    };
    change_settings: {
      fields: { changes: Record<string, unknown> };
      result: null;
    };
    comparable_pages: {
      fields: { topic_id: number };
      result: Array<number>;
    };
    compare: {
      fields: { page_ids: Array<number>; language?: string; where?: string };
      result: Table;
    };
    conditions: {
      fields: { query: string };
      result: Array<string>;
    };
    correct_value: {
      fields: { page_id: number; attribute: string; original: string; value: string; subject?: string | null };
      result: null;
    };
    dismiss_notice: {
      fields: Record<string, never>;
      result: null;
    };
    elsewhere: {
      fields: { page_id: number };
      result: Elsewhere;
    };
    export_part: {
      fields: { after?: number };
      result: ExportedPart;
    };
    export_table: {
      fields: { page_ids: Array<number>; format: "csv" | "markdown" | "spreadsheet"; columns: Array<[number, string]>; rows: Array<string>; language?: string };
      result: string;
    };
    find: {
      fields: { query: string; filters?: { site?: string; since?: number; until?: number } | null; offset?: number; limit?: number; exact?: boolean; hidden?: boolean };
      result: Findings;
    };
    find_secrets: {
      fields: { after?: number };
      result: FoundSecrets;
    };
    forget: {
      fields: { page_ids?: Array<number>; site?: string | null; topic_id?: number | null; period?: [number, number] | null; everything?: boolean };
      result: Forgotten;
    };
    hello: {
      fields: Record<string, never>;
      result: Greeting;
    };
    hide_attribute: {
      fields: { page_id: number; attribute: string; hidden?: boolean };
      result: null;
    };
    hide_pair: {
      fields: { page_id: number; subject: string; attribute: string; value: string; hidden?: boolean };
      result: null;
    };
    hide_topic: {
      fields: { topic_id: number; hidden?: boolean };
      result: null;
    };
    import_history: {
      fields: { profile: string; visits: Array<{ url: string; title: string; visited_at: number; referrer?: string }>; with_forgotten?: boolean };
      result: ImportedVisits;
    };
    import_part: {
      fields: { upload: string; name: string; saved_at: number; dates?: "day-first" | "month-first" | null; stop?: boolean };
      result: ImportedPart;
    };
    limit_effect: {
      fields: { most_days?: number | null; most_megabytes?: number | null };
      result: LimitEffect;
    };
    mask_secrets: {
      fields: { page_ids: Array<number> };
      result: number;
    };
    merge_topics: {
      fields: { topic_id: number; into: number };
      result: null;
    };
    move_page: {
      fields: { page_id: number; topic_id: number | null };
      result: null;
    };
    page: {
      fields: { url: string };
      result: PageView | null;
    };
    record: {
      fields: { url: string; visited_at: number; profile: string; snapshot: { nodes: Array<[parent: number, tag: string, text?: string, attributes?: Record<string, string> | null]>; title?: string; language?: string; metadata?: Record<string, string>; json_ld?: Array<string>; truncated?: boolean; version?: number; view?: number }; referrer?: string; in_browser_history?: boolean; update?: boolean; insisted?: boolean; early?: boolean };
      result: Recorded;
    };
    remove_pair: {
      fields: { page_id: number; attribute: string; value: string };
      result: null;
    };
    rename_topic: {
      fields: { topic_id: number; label: string };
      result: null;
    };
    search: {
      fields: { query: string; filters?: { site?: string; since?: number; until?: number } | null; offset?: number; limit?: number; loose?: boolean };
      result: Array<Hit>;
    };
    set_site_rule: {
      fields: { site: string; rule: "allow" | "block" | "no_highlights" | "trust"; enabled?: boolean };
      result: null;
    };
    settings: {
      fields: Record<string, never>;
      result: AllSettings;
    };
    similar: {
      fields: { page_id: number; limit?: number };
      result: Array<SimilarPage>;
    };
    stored_page: {
      fields: { page_id: number };
      result: StoredPage;
    };
    timeline: {
      fields: { before?: [number, number] | null; limit?: number };
      result: Array<ListedVisit>;
    };
    topic: {
      fields: { topic_id: number; offset?: number; limit?: number; hidden?: boolean; language?: string };
      result: TopicContents;
    };
    topic_overlap: {
      fields: { topic_id: number };
      result: TopicOverlap;
    };
    topic_trail: {
      fields: { topic_id: number };
      result: Trail;
    };
    topics: {
      fields: { parent?: number | null; hidden?: boolean; offset?: number; limit?: number; language?: string };
      result: TopicList;
    };
    topics_state: {
      fields: Record<string, never>;
      result: TopicsState;
    };
    undo_topic_edit: {
      fields: Record<string, never>;
      result: null;
    };
    upload_part: {
      fields: { upload: string; start: number; data: string };
      result: null;
    };
    withhold: {
      fields: { url: string; reason: "gone" | "private"; profile?: string; visited_at?: number | null };
      result: null;
    };
  };
  type Admission = {
    key: string;
    site: string;
    refusal: "blocked" | "not_allowed" | "paused" | null;
    rules: Partial<Record<"allow" | "block" | "no_highlights" | "trust", string>>;
    highlights: boolean;
  };
  type AllSettings = {
    settings: Settings;
    rules: Array<SiteRule>;
    folder: string;
    pages: number;
    bytes: number;
    notice: string | null;
    rereading: number;
  };
  type Cell = {
    pairs: Array<ShownPair>;
    rank: number;
    group: number;
    number: number | null;
    upper: number | null;
    date: string;
    qualifiers: Array<string>;
    converted: boolean;
    currency: string;
    needs_label: boolean;
  };
  type EarlierValue = {
    value: string;
    seen_at: number;
  };
  type Elsewhere = {
    same: Array<SameThing>;
    sources: Array<Source>;
    attributes: Array<OtherValues>;
  };
  type ExportedPart = {
    lines: string;
    exported: number;
    after: number;
  };
  type Findings = {
    hits: Array<Hit>;
    narrowings: Array<Narrowing>;
    conditions: Array<string>;
    corrections: Record<string, string>;
    left_out: Array<string>;
    waiting: number;
    has_reversed_dates: boolean;
    has_hidden: boolean;
  };
  type Forgotten = {
    forgotten: number;
    erased: boolean;
  };
  type FoundSecrets = {
    pages: Array<PageWithSecrets>;
    checked: number;
    after: number;
  };
  type Greeting = {
    version: string;
    protocols: Array<number>;
    paused: boolean;
    empty: boolean;
  };
  type Heading = {
    page: Page;
    subject: string;
    name: string;
    seen_at: number;
    same_as: SameAs | null;
    passes: boolean;
    is_unjudged: boolean;
  };
  type HiddenPair = {
    subject: string;
    attribute: string;
    value: string;
  };
  type Highlight = {
    position: number;
    attribute: Array<[number, number, number]>;
    value: Array<[number, number, number]>;
  };
  type Hit = {
    page: Page;
    snippet: Array<string>;
    anchors: Array<string>;
    visited_at: number;
    is_loose: boolean;
    missing: Array<string>;
  };
  type ImportedPart = {
    imported: number;
    skipped: number;
    failed: number;
    remarks: Array<string>;
    share_read: number | null;
  };
  type ImportedVisits = {
    imported: number;
    known: number;
    skipped: number;
    failed: number;
    forgotten?: number;
  };
  type LimitEffect = {
    pages: number;
    visits: number;
  };
  type ListedVisit = {
    id: number;
    visited_at: number;
    page: Page;
    came_from: Page | null;
  };
  type Narrowing = {
    kind: "not_site" | "not_word" | "period" | "site";
    text: string;
    value: string;
    rest: string;
    since: number | null;
    until: number | null;
  };
  type OtherValue = {
    source: number;
    cell: Cell;
  };
  type OtherValues = {
    own: Array<Cell>;
    unit: string | null;
    values: Array<OtherValue>;
  };
  type Page = {
    id: number;
    url: string;
    site: string;
    title: string;
    kind: string;
    first_seen: number;
    last_seen: number;
  };
  type PageView = {
    page: Page;
    pairs: Array<ShownPair>;
    hidden: Array<string>;
    hidden_pairs: Array<HiddenPair>;
    topics: Array<Topic>;
    gone_since: number | null;
  };
  type PageWithSecrets = {
    id: number;
    url: string;
    title: string;
  };
  type Recorded = {
    refusal: "blocked" | "not_allowed" | "paused" | "forgotten" | null;
    highlights: Array<Highlight>;
  };
  type Row = {
    name: string;
    attribute: string;
    state: "differs" | "same" | "single";
    unit: string | null;
    mixed: Array<string>;
    cells: Array<Cell | null>;
    lead: number | null;
  };
  type SameAs = {
    column: number;
    proof: "address" | "corporate_number" | "gtin" | "model_number" | "site";
  };
  type SameThing = {
    source: Source;
    proof: "address" | "corporate_number" | "gtin" | "model_number" | "site";
    price: ShownPair | null;
  };
  type Settings = {
    paused: boolean;
    allowed_sites_only: boolean;
    highlights: boolean;
    follow_browser_deletions: boolean;
    most_days: number | null;
    most_megabytes: number | null;
  };
  type SharedPage = {
    page: Page;
    topics: Array<string>;
  };
  type ShownPair = {
    position: number;
    subject: string;
    attribute: string;
    value: string;
    origin: string;
    confidence: number;
    concept: string;
    original: string | null;
    earlier: EarlierValue | null;
    last_shown: number | null;
    is_unopened: boolean;
  };
  type SimilarPage = {
    id: number;
    url: string;
    title: string;
    site: string;
    last_seen: number;
    score: number;
    shared: Array<string>;
    weak: boolean;
    copies: number;
  };
  type SiteRule = {
    site: string;
    rule: "allow" | "block" | "no_highlights" | "trust";
  };
  type Source = {
    page: Page;
    name: string;
    seen_at: number;
  };
  type StoredPage = {
    page: Page;
    pairs: Array<ShownPair>;
    topics: Array<Topic>;
    visits: Array<ListedVisit>;
    text: string;
    truncated: boolean;
    gone_since: number | null;
  };
  type Table = {
    columns: Array<Heading>;
    rows: Array<Row>;
    conditions: Array<string>;
  };
  type Topic = {
    id: number;
    parent: number | null;
    label: string;
    size: number;
    first_seen: number;
    last_seen: number;
    sites: Array<string>;
    activity: Array<number>;
    children: number;
    hidden: boolean;
    is_theme: boolean;
  };
  type TopicContents = {
    topic: Topic;
    parent: Topic | null;
    pages: Array<TopicPage>;
  };
  type TopicList = {
    topics: Array<Topic>;
    regrouping: boolean;
  };
  type TopicOverlap = {
    only_here: Array<number>;
    shared: number;
    examples: Array<SharedPage>;
  };
  type TopicPage = {
    id: number;
    url: string;
    title: string;
    site: string;
    last_seen: number;
    membership: number;
  };
  type TopicsState = {
    revision: string;
    regrouping: boolean;
    latest_visit: number;
    undo: "hide" | "merge" | "move" | "rename" | "show" | null;
  };
  type Trail = {
    days: Array<TrailDay>;
    left_off: Page | null;
  };
  type TrailDay = {
    began_at: number;
    pages: number;
    first_page: Page;
    searches: Array<TypedSearch>;
  };
  type TypedSearch = {
    text: string;
    url: string;
  };
}
