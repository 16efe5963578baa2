//! PDF and DOCX.
