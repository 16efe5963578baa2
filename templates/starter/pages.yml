# Publishes the student edition to GitHub Pages. Set it up once, in the repository's settings:
#   Pages > Source: GitHub Actions
#   Secrets and variables > Actions > Variables: NOTES_GIT, the Git address that you installed notes from
# Keep the repository private if the lessons hold solutions: the site leaves them out, but the source does not.
name: Publish

on:
  push:
    branches: [main, master]
  schedule:
    # Every three hours, so that lessons and solutions appear early on their release dates.
    - cron: "17 */3 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    env:
      NOTES_GIT: ${{ vars.NOTES_GIT }}
      # For a course file with no `timezone`: the last zone to reach any date, so that nothing appears too soon.
      TZ: Etc/GMT+12
    steps:
      - uses: actions/checkout@v4
      - id: version
        name: Find the current version of notes
        run: |
          commit=$(git ls-remote "${NOTES_GIT:?set the repository variable NOTES_GIT}" HEAD | cut -f1)
          echo "commit=$commit" >> "$GITHUB_OUTPUT"
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/notes
          key: notes-${{ steps.version.outputs.commit }}
      - if: steps.cache.outputs.cache-hit != 'true'
        name: Install notes
        run: rustup update stable && cargo install --locked --git "$NOTES_GIT" notes
      - run: notes build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: output
      - id: deploy
        uses: actions/deploy-pages@v4
