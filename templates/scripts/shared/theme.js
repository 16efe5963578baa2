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

/** Takes up a choice made in another window, or on a later page while this one waited in the back/forward cache. */
export function followTheme() {
  const { dataset } = document.documentElement;
  const apply = () => {
    try {
      dataset.theme = localStorage.getItem("notesTheme") ?? dataset.theme ?? "";
    } catch {
      // There is no choice to follow.
    }
  };
  if ("lightOnly" in dataset) return;
  addEventListener("pageshow", ({ persisted }) => persisted && apply());
  addEventListener("storage", ({ key }) => key === "notesTheme" && apply());
}
