//! The commands, the output folder, watching and R.
