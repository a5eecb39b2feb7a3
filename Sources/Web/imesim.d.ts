/** A row that can be matched. Any other properties are left alone. */
export interface Row {
  name: string;
  /** In kana. Without it, a name in kanji is found only once it is converted. */
  reading?: string | null;
}

export interface Index<R extends Row> {
  /** The rows that the text could be on its way to, best first. Without a limit, all of them. */
  search(text: string, limit?: number): R[];
}

export interface EditableIndex<R extends Row> extends Index<R> {
  /** Adds a row after the others, without indexing those again. */
  add(row: R): void;
  /** Removes every row that passes a test, without indexing the rest again. */
  remove(isRemoved: (row: R) => boolean): void;
}

export interface FieldOptions<R> {
  /** Further fields of a row to search, such as a maker or a code. */
  others?(row: R): readonly (string | null | undefined)[];
}

/** Indexes a list for the `ime` matcher. */
export function createIndex<R extends Row>(rows: readonly R[]): EditableIndex<R>;
export function createIndex<R extends Row>(rows: readonly R[], options: FieldOptions<R>): EditableIndex<R>;

/**
 * The parts of the row's name that the text matched, in order, as `[start, end]` in UTF-16 units. A run of kanji that
 * matched by its reading is given whole.
 */
export function ranges<R extends Row>(row: R, text: string, options?: FieldOptions<R>): [number, number][];

/** Plain strings for a backend: a row may match if one of these is part of one of its stored keys. */
export function queryKeys(text: string): string[];

/** The keys to store with a row, as `imesim keys` writes them. */
export function rowKeys(row: Row): string[];
export function rowKeys<R extends Row>(row: R, options: FieldOptions<R>): string[];

/** Stored keys must be written again when this changes. */
export const keysVersion: number;

/** Whether every row that can match `narrow` matches `wide`, so that a complete answer to `wide` answers both. */
export function covers(wide: string, narrow: string): boolean;

export interface SearchRequest {
  /** The field's text, marked text included. */
  readonly text: string;
  /** `queryKeys(text)`. */
  readonly keys: string[];
  /** How many rows are wanted. Fewer must mean that there are no more. */
  readonly limit: number;
  /** Aborted once the answer is of no use. Pass it to `fetch`. */
  readonly signal: AbortSignal;
}

export interface SearchOptions<R> extends FieldOptions<R> {
  /** As on the command line, such as `"debounce:200,distinct"`. The default is `"ime-live"`. */
  policy?: string;
  search(request: SearchRequest): readonly R[] | PromiseLike<readonly R[]>;
  /** Draws the rows that answer `text`. */
  show(rows: R[], text: string): void;
  /** Enter, but never the one that confirms a conversion. With this, Enter does not submit the field's form. */
  submit?(text: string, event: KeyboardEvent): void;
  /** Escape, but never the one that cancels a conversion. */
  escape?(text: string, event: KeyboardEvent): void;
  /** A search failed, and the rows stay as they were. One that was overtaken is not reported. The default logs it. */
  error?(error: unknown, text: string): void;
  /** Called with true once the screen is waiting for a search, and with false once it no longer is. */
  loading?(isLoading: boolean): void;
  /** What to show for the empty field, such as recent searches. */
  emptyRows?(): readonly R[];
  /** The `limit` of a policy that has no page of its own. The default is 10. */
  visible?: number;
  /**
   * Whether the backend returns every row that the `ime` matcher would, up to `limit`. The page then matches, ranks
   * and narrows those rows itself. By default it does so if `search` reads `keys` and its rows have a `reading`.
   */
  keyed?: boolean;
}

export interface AttachedSearch {
  /** Forgets every answer, and reads the field again. Call it when the data changes, or on setting `value`. */
  refresh(): void;
  /** Removes the listeners, stops the timer and aborts every search. Nothing is called afterwards. */
  detach(): void;
}

/** Runs a policy on a field. It never writes to the field. */
export function attachSearch<R>(
  input: HTMLInputElement | HTMLTextAreaElement,
  options: SearchOptions<R>,
): AttachedSearch;
