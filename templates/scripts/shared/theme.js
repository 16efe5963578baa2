// The reader's choice of light or dark, which base.html applies before the first paint.

export function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  try {
    localStorage.setItem("notesTheme", dataset.theme);
  } catch {
    // Where storage is refused, the choice lasts for this page.
  }
}
