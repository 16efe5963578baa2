//! Handouts, slides and the site.
