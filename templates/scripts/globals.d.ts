// What the scripts that a build writes leave on the window.
interface Window {
  /** From course.js. */
  notesCourse?: { title: string; lessons: [title: string, url: string][] }[];
  /** From search.js. */
  notesSearch?: [title: string, url: string, sections: [anchor: string, heading: string, text: string][]][];
}
