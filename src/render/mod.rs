//! Tree to bytes: handouts, slides, PDF and DOCX.
