// What the scripts that a build writes leave on the window.
interface Window {
  /** Each message by its plural category. A page may bring its own; the script starts with English. */
  notesWords: Record<string, Record<string, string>>;
  /** From course.js. */
  notesCourse?: { title: string; lessons: [title: string, url: string][] }[];
  /** From search.js. */
  notesSearch?: [title: string, url: string, sections: [anchor: string, heading: string, fields: SearchFields][]][];
}

/** As `Field` in src/render/search.rs. */
type SearchFields = { text?: string; terms?: string; cited?: string; unquoted?: string };
