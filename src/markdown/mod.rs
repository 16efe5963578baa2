//! Text to tree: front matter, includes and the Pandoc dialect.
