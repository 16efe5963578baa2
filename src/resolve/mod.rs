//! Editions, numbering, references and citations.
