//! The only code that writes or deletes in the output folder.
