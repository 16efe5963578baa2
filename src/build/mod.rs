//! Configuration, the pipeline and its cache.
