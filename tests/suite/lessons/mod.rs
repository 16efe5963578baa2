//! The dialect, references, citations and editions.
