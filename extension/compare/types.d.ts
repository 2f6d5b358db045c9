// The host's answers about comparisons. docs/protocol.md describes them.

type Proof = "gtin" | "model_number" | "corporate_number" | "site" | "address";
type Source = { page: Page; name: string; seen_at: number };
type Cell = {
  pairs: Pair[];
  rank?: number;
  group?: number;
  number?: number;
  upper?: number;
  date?: string;
  converted?: boolean;
  needs_label?: boolean;
};
type Column = Source & {
  subject: string;
  same_as: { column: number; proof: Proof } | null;
  passes: boolean;
};
type Row = {
  name: string;
  attribute: string;
  state: "differs" | "same" | "single";
  unit: string | null;
  mixed: string[];
  cells: (Cell | null)[];
};
type Comparison = { columns: Column[]; rows: Row[]; conditions: string[] };
type OtherValues = {
  own: Cell[];
  unit: string | null;
  values: { source: number; cell: Cell }[];
};
type Elsewhere = {
  same: { source: Source; proof: Proof; price: Pair | null }[];
  sources: Source[];
  attributes: OtherValues[];
};

/** What the user has done to the table. A column is named by its page's id and its subject. */
type Arrangement = {
  sort: { row: string; isDescending: boolean } | null;
  hiddenRows: string[];
  hiddenColumns: string[];
  where: string;
};
