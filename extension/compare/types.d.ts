type Proof = Protocol.SameThing["proof"];
type Source = Protocol.Source;
type Cell = Protocol.Cell;
type Column = Protocol.Heading;
type Row = Protocol.Row;
type Comparison = Protocol.Table;
type OtherValues = Protocol.OtherValues;
type Elsewhere = Protocol.Elsewhere;

/** What the user has done to the table. A column is named by its page's id and its subject. */
type Arrangement = {
  sort: { row: string; isDescending: boolean } | null;
  hiddenRows: string[];
  hiddenColumns: string[];
  where: string;
  /** Whether the rows after the leading ones are shown. */
  isUnfolded?: boolean;
  /** Whether the columns that the filter cannot judge are shown. */
  showsUnjudged?: boolean;
};
