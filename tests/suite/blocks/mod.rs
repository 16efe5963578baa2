//! The block language.
