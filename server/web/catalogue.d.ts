// The server makes this module, from the catalogue of the table's language.

declare const catalogue: {
  /** Of the pages that it is served with. */
  edition: string;
  language: string;
  /** Each one's own name, by its code. */
  languages: Record<string, string>;
  /** By message. */
  forms: Record<string, string[]>;
  /** Which form each count below 200 takes. */
  plurals: number[];
};
export default catalogue;
